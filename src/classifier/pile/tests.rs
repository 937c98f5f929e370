use std::collections::BTreeSet;

use fastrand::Rng;

use super::*;
use crate::classifier::Calibration;
use crate::features::FeatureKind;

const KIND: FeatureKind = FeatureKind::Sharp;

/// Noisy photos around a centre for each class, with their classes.
fn blobs(sizes: &[usize]) -> (Vec<Vec<f32>>, Vec<usize>) {
    let mut random = Rng::with_seed(7);
    let (mut photos, mut classes) = (Vec::new(), Vec::new());
    for (class, &size) in sizes.iter().enumerate() {
        let centre = Vec::from_iter((0..KIND.length()).map(|_| random.f32()));
        for _ in 0..size {
            photos.push(centre.iter().map(|value| value + random.f32()).collect());
            classes.push(class);
        }
    }
    (photos, classes)
}

fn map_of(photos: &[Vec<f32>]) -> PileMap {
    PileMap::new(&[KIND], photos.iter().cloned(), photos.len()).unwrap()
}

#[test]
fn the_first_questions_meet_every_class_and_no_cluster_is_mixed() {
    let (photos, classes) = blobs(&[40, 25, 12, 5]);
    let map = map_of(&photos);
    let asked = map.questions(&vec![Standing::Strange; photos.len()], 4).unwrap();
    assert_eq!(BTreeSet::from_iter(asked.iter().map(|&photo| classes[photo])).len(), 4);

    let clusters =
        Vec::from_iter(photos.iter().map(|photo| map.cluster_of(photo).unwrap().cluster));
    let pairs = BTreeSet::from_iter(clusters.iter().zip(&classes));
    assert_eq!(pairs.len(), BTreeSet::from_iter(&clusters).len());
}

#[test]
fn an_unmet_class_comes_before_equally_sure_guesses_and_doubt_before_certainty() {
    let (photos, classes) = blobs(&[30, 30, 6]);
    let map = map_of(&photos);
    let mut standings = vec![Standing::Guessed(4.0); photos.len()];
    (standings[0], standings[30]) = (Standing::Known, Standing::Known);
    assert_eq!(classes[map.questions(&standings, 1).unwrap()[0]], 2);
    standings[17] = Standing::Guessed(0.1);
    assert_eq!(map.questions(&standings, 1).unwrap(), [17]);
}

#[test]
fn only_open_photos_are_asked_about_even_among_identical_ones() {
    let map = map_of(&vec![vec![0.5; KIND.length()]; 4]);
    let standings = [Standing::Known, Standing::Strange, Standing::Aside, Standing::Guessed(9.0)];
    let asked = map.questions(&standings, 8).unwrap();
    assert_eq!((asked.len(), BTreeSet::from_iter(asked)), (2, BTreeSet::from([1, 3])));
    assert!(map.questions(&standings[1..], 1).is_err());
    assert!(PileMap::new(&[KIND], std::iter::empty(), 0).is_err());
    assert!(PileMap::new(&[KIND], [vec![0.0; 3]].into_iter(), 1).is_err());
}

#[test]
fn a_lead_is_the_log_odds_of_the_best_two_without_the_calibration() {
    let with = |temperature, label_noise| Calibration { temperature, lift: 0.0, label_noise };
    assert!((lead(&[0.2, 0.1, 0.7], with(0.5, 0.0), 0.0) - 0.5 * 3.5_f32.ln()).abs() < 1e-6);
    let noisy = [0.001, 0.0, 0.999].map(|share| share * 0.85 + 0.05);
    assert!((lead(&noisy, with(0.5, 0.15), 0.0) - 0.5 * 999_f32.ln()).abs() < 1e-4);
    assert_eq!(lead(&[0.5, 0.5], with(1.0, 0.1), 0.0), 0.0);
    assert!(lead(&[1.0, 0.0], with(1.0, 0.0), 0.0).is_finite());
    assert!(lead(&[0.95, 0.05], with(1.0, 0.1), 0.0).is_finite());
    let after_accepting = |share| lead(&[0.9, 0.1], with(1.0, 0.0), share) / 9_f32.ln();
    assert!((after_accepting(1.0 - 0.8_f32.powi(4)) - 0.8).abs() < 1e-6);
    assert!((after_accepting(1.0) - 0.5).abs() < 1e-6);
}

#[test]
fn spot_checks_bring_the_forecast_to_the_truth_even_for_a_model_that_is_sure_and_wrong() {
    let mut random = Rng::with_seed(3);
    let leads = Vec::from_iter((0..500).map(|_| 2.0 + 3.0 * random.f32()));
    assert_eq!(forecast(&[], 0, &[], false), None);
    for truth in [0.5, 0.7, 0.9, 0.99] {
        let mut held = 0;
        for _ in 0..20 {
            let check = |&lead: &f32| SpotCheck { lead, was_right: random.f64() < truth };
            let checks = Vec::from_iter(leads[..60].iter().map(check));
            let estimate = forecast(&leads, 500, &checks, false).unwrap();
            assert!(estimate.high - estimate.low < 0.35, "{estimate:?}");
            held += usize::from((estimate.low..=estimate.high).contains(&truth));
        }
        assert!(held >= 16, "the interval held {truth} in {held} of 20 draws");
    }
}

#[test]
fn after_an_upset_ten_spot_checks_are_taken_at_their_word() {
    let checks = Vec::from_iter((0..10).map(|at| SpotCheck { lead: 2.0, was_right: at < 7 }));
    let estimate = forecast(&[2.0; 100], 500, &checks, true).unwrap();
    // Wilson's interval for 7 of 10 is 0.40 to 0.89.
    assert!((estimate.value - 0.7).abs() < 0.08 && estimate.low < 0.5, "{estimate:?}");
}
