//! NumPy's runs on the course set. They are skipped until set-up has converted it.

use serde::Deserialize;
use whisker_classifier::lesson::{Dataset, load_dataset};
use whisker_classifier::regression::*;

use crate::common::{assert_close, everywhere};

#[cfg(course_set)]
const COURSE_SET: &[u8] = include_bytes!("../../data/catvnoncat.safetensors");
#[cfg(not(course_set))]
const COURSE_SET: &[u8] = &[];

#[derive(Deserialize)]
struct Run {
    learning_rate: f64,
    num_iterations: usize,
    costs: Vec<f64>,
    b: f64,
    w_norm: f64,
    w_first5: Vec<f64>,
    train_accuracy: f64,
    test_accuracy: f64,
    test_predictions: String,
}

impl Run {
    fn check(&self, costs: &[f64], w: &[f64], b: f64, test_predictions: impl Iterator<Item = u8>) {
        // At 0.01 the descent oscillates, which magnifies rounding.
        let tolerance = if self.learning_rate == 0.01 { 1e-4 } else { 1e-9 };
        let norm = w.iter().map(|w| w * w).sum::<f64>().sqrt();
        assert_close(costs, &self.costs, tolerance);
        assert_close(&w[..5], &self.w_first5, tolerance);
        assert_close(&[b, norm], &[self.b, self.w_norm], tolerance);
        let predictions: String = test_predictions.map(|label| label.to_string()).collect();
        assert_eq!(predictions, self.test_predictions);
    }
}

fn course() -> (Dataset, Vec<Run>) {
    let runs = serde_json::from_str(include_str!("../fixtures/reference.json")).unwrap();
    (load_dataset(COURSE_SET).unwrap(), runs)
}

#[everywhere]
#[cfg_attr(not(course_set), ignore = "needs the course set")]
fn the_set_is_as_the_course_describes_it() {
    let (data, _) = course();
    assert_eq!((data.train().x().dim(), data.test().x().dim()), ((12288, 209), (12288, 50)));
    assert_eq!([data.train().y().sum(), data.test().y().sum()], [72.0, 33.0]);
    assert_eq!(data.classes(), &["non-cat", "cat"]);
}

#[everywhere]
#[cfg_attr(not(course_set), ignore = "needs the course set")]
fn the_readable_model_gives_the_reference_run() {
    let (data, runs) = course();
    let (train, test) = (data.train(), data.test());
    let found = model(&train.x(), &train.y(), &test.x(), &test.y(), 2000, 0.005, false).unwrap();
    let predictions = found.y_prediction_test.iter().map(|&label| label as u8);
    runs[0].check(&found.costs, &found.w.to_vec(), found.b, predictions);
}

#[everywhere]
#[cfg_attr(not(course_set), ignore = "needs the course set")]
fn the_trainer_gives_all_four_runs_and_the_direct_form_the_first() {
    let (data, runs) = course();
    let direct = (&runs[0], Some(Form::Direct));
    for (run, form) in runs.iter().map(|run| (run, None)).chain([direct]) {
        let (learning_rate, iterations) = (run.learning_rate, run.num_iterations);
        let settings = Settings { learning_rate, iterations, form, ..Settings::default() };
        let mut trainer = Trainer::new(&data, settings).unwrap();
        trainer.train(iterations).unwrap();
        let (Evaluation { train, test }, (w, b)) = (trainer.evaluate(), trainer.parameters());
        run.check(trainer.costs(), &w, b, test.probabilities.iter().map(|&a| decide(a)));
        let accuracies = [train.accuracy, test.accuracy];
        assert_close(&accuracies, &[run.train_accuracy, run.test_accuracy], 1e-12);
        assert_eq!(test.baseline, Baseline { label: 1, accuracy: 66.0 });
    }
}

#[everywhere]
#[cfg_attr(not(course_set), ignore = "needs the course set")]
fn rate_one_half_stays_finite_and_learns_the_training_set() {
    let settings = Settings { learning_rate: 0.5, history: true, ..Settings::default() };
    let mut trainer = Trainer::new(&course().0, settings).unwrap();
    trainer.train(2000).unwrap();
    let History { train, test } = trainer.history();
    assert!(train.iter().chain(test).all(|cost| cost.is_finite()));
    assert_eq!(trainer.evaluate().train.accuracy, 100.0);
}
