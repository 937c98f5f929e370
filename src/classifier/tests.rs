//! Training and its report, on clouds of points whose truth is known.
//! `tests/unit/classifier.test.js` compares the regression with scikit-learn.

use fastrand::Rng;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use super::examples::MOST_PHOTOS;
use super::report::Estimate;
use super::*;
use crate::features::FeatureKind::{self, Fast, Sharp};
use crate::features::PartName;
use crate::photo::{Fingerprint, Picture};

/// The values of `Sharp`: its main part, then as many statistics.
pub(super) const LENGTH: usize = 1536;

#[derive(Clone)]
pub(super) struct Photo {
    pub features: Vec<f32>,
    pub label: usize,
    pub recording: Option<String>,
}

fn jittered(around: &[f32], amount: f32, random: &mut Rng) -> Vec<f32> {
    around.iter().map(|value| value + amount * (random.f32() - 0.5)).collect()
}

/// `sizes[label]` photos of each class. The classes stand out of the noise by `signal`.
pub(super) fn clouds(sizes: &[usize], signal: f32, seed: u64) -> Vec<Photo> {
    let mut random = Rng::with_seed(seed);
    let mut photos = Vec::new();
    for (label, &size) in sizes.iter().enumerate() {
        let centre = jittered(&[1.0; LENGTH], signal, &mut Rng::with_seed(1000 + label as u64));
        let photo =
            |_| Photo { features: jittered(&centre, 1.0, &mut random), label, recording: None };
        photos.extend((0..size).map(photo));
    }
    photos
}

/// A recording of each photo: slightly changed copies of it.
pub(super) fn bursts(photos: &[Photo], frames: usize) -> Vec<Photo> {
    let mut random = Rng::with_seed(7);
    let repeated = photos.iter().enumerate().flat_map(|photo| vec![photo; frames]);
    let frame = |(scene, photo): (usize, &Photo)| Photo {
        features: jittered(&photo.features, 0.2, &mut random),
        label: photo.label,
        recording: Some(scene.to_string()),
    };
    repeated.map(frame).collect()
}

/// Photos with the same features get the same id and picture, as real ones would.
pub(super) fn examples_of(
    kinds: &[FeatureKind],
    training: &[Photo],
    held_out: &[Photo],
) -> (Examples, Labelling) {
    let all = || training.iter().chain(held_out);
    let hash = |photo: &Photo| crc32fast::hash(bytemuck::cast_slice(&photo.features));
    let facts = all().enumerate().map(|(place, photo)| PhotoFacts {
        id: format!("{:08x}", hash(photo)),
        path: String::new(),
        recording: photo.recording.clone(),
        held_out: place >= training.len(),
    });
    let mut builder = ExamplesBuilder::new(kinds, facts.collect()).unwrap();
    for photo in builder.order().to_vec().into_iter().filter_map(|place| all().nth(place)) {
        builder.push(&photo.features, fingerprint(hash(photo).into())).unwrap();
    }
    let classes =
        (0..=all().map(|photo| photo.label).max().unwrap()).map(|class| class.to_string());
    let labels = all().map(|photo| Label { class: photo.label, ..Label::default() }).collect();
    (builder.finish().unwrap(), Labelling { classes: classes.collect(), labels, accuracy: None })
}

fn fingerprint(seed: u64) -> Fingerprint {
    let mut random = Rng::with_seed(seed);
    let rgb = Vec::from_iter((0..12 * 12 * 3).map(|_| random.u8(..)));
    Fingerprint::of(&Picture::from_rgb(12, 12, rgb).unwrap())
}

pub(super) fn examples(training: &[Photo], held_out: &[Photo]) -> (Examples, Labelling) {
    examples_of(&[Sharp], training, held_out)
}

pub(super) fn train(photos: &[Photo]) -> (Model, Report) {
    let (examples, labelling) = examples(photos, &[]);
    examples.train(&labelling).unwrap()
}

fn share(photos: &[Photo], holds: impl Fn(&Photo) -> bool) -> f64 {
    photos.iter().filter(|photo| holds(photo)).count() as f64 / photos.len() as f64
}

fn accuracy(model: &Model, photos: &[Photo]) -> f64 {
    share(photos, |photo| model.answer(&photo.features).unwrap().label == photo.label)
}

#[test]
fn neither_order_nor_class_numbers_nor_earlier_labels_change_the_model() {
    let photos = clouds(&[20, 10, 20], 0.2, 1);
    let (first, _) = train(&photos);

    let mut shuffled = photos.clone();
    Rng::with_seed(2).shuffle(&mut shuffled);
    let (examples, mut labelling) = examples(&shuffled, &[]);
    let mut earlier = labelling.clone();
    earlier.labels.reverse();
    examples.train(&earlier).unwrap();
    labelling.labels.iter_mut().for_each(|label| label.class = (label.class + 1) % 3);
    let (second, _) = examples.train(&labelling).unwrap();

    for label in 0..3 {
        assert_eq!(first.weights.row(label), second.weights.row((label + 1) % 3));
        assert_eq!(first.bias[label], second.bias[(label + 1) % 3]);
    }
    assert_eq!(first.familiarity, second.familiarity);
}

