//! Scores and verdicts for made-up guesses, then whole reports on clouds of points.

use super::estimate::Test;
use super::score::Trial;
use super::verdict::Taught;
use super::{Estimate, Grade, NextStep, Score, TestCopy, Verdict};
use crate::classifier::labels::LabelSource;
use crate::classifier::tests::{clouds, examples, train};

/// For each class: how many photos are right and how many are taken for the next class.
fn trials(classes: &[(usize, usize)]) -> Vec<Trial> {
    let outcomes = classes.iter().enumerate().flat_map(|(label, &(right, wrong))| {
        (0..right + wrong)
            .map(move |at| (label, (label + usize::from(at >= right)) % classes.len()))
    });
    let trial = |(photo, (label, guess))| Trial {
        photo,
        group: photo,
        label,
        guess: Some(guess),
        is_fair: true,
    };
    outcomes.enumerate().map(trial).collect()
}

fn scored(trials: &[Trial]) -> Score {
    let classes = trials.iter().map(|trial| trial.label + 1).max().unwrap();
    Score::of(trials.iter().copied(), classes, Test::HeldOut)
}

fn judged(
    trials: &[Trial],
    held_out: Option<&[Trial]>,
    is_rising: bool,
) -> (Grade, NextStep, Vec<usize>) {
    let all = scored(&Vec::from_iter(trials.iter().map(|&trial| Trial { is_fair: true, ..trial })));
    let taught = Vec::from_iter(
        all.classes.iter().map(|class| Taught { photos: class.photos, groups: class.groups }),
    );
    let verdict = Verdict::of(&scored(trials), held_out.map(scored).as_ref(), &taught, is_rising);
    (verdict.grade, verdict.next_step, verdict.classes)
}

#[test]
fn an_interval_holds_its_figure() {
    for count in 1..500 {
        assert_eq!(Estimate::wilson(1.0, count.into()).high, 1.0);
        assert_eq!(Estimate::wilson(0.0, count.into()).low, 0.0);
    }
}

#[test]
fn copies_do_not_narrow_the_interval() {
    let distinct = trials(&[(8, 2), (9, 1)]);
    let tripled = scored(&distinct.repeat(3));
    assert_eq!(tripled.accuracy, scored(&distinct).accuracy);
    assert_eq!((tripled.photos, tripled.groups), (60, 20));
}

#[test]
fn one_long_recording_does_not_drown_the_other_photos() {
    let mut photos = trials(&[(10, 10), (10, 10)]);
    photos.extend([photos[0]; 500]);
    let accuracy = scored(&photos).accuracy.unwrap();
    assert_eq!(accuracy.value, 23.0 / 43.0);
    assert!(accuracy.high - accuracy.low < 0.35);
}

#[test]
fn only_a_fair_sample_is_scored() {
    let mut photos = trials(&[(10, 30), (10, 30)]);
    photos.iter_mut().for_each(|trial| trial.is_fair = trial.guess == Some(trial.label));
    let score = scored(&photos);
    assert_eq!((score.accuracy.unwrap().value, score.photos, score.unfair), (1.0, 20, 60));
    photos.iter_mut().for_each(|trial| trial.is_fair = false);
    assert_eq!(judged(&photos, None, true), (Grade::Untested, NextStep::LabelAtRandom, vec![]));
}

