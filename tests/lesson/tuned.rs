//! The tuned descent against the readable one.

use fastrand::Rng;
use ndarray::s;
use proptest::prelude::*;
use whisker_classifier::lesson::{Dataset, Examples};
use whisker_classifier::regression::*;

use crate::common::{assert_close, everywhere, seeded};

const FORMS: [Form; 2] = [Form::Gram, Form::Direct];

/// Photos one pixel high, with five to test on.
fn photos(count: usize, pixels: usize, seed: u64, byte: fn(&mut Rng) -> u8) -> Dataset {
    let mut rng = Rng::with_seed(seed);
    let mut split = |count: usize| {
        let bytes: Vec<u8> = (0..count * pixels * 3).map(|_| byte(&mut rng)).collect();
        let labels: Vec<u8> = (0..count).map(|_| rng.u8(..2)).collect();
        Examples::from_pixels(bytes, labels, pixels * 3).unwrap()
    };
    Dataset::new(split(count), split(5), ["no".into(), "yes".into()], (1, pixels)).unwrap()
}

fn random_set(count: usize, pixels: usize, as_features: bool, seed: u64) -> Dataset {
    let data = photos(count, pixels, seed, |rng| rng.u8(..));
    let mut rng = Rng::with_seed(seed);
    let mut features = |count: usize| (0..count * pixels).map(|_| rng.f32() * 4.0 - 2.0).collect();
    if as_features { data.with_features(features(count), features(5)).unwrap() } else { data }
}

/// Steps both forms beside `propagate`, comparing every cost and the final parameters.
fn check_against_readable(data: &Dataset, count: usize, iterations: usize, l2: f64) {
    // Small enough to be stable, so that rounding is not magnified.
    let learning_rate = 1.0 / (data.train().width() as f64 + 5.0);
    let x = data.train().x().slice_move(s![.., ..count]);
    let (y, x_test) = (data.train().y().slice_move(s![..count]), data.test().x());
    let ((mut w, mut b), mut expected) = (initialize_with_zeros(x.nrows()), History::default());
    for _ in 0..iterations {
        let Gradients { dw, db, cost } = propagate(&w, b, &x, &y).unwrap();
        expected.train.push(cost);
        expected.test.push(propagate(&w, b, &x_test, &data.test().y()).unwrap().cost);
        w = &w - (dw + &w * (l2 / count as f64)) * learning_rate;
        b -= learning_rate * db;
    }
    for form in FORMS.map(Some) {
        let train_count = Some(count);
        let settings = Settings {
            learning_rate,
            iterations,
            l2,
            train_count,
            history: true,
            test_history: true,
            form,
        };
        let mut trainer = Trainer::new(data, settings).unwrap();
        trainer.train(iterations).unwrap();
        let found = trainer.parameters();
        assert_close(&trainer.history().train, &expected.train, 1e-11);
        assert_close(&trainer.history().test, &expected.test, 1e-11);
        assert_close(trainer.costs(), expected.train.iter().step_by(100), 1e-11);
        assert_close(found.0.iter().chain([&found.1]), w.iter().chain([&b]), 1e-11);
        let expected = probabilities(&w, b, &x_test).unwrap();
        assert_close(&trainer.evaluate().test.probabilities, &expected, 1e-11);
    }
}

#[everywhere]
fn both_forms_match_the_readable_version_on_odd_shapes() {
    let shapes = (1..40usize, 1..60usize, any::<bool>(), any::<u64>());
    let runs = (0..3usize, 0..120usize, prop_oneof![Just(0.0), 0.0..3.0]);
    proptest!(seeded(48), |((count, pixels, features, seed) in shapes, (unused, steps, l2) in runs)| {
        check_against_readable(&random_set(count + unused, pixels, features, seed), count, steps, l2);
    });
}

#[everywhere]
fn sums_do_not_overflow_on_large_bright_photos_or_on_many() {
    let bright = |rng: &mut Rng| rng.u8(254..);
    check_against_readable(&photos(3, 200 * 200, 1, bright), 3, 3, 0.0);
    check_against_readable(&photos(700, 7, 2, bright), 700, 3, 0.0);
    check_against_readable(&random_set(9, 700, true, 3), 9, 3, 0.0);
}

#[everywhere]
fn a_long_run_on_enough_photos_to_recycle_products_matches_and_restarts_exactly() {
    let data = random_set(150, 47, false, 10);
    check_against_readable(&data, 150, 400, 0.0);
    check_against_readable(&random_set(133, 130, true, 11), 133, 400, 1.0);

    for form in FORMS {
        let settings = Settings { form: Some(form), ..Settings::default() };
        let mut trainer = Trainer::new(&data, settings.clone()).unwrap();
        trainer.train(300).unwrap();
        let first = trainer.parameters();
        trainer.restart(settings).unwrap();
        trainer.train(111).unwrap();
        trainer.train(189).unwrap();
        assert_eq!(trainer.parameters(), first);
    }
}