#[test]
fn the_estimate_is_near_the_accuracy_on_new_photos_and_does_not_flatter() {
    let fresh = clouds(&[300; 3], 0.125, 99);
    let (mut flattered, mut total_gap) = (0, 0.0);
    for seed in 0..20 {
        let (model, report) = train(&clouds(&[40; 3], 0.125, seed));
        let Estimate { value, low, high } = report.cross_validated.accuracy.unwrap();
        let truth = accuracy(&model, &fresh);
        assert!(high - low < 0.2);
        flattered += usize::from(truth < low);
        total_gap += truth - value;
    }
    assert!(flattered <= 2);
    // The folds' models see a fifth fewer photos, so the estimate runs a little low.
    assert!((0.0..0.06).contains(&(total_gap / 20.0)));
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
    assert!(score.classes.iter().all(|class| (class.photos, class.groups) == (180, 30)));
    let Estimate { low, high, .. } = score.accuracy.unwrap();
    assert!(low < 0.5 && 0.5 < high, "{low} to {high}");
    assert!(high - low > 0.2, "the interval is that of 60 photos, not of 360");
}

#[test]
fn a_few_bursts_are_too_few_to_judge_yet_train() {
    for scenes in [1, 2, 4] {
        let photos = bursts(&clouds(&[scenes, scenes], 1.0, 4), 30);
        let (model, report) = train(&photos);
        assert_eq!(report.cross_validated.accuracy, None);
        assert!(report.doubts.is_empty());
        assert_eq!(accuracy(&model, &photos), 1.0);
        assert_eq!(share(&photos, |photo| model.answer(&photo.features).unwrap().unsure), 0.0);
    }
}

