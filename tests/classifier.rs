//! Training and its report, on clouds of points whose truth is known.
//! `tests/unit/classifier.test.js` compares the regression with scikit-learn.
#![cfg(feature = "vision")]

use std::num::NonZeroU16;

use fastrand::Rng;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;
use whisker_classifier::classifier::{
    Classifier, ClassifierError, Estimate, Examples, ExamplesBuilder, Layout, MOST_PHOTOS, Report,
};

#[cfg(target_arch = "wasm32")]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);

const MAIN: u16 = 96;
const TEXTURE: u16 = 32;
const LENGTH: usize = (MAIN + TEXTURE) as usize;

#[derive(Clone)]
struct Photo {
    features: Vec<f32>,
    label: usize,
}

fn layout() -> Layout {
    Layout::new(NonZeroU16::new(MAIN).unwrap(), TEXTURE)
}

fn jittered(around: &[f32], amount: f32, random: &mut Rng) -> Vec<f32> {
    around.iter().map(|value| value + amount * (random.f32() - 0.5)).collect()
}

/// `sizes[label]` photos of each class. The classes stand out of the noise by `signal`.
fn clouds(sizes: &[usize], signal: f32, seed: u64) -> Vec<Photo> {
    let mut random = Rng::with_seed(seed);
    let mut photos = Vec::new();
    for (label, &size) in sizes.iter().enumerate() {
        let centre = jittered(&[1.0; LENGTH], signal, &mut Rng::with_seed(1000 + label as u64));
        let photo = |_| Photo { features: jittered(&centre, 1.0, &mut random), label };
        photos.extend((0..size).map(photo));
    }
    photos
}

/// Each photo, and slightly changed copies of it.
fn bursts(photos: &[Photo], frames: usize) -> Vec<Photo> {
    let mut random = Rng::with_seed(7);
    let repeated = photos.iter().flat_map(|photo| vec![photo; frames]);
    repeated
        .map(|photo| Photo { features: jittered(&photo.features, 0.2, &mut random), ..*photo })
        .collect()
}

fn examples(training: &[Photo], held_out: &[Photo]) -> (Examples, Vec<usize>) {
    let mut builder = ExamplesBuilder::new(layout(), training.len(), held_out.len()).unwrap();
    let all = || training.iter().chain(held_out);
    all().for_each(|photo| builder.push(&photo.features).unwrap());
    (builder.finish().unwrap(), all().map(|photo| photo.label).collect())
}

fn train(photos: &[Photo]) -> (Classifier, Report) {
    let (examples, labels) = examples(photos, &[]);
    examples.train(&labels).unwrap()
}

fn share(photos: &[Photo], holds: impl Fn(&Photo) -> bool) -> f64 {
    photos.iter().filter(|photo| holds(photo)).count() as f64 / photos.len() as f64
}

fn accuracy(model: &Classifier, photos: &[Photo]) -> f64 {
    share(photos, |photo| model.answer(&photo.features).unwrap().label == photo.label)
}

#[test]
fn neither_order_nor_class_numbers_nor_earlier_labels_change_the_model() {
    // Fewer photos than features, then more: both forms of the descent.
    for size in [20, 60] {
        let photos = clouds(&[size, size / 2, size], 0.3, 1);
        let (first, _) = train(&photos);

        let mut shuffled = photos.clone();
        Rng::with_seed(2).shuffle(&mut shuffled);
        let (examples, labels) = examples(&shuffled, &[]);
        examples.train(&Vec::from_iter((0..labels.len()).map(|photo| photo % 2))).unwrap();
        let renumbered = Vec::from_iter(labels.iter().map(|label| (label + 1) % 3));
        let (second, _) = examples.train(&renumbered).unwrap();

        for label in 0..3 {
            assert_eq!(first.weights.row(label), second.weights.row((label + 1) % 3));
            assert_eq!(first.bias[label], second.bias[(label + 1) % 3]);
        }
        assert_eq!((first.references, first.threshold), (second.references, second.threshold));
    }
}

#[test]
fn the_estimate_is_near_the_accuracy_on_new_photos_and_does_not_flatter() {
    let fresh = clouds(&[300; 3], 0.25, 99);
    let (mut flattered, mut total_gap) = (0, 0.0);
    for seed in 0..20 {
        let (model, report) = train(&clouds(&[40; 3], 0.25, seed));
        let Estimate { value, low, high } = report.cross_validated.accuracy.unwrap();
        let truth = accuracy(&model, &fresh);
        assert!(high - low < 0.2);
        flattered += usize::from(truth < low);
        total_gap += truth - value;
    }
    assert!(flattered <= 2);
    // The folds' models see a fifth fewer photos, so the estimate runs a little low.
    assert!((0.0..0.05).contains(&(total_gap / 20.0)));
}