#[everywhere]
fn any_split_into_chunks_and_a_restart_give_the_very_same_result() {
    let chunks = prop::collection::vec(0..90usize, 0..6);
    proptest!(seeded(24), |(chunks in chunks, form in 0..2usize, features: bool, history: bool)| {
        let data = random_set(13, 11, features, 4);
        let settings = Settings { learning_rate: 0.7, form: Some(FORMS[form]), history, ..Settings::default() };
        let mut whole = Trainer::new(&data, settings.clone()).unwrap();
        whole.train(chunks.iter().sum()).unwrap();

        let mut chunked = Trainer::new(&data, Settings { l2: 2.0, ..settings.clone() }).unwrap();
        chunked.train(7).unwrap();
        chunked.restart(settings).unwrap();
        for &chunk in &chunks {
            chunked.train(chunk).unwrap();
            chunked.evaluate();
        }
        prop_assert_eq!(chunked.iteration(), whole.iteration());
        prop_assert_eq!(chunked.parameters(), whole.parameters());
        prop_assert_eq!((chunked.costs(), chunked.history()), (whole.costs(), whole.history()));
    });
}

#[everywhere]
fn costs_stay_finite_at_any_rate_and_strength() {
    let large = photos(4, 200 * 200, 5, |rng| rng.u8(..));
    for (data, steps) in
        [(random_set(130, 5, false, 6), 60), (random_set(9, 5, true, 7), 60), (large, 3)]
    {
        for learning_rate in [f64::MIN_POSITIVE, 0.5, 1e9, 1e300, f64::MAX] {
            for (l2, form) in
                [0.0, 1e3, f64::MAX].into_iter().flat_map(|l2| FORMS.map(|form| (l2, Some(form))))
            {
                let settings =
                    Settings { learning_rate, l2, form, history: true, ..Settings::default() };
                let mut trainer = Trainer::new(&data, settings.clone()).unwrap();
                trainer.train(steps).unwrap();
                let (History { train, test }, last) =
                    (trainer.history(), trainer.evaluate().test.cost);
                assert!(
                    train.iter().chain(test).chain([&last]).all(|cost| cost.is_finite()),
                    "{settings:?}"
                );
            }
        }
    }
}

#[everywhere]
fn the_cheaper_form_is_chosen() {
    let form = |count, pixels, iterations| {
        let settings = Settings { iterations, ..Settings::default() };
        Trainer::new(&random_set(count, pixels, false, 8), settings).unwrap().form()
    };
    assert_eq!(form(50, 1000, 2000), Form::Gram);
    assert_eq!(form(200, 1000, 2), Form::Direct);
    assert_eq!(form(2000, 10, 2000), Form::Direct);
}

#[everywhere]
fn bad_settings_are_refused_and_leave_the_run_as_it_was() {
    let data = random_set(9, 5, false, 9);
    let mut trainer = Trainer::new(&data, Settings::default()).unwrap();
    trainer.train(3).unwrap();
    for (settings, kind) in [
        (Settings { learning_rate: 0.0, ..Settings::default() }, "BadLearningRate"),
        (Settings { l2: -1.0, ..Settings::default() }, "BadL2"),
        (Settings { iterations: MAX_ITERATIONS + 1, ..Settings::default() }, "TooManyIterations"),
        (Settings { train_count: Some(0), ..Settings::default() }, "OutOfRange"),
        (Settings { train_count: Some(10), ..Settings::default() }, "OutOfRange"),
    ] {
        assert_eq!(trainer.restart(settings).unwrap_err().as_ref(), kind);
    }
    assert!(trainer.train(usize::MAX).is_err());
    assert_eq!(trainer.iteration(), 3);
}

#[everywhere]
fn pixels_overfit_the_drawn_set_as_they_do_real_photos() {
    let settings = Settings { history: true, ..Settings::default() };
    let mut trainer = Trainer::new(&Dataset::drawn(209, 50, 64, 1).unwrap(), settings).unwrap();
    trainer.train(2000).unwrap();
    let Evaluation { train, test } = trainer.evaluate();
    let (train, test) = (train.accuracy, test.accuracy);
    assert!(train > 95.0 && test < train - 10.0, "{train} and {test}");
    assert!(
        trainer.costs().is_sorted_by(|earlier, later| earlier > later),
        "{:?}",
        trainer.costs()
    );
    let History { test, .. } = trainer.history();
    let best = test[trainer.history().best_stop().unwrap()];
    assert!(test.iter().all(|&cost| cost >= best));
}