#[test]
fn a_small_class_is_not_buried() {
    let (model, _) = train(&clouds(&[100, 8], 0.18, 5));
    assert!(accuracy(&model, &clouds(&[300], 0.18, 6)) > 0.8);
    assert!(accuracy(&model, &clouds(&[0, 300], 0.18, 6)) > 0.8);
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
    let mut photos = clouds(&[40, 40, 40], 0.4, 9);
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

fn calibration_error(model: &Model, fresh: &[Photo]) -> f32 {
    let mut bins = [0.0; 10];
    for photo in fresh {
        let answer = model.answer(&photo.features).unwrap();
        let stated = answer.probabilities[answer.label];
        bins[(stated * 9.999) as usize] += stated - f32::from(answer.label == photo.label);
    }
    bins.iter().map(|gap| gap.abs()).sum::<f32>() / fresh.len() as f32
}

#[test]
fn probabilities_mean_what_they_say() {
    let (model, _) = train(&clouds(&[100; 3], 0.1, 10));
    let error = calibration_error(&model, &clouds(&[1000; 3], 0.1, 11));
    assert!(error < 0.05, "expected calibration error {error}");
}

#[test]
fn wrong_labels_among_clear_photos_are_measured_as_label_noise() {
    // Noise of 0.12, spread over three classes, gives two photos in 25 a wrong label.
    let mislabelled = |mut photos: Vec<Photo>| {
        for (at, photo) in photos.iter_mut().enumerate().filter(|(at, _)| at % 25 < 2) {
            photo.label = (photo.label + 1 + at % 25) % 3;
        }
        photos
    };
    let (model, report) = train(&mislabelled(clouds(&[150; 3], 0.4, 40)));
    let noise = report.settings.calibration.label_noise;
    assert!((noise - 0.12).abs() < 0.02, "label noise {noise}");
    let error = calibration_error(&model, &mislabelled(clouds(&[300; 3], 0.4, 41)));
    assert!(error < 0.02, "expected calibration error {error}");
}

#[test]
fn classes_of_one_size_lose_as_many_photos_as_each_other_to_every_fold() {
    for size in 2..=12 {
        let (examples, labelling) = examples_of(&[Sharp], &clouds(&[size; 3], 0.1, 44), &[]);
        let labels = labels::Labels::new(&examples, &labelling).unwrap();
        let folds = folds::Folds::new(&examples, &labels);
        assert_eq!(folds.count, size.min(5));
        for rows in folds.rows() {
            let of = |class| rows.iter().filter(|&&row| labels.training[row] == class).count();
            assert_eq!([of(1), of(2)], [of(0); 2], "{size} photos a class");
        }
    }
}

#[test]
fn a_large_project_is_judged_as_fairly_as_a_small_one() {
    for (signal, seed) in [(0.0, 42), (0.08, 43)] {
        let (model, report) = train(&clouds(&[450; 3], signal, seed));
        let truth = accuracy(&model, &clouds(&[700; 3], signal, seed + 10));
        let Estimate { low, high, .. } = report.cross_validated.accuracy.unwrap();
        assert!((low..high).contains(&truth), "{truth} is outside {low} to {high}");
    }
}

#[test]
fn strangers_are_not_sure_and_its_own_are_even_with_strays_and_copies() {
    let strays =
        clouds(&[0, 0, 1, 1], 1.0, 20).into_iter().map(|photo| Photo { label: 0, ..photo });
    let with_strays = Vec::from_iter(clouds(&[10, 10], 1.0, 12).into_iter().chain(strays));
    for photos in [clouds(&[60, 60], 1.0, 12), bursts(&with_strays, 3), with_strays] {
        let (model, _) = train(&photos);
        let unsure = |photo: &Photo| model.answer(&photo.features).unwrap().unsure;
        assert!(share(&clouds(&[100, 100], 1.0, 13), unsure) < 0.06);
        assert!(share(&clouds(&[0, 0, 100, 100], 1.0, 13), unsure) > 0.95);
    }
}

#[test]
fn a_varied_class_beside_a_uniform_one_is_still_recognised() {
    let (model, _) = train(&[clouds(&[100], 3.0, 21), clouds(&[0, 8], 0.6, 22)].concat());
    let unsure = |photo: &Photo| model.answer(&photo.features).unwrap().unsure;
    assert!(share(&clouds(&[0, 100], 0.6, 23), unsure) < 0.1);
}

#[test]
fn a_picture_without_detail_is_not_sure_however_familiar_its_main_features() {
    let photos = clouds(&[20, 20], 1.0, 24);
    let (model, _) = train(&photos);
    let mut blank = photos[0].features.clone();
    assert!(!model.answer(&blank).unwrap().unsure);
    blank[Sharp.detail()].fill(0.3);
    assert!(model.answer(&blank).unwrap().unsure);
}

#[test]
fn the_accuracy_that_is_asked_for_holds_among_the_sure_answers() {
    let (examples, mut labelling) = examples(&clouds(&[100; 3], 0.07, 25), &[]);
    labelling.accuracy = Some(0.9);
    let (model, Report { coverage, .. }) = examples.train(&labelling).unwrap();
    let fresh = clouds(&[500; 3], 0.07, 26);
    let is_sure = |photo: &Photo| !model.answer(&photo.features).unwrap().torn;
    let sure = Vec::from_iter(fresh.iter().filter(|photo| is_sure(photo)).cloned());
    let (of_all, of_sure) = (accuracy(&model, &fresh), accuracy(&model, &sure));
    assert!(of_all < 0.85 && of_sure > 0.87, "{of_all} and {of_sure}");
    assert!((share(&fresh, is_sure) - f64::from(coverage.answered.unwrap())).abs() < 0.15);
}

#[test]
fn calibration_does_not_give_every_photo_to_the_smaller_class() {
    // Each scene is under both labels, and what tells them apart differs from scene to scene.
    let scenes = bursts(&clouds(&[10], 0.0, 27), 2);
    let both = scenes.into_iter().enumerate().map(|(at, photo)| Photo { label: at % 2, ..photo });
    let photos = Vec::from_iter(both.skip(4).chain(clouds(&[0, 3], 0.0, 28)));
    let (model, report) = train(&photos);
    assert!(report.settings.calibration.temperature > 1.0, "cross-validation finds nothing");
    assert_eq!(accuracy(&model, &photos), 1.0);
}

#[test]
fn the_part_that_tells_the_classes_apart_counts_most() {
    let mut photos = clouds(&[25, 25], 0.3, 29);
    for (photo, noise) in photos.iter_mut().zip(clouds(&[50], 0.0, 30)) {
        photo.features[..LENGTH / 2].copy_from_slice(&noise.features[..LENGTH / 2]);
    }
    let parts = train(&photos).1.settings.parts;
    assert!(parts[1].name == PartName::Statistics && parts[1].share > 0.7, "{parts:?}");
}

#[test]
fn a_second_network_is_kept_only_if_it_is_clearly_better() {
    let kinds_for = |fast_signal, sharp_signal| {
        let mut photos = clouds(&[40, 40], sharp_signal, 31);
        let fast = [32, 33, 34].map(|seed| clouds(&[40, 40], fast_signal, seed));
        for (at, photo) in photos.iter_mut().enumerate() {
            photo.features.splice(..0, fast.iter().flat_map(|cloud| cloud[at].features.clone()));
        }
        let (examples, labelling) = examples_of(&[Fast, Sharp], &photos, &[]);
        let (model, report) = examples.train(&labelling).unwrap();
        (model.kinds, report.room_to_improve)
    };
    assert_eq!(kinds_for(0.08, 0.3), (vec![Fast, Sharp], true));
    assert_eq!(kinds_for(0.12, 0.0), (vec![Fast], true));
    assert_eq!(kinds_for(1.0, 1.0), (vec![Fast], false));
}

#[test]
fn held_out_photos_are_scored_without_twins_and_teach_nothing() {
    let (training, fresh) = (clouds(&[30, 30], 0.12, 14), clouds(&[25, 25], 0.12, 15));
    let held_out = [&fresh[..], &training[..4]].concat();
    let (examples, labels) = examples(&training, &held_out);
    let (model, report) = examples.train(&labels).unwrap();
    assert_eq!(model.weights, train(&training).0.weights);
    assert_eq!(report.copies.len(), 4);
    assert_eq!(report.held_out.unwrap().accuracy.unwrap().value, accuracy(&model, &fresh));
}

#[test]
fn a_draft_is_close_to_the_finished_model() {
    let (examples, labelling) = examples(&clouds(&[70, 60, 50], 0.15, 16), &[]);
    let (draft, (finished, _)) =
        (examples.draft(&labelling).unwrap(), examples.train(&labelling).unwrap());
    let label = |model: &Model, photo: &Photo| model.answer(&photo.features).unwrap().label;
    let agree = |photo: &Photo| label(&draft, photo) == label(&finished, photo);
    assert!(share(&clouds(&[100; 3], 0.15, 17), agree) > 0.95);
}

#[test]
fn degenerate_photos_still_give_probabilities() {
    let same = |value: f32, label| Photo { features: vec![value; LENGTH], label, recording: None };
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
        let model = Model::from_bytes(&train(&photos).0.to_bytes()).unwrap();
        let total: f32 = model.answer(&photos[0].features).unwrap().probabilities.iter().sum();
        assert!((total - 1.0).abs() < 1e-5);
    }
}