#[test]
fn wilsons_interval_matches_the_published_example() {
    // Newcombe (1998), Statistics in Medicine 17: 81 of 263.
    let Estimate { low, high, .. } = Estimate::wilson(81.0 / 263.0, 263.0);
    assert!((low - 0.2553).abs() < 1e-4 && (high - 0.3662).abs() < 1e-4);
}

#[test]
fn copies_do_not_turn_guessing_into_knowledge() {
    let (_, report) = train(&bursts(&clouds(&[30, 30], 0.0, 3), 6));
    let score = report.cross_validated;
    assert!(score.classes.iter().all(|class| (class.photos, class.shots) == (180, 30)));
    let Estimate { low, high, .. } = score.accuracy.unwrap();
    assert!(low < 0.5 && 0.5 < high, "{low} to {high}");
    assert!(high - low > 0.2, "the interval is that of 60 photos, not of 360");
}

#[test]
fn a_few_bursts_are_too_few_to_judge_yet_train() {
    for shots in [1, 2, 4] {
        let photos = bursts(&clouds(&[shots, shots], 1.0, 4), 30);
        let (model, report) = train(&photos);
        assert_eq!(report.cross_validated.accuracy, None);
        assert!(report.doubts.is_empty());
        assert_eq!(accuracy(&model, &photos), 1.0);
        assert_eq!(share(&photos, |photo| model.answer(&photo.features).unwrap().unsure), 0.0);
    }
}

#[test]
fn a_small_class_is_not_buried() {
    let (model, _) = train(&clouds(&[100, 8], 0.35, 5));
    assert!(accuracy(&model, &clouds(&[300], 0.35, 6)) > 0.8);
    assert!(accuracy(&model, &clouds(&[0, 300], 0.35, 6)) > 0.8);
}

#[test]
fn a_class_of_one_photo_is_learned_but_not_judged() {
    let photos = clouds(&[20, 1, 20], 1.0, 8);
    let (model, report) = train(&photos);
    assert_eq!(accuracy(&model, &photos), 1.0);
    let score = report.cross_validated;
    assert!(score.accuracy.is_some() && score.classes[1].accuracy.is_none());
    assert!(score.confusion.iter().all(|cell| cell.label != 1));
}

#[test]
fn flipped_labels_lead_the_doubts_and_fill_their_cell() {
    let mut photos = clouds(&[40, 40, 40], 0.8, 9);
    let flipped = [3, 17, 29];
    flipped.iter().for_each(|&photo| photos[photo].label = 2);
    let (_, report) = train(&photos);
    for doubt in &report.doubts[..3] {
        assert!(flipped.contains(&doubt.photo) && doubt.suggestion == 0 && doubt.margin < 0.0);
    }
    let cells = &report.cross_validated.confusion;
    let mut mixed = cells.iter().find(|cell| (cell.label, cell.guess) == (2, 0)).unwrap().clone();
    mixed.photos.sort_unstable();
    assert_eq!(mixed.photos, flipped);
}

#[test]
fn probabilities_mean_what_they_say() {
    let (model, _) = train(&clouds(&[100; 3], 0.2, 10));
    let fresh = clouds(&[1000; 3], 0.2, 11);
    let mut bins = [0.0; 10];
    for photo in &fresh {
        let answer = model.answer(&photo.features).unwrap();
        let stated = answer.probabilities[answer.label];
        bins[(stated * 9.999) as usize] += stated - f32::from(answer.label == photo.label);
    }
    let error = bins.iter().map(|gap| gap.abs()).sum::<f32>() / fresh.len() as f32;
    assert!(error < 0.05, "expected calibration error {error}");
}

#[test]
fn strangers_are_not_sure_and_its_own_are() {
    let (model, _) = train(&clouds(&[150, 150], 1.0, 12));
    let unsure = |photo: &Photo| model.answer(&photo.features).unwrap().unsure;
    assert!(share(&clouds(&[300, 300], 1.0, 13), unsure) < 0.08);
    assert!(share(&clouds(&[0, 0, 100, 100], 1.0, 13), unsure) > 0.95);
}