#[test]
fn the_verdict_names_the_most_useful_step() {
    use Grade::*;
    use NextStep::*;
    let verdict = |classes: &[(usize, usize)]| judged(&trials(classes), None, true);
    assert_eq!(verdict(&[(2, 0), (9, 0)]), (Untested, MorePhotos, vec![0]));
    assert_eq!(verdict(&[(16, 14), (17, 13)]), (Guessing, CheckClasses, vec![]));
    assert_eq!(verdict(&[(3, 2), (3, 2)]), (Guessing, MorePhotos, vec![]));
    assert_eq!(verdict(&[(190, 0), (0, 10)]).0, Guessing, "95% by always naming the large class");
    assert_eq!(verdict(&[(4, 1), (4, 1)]), (Unclear, MorePhotos, vec![]));
    assert_eq!(verdict(&[(5, 0), (5, 0)]), (Promising, MorePhotos, vec![]));
    assert_eq!(verdict(&[(20, 10), (20, 10), (20, 10)]), (Weak, MorePhotos, vec![]));
    assert_eq!(verdict(&[(30, 0), (21, 9), (30, 0)]), (Fair, MorePhotos, vec![1]));
    assert_eq!(verdict(&[(29, 1), (30, 0)]), (Good, TryNewPhotos, vec![]));

    let mixed_up = trials(&[(30, 0), (21, 9), (30, 0)]);
    assert_eq!(judged(&mixed_up, None, false), (Fair, ShowDifference, vec![1, 2]));
    let mut bursts = trials(&[(30, 0), (30, 0)]);
    let good = bursts.clone();
    bursts[..30].iter_mut().for_each(|trial| trial.group %= 2);
    assert_eq!(judged(&bursts, None, true), (Untested, MoreVariedPhotos, vec![0]));
    assert_eq!(judged(&good, Some(&good), true), (Good, Use, vec![]));
    let elsewhere = trials(&[(20, 10), (21, 9)]);
    assert_eq!(judged(&good, Some(&elsewhere), true), (Weak, MatchTestPhotos, vec![]));
}

#[test]
fn a_copy_among_the_test_photos_is_named_and_counts_only_if_the_user_says_so() {
    let (training, fresh) = (clouds(&[10, 10], 0.3, 1), clouds(&[6, 6], 0.3, 2));
    let (examples, mut labelling) = examples(&training, &[&fresh[..], &training[7..8]].concat());
    for kept in [false, true] {
        labelling.labels[32].kept_in_test = kept;
        let (_, report) = examples.train(&labelling).unwrap();
        assert_eq!(report.copies, [TestCopy { photo: 32, original: 7, kept }]);
        assert_eq!(report.held_out.unwrap().photos, 12 + usize::from(kept));
    }
}

#[test]
fn accepted_guesses_do_not_flatter() {
    let (mut alone, mut with_guesses) = (0.0, 0.0);
    for seed in 0..6 {
        let known = clouds(&[15, 15], 0.08, seed);
        let (model, report) = train(&known);
        alone += report.cross_validated.accuracy.unwrap().value / 6.0;
        let mut pile = clouds(&[100, 100], 0.08, 100 + seed);
        pile.iter_mut()
            .for_each(|photo| photo.label = model.answer(&photo.features).unwrap().label);
        let (examples, mut labelling) = examples(&[known, pile].concat(), &[]);
        labelling.labels[30..].iter_mut().for_each(|label| label.source = LabelSource::Accepted);
        let score = examples.train(&labelling).unwrap().1.cross_validated;
        assert_eq!((score.photos, score.unfair), (30, 200));
        with_guesses += score.accuracy.unwrap().value / 6.0;
    }
    assert!((with_guesses - alone).abs() < 0.08, "{alone} became {with_guesses}");
}

#[test]
fn the_learning_curve_rises_only_while_photos_are_what_is_lacking() {
    let curve = |photos| train(photos).1.learning_curve.unwrap();
    let faint = clouds(&[50; 3], 0.125, 3);
    let rising = curve(&faint);
    assert!(rising.points.iter().map(|point| point.photos).eq([30, 60, 120]));
    assert!(rising.is_rising && rising.points.is_sorted_by_key(|point| point.accuracy));

    // Two of the classes are the same thing, which no number of photos can mend.
    let mut split = clouds(&[200, 100], 1.0, 4);
    split[..100].iter_mut().for_each(|photo| photo.label = 2);
    assert!(!curve(&split).is_rising);

    let perfect = curve(&clouds(&[10, 10], 1.0, 5));
    assert!(perfect.points.iter().all(|point| point.accuracy == 1.0) && !perfect.is_rising);
}