#[test]
fn the_model_survives_its_bytes_and_a_cut_file_is_refused() {
    let (model, _) = train(&clouds(&[5, 5], 1.0, 18));
    let bytes = model.to_bytes();
    assert_eq!(Model::from_bytes(&bytes), Ok(model));
    for length in (0..bytes.len()).step_by(997) {
        let refusal = Model::from_bytes(&bytes[..length]);
        assert!(matches!(refusal, Err(ClassifierError::NotAClassifier(_))));
    }
}

#[test]
fn bad_input_is_refused_with_its_numbers() {
    use ClassifierError::*;
    let photo =
        PhotoFacts { id: String::new(), path: String::new(), recording: None, held_out: false };
    let builder = |kinds, count| ExamplesBuilder::new(kinds, vec![photo.clone(); count]);
    let too_many = TooManyPhotos { limit: MOST_PHOTOS, found: MOST_PHOTOS + 1 };
    assert_eq!(builder(&[Sharp], MOST_PHOTOS + 1).err(), Some(too_many));
    assert_eq!(builder(&[Sharp, Sharp], 2).err(), Some(WrongKinds));

    let mut builder = builder(&[Sharp], 2).unwrap();
    assert_eq!(
        builder.push(&[0.0; 3], fingerprint(0)),
        Err(WrongLength { expected: LENGTH, found: 3 })
    );
    assert_eq!(builder.push(&[f32::NAN; LENGTH], fingerprint(0)), Err(NotFinite));
    assert_eq!(builder.finish().err(), Some(WrongCount { expected: 2, found: 0 }));

    let (examples, _) = examples(&clouds(&[3], 1.0, 19), &[]);
    let refusal = |classes: usize, labels: &[usize], accuracy| {
        let labels = labels.iter().map(|&class| Label { class, ..Label::default() }).collect();
        let classes = (0..classes).map(|class| class.to_string()).collect();
        examples.train(&Labelling { classes, labels, accuracy }).unwrap_err()
    };
    assert_eq!(refusal(2, &[0, 1], None), WrongLabelCount { photos: 3, labels: 2 });
    assert_eq!(refusal(1, &[0, 0, 0], None), TooFewClasses { found: 1 });
    assert_eq!(refusal(3, &[0, 2, 2], None), EmptyClass("1".into()));
    assert_eq!(refusal(2, &[0, 1, 2], None), UnknownClass { class: 2, classes: 2 });
    assert_eq!(refusal(1000, &[0, 1, 1], None), TooManyClasses { limit: 250, found: 1000 });
    assert_eq!(refusal(2, &[0, 1, 1], Some(95.0)), WrongAccuracy(95.0));
}