#[test]
fn held_out_photos_are_scored_without_twins_and_teach_nothing() {
    let (training, fresh) = (clouds(&[30, 30], 0.25, 14), clouds(&[25, 25], 0.25, 15));
    let held_out = [&fresh[..], &training[..4]].concat();
    let (examples, labels) = examples(&training, &held_out);
    let (model, report) = examples.train(&labels).unwrap();
    assert_eq!(model.weights, train(&training).0.weights);
    assert_eq!(report.held_out_twins, 4);
    assert_eq!(report.held_out.unwrap().accuracy.unwrap().value, accuracy(&model, &fresh));
}

#[test]
fn a_draft_follows_a_change_and_is_close_to_the_finished_model() {
    let photos = clouds(&[70, 60, 50], 0.3, 16);
    let (examples, mut labels) = examples(&photos, &[]);
    let (earlier, report) = examples.train(&labels).unwrap();
    labels[0] = 2;
    let (finished, _) = examples.train(&labels).unwrap();
    for start in [None, Some((&earlier, report.settings))] {
        let draft = examples.draft(&labels, start).unwrap();
        let label =
            |model: &Classifier, photo: &Photo| model.answer(&photo.features).unwrap().label;
        assert!(share(&photos, |photo| label(&draft, photo) == label(&finished, photo)) > 0.95);
        assert!(
            draft.answer(&photos[0].features).unwrap().probabilities[2]
                > earlier.answer(&photos[0].features).unwrap().probabilities[2]
        );
    }
}

#[test]
fn degenerate_photos_still_give_probabilities() {
    let same = |value: f32, label| Photo { features: vec![value; LENGTH], label };
    let mut contradictory = clouds(&[12, 12], 1.0, 17);
    contradictory
        .extend(clouds(&[12], 1.0, 17).into_iter().map(|photo| Photo { label: 1, ..photo }));
    let sets = [
        vec![same(0.0, 0), same(0.0, 1)],
        Vec::from_iter((0..40).map(|photo| same(0.3, photo % 2))),
        vec![same(0.0, 0), same(1e9, 1)],
        contradictory,
    ];
    for photos in sets {
        let model = Classifier::from_bytes(&train(&photos).0.to_bytes()).unwrap();
        let total: f32 = model.answer(&photos[0].features).unwrap().probabilities.iter().sum();
        assert!((total - 1.0).abs() < 1e-5);
    }
}

#[test]
fn copies_of_a_blank_picture_are_one_shot() {
    let blank =
        |photo: usize| Photo { features: vec![(photo % 2) as f32; LENGTH], label: photo % 2 };
    let (_, report) = train(&Vec::from_iter((0..40).map(blank)));
    assert_eq!(report.cross_validated.accuracy, None);
}

#[test]
fn the_model_survives_its_bytes_and_a_cut_file_is_refused() {
    let (model, _) = train(&clouds(&[5, 5], 1.0, 18));
    let bytes = model.to_bytes();
    assert_eq!(Classifier::from_bytes(&bytes), Ok(model));
    for length in (0..bytes.len()).step_by(97) {
        let refusal = Classifier::from_bytes(&bytes[..length]);
        assert!(matches!(refusal, Err(ClassifierError::NotAClassifier(_))));
    }
}

#[test]
fn bad_input_is_refused_with_its_numbers() {
    use ClassifierError::*;
    let too_many = ExamplesBuilder::new(layout(), MOST_PHOTOS, 1).err();
    assert_eq!(too_many, Some(TooManyPhotos { limit: MOST_PHOTOS, found: MOST_PHOTOS + 1 }));

    let mut builder = ExamplesBuilder::new(layout(), 2, 0).unwrap();
    assert_eq!(builder.push(&[0.0; 3]), Err(WrongLength { expected: LENGTH, found: 3 }));
    assert_eq!(builder.push(&[f32::NAN; LENGTH]), Err(NotFinite));
    assert_eq!(builder.finish().err(), Some(WrongCount { expected: 2, found: 0 }));

    let (examples, _) = examples(&clouds(&[3], 1.0, 19), &[]);
    let refusal = |labels: &[usize]| examples.train(labels).unwrap_err();
    assert_eq!(refusal(&[0, 1]), WrongLabelCount { photos: 3, labels: 2 });
    assert_eq!(refusal(&[0, 0, 0]), TooFewClasses { found: 1 });
    assert_eq!(refusal(&[0, 2, 2]), EmptyClass { class: 1 });
    assert_eq!(refusal(&[0, 1, 999]), TooManyClasses { limit: 250, found: 1000 });
}
