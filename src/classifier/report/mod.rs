//! How good the model is on photos that it did not train on, and what to do next.
//!
//! Photos and classes go by the caller's numbers, and shares run from 0 to 1.

mod curve;
mod doubts;
mod estimate;
mod score;
#[cfg(test)]
mod tests;
mod verdict;

use ndarray::Array2;
use serde::Serialize;

use self::curve::Refits;
pub use self::curve::{CurvePoint, LearningCurve};
pub use self::doubts::Doubt;
pub use self::estimate::Estimate;
use self::estimate::Test;
use self::score::Trial;
pub(super) use self::score::can_judge;
pub use self::score::{Cell, ClassScore, Score};
pub use self::verdict::{Grade, NextStep, Verdict};
use super::candidate::Candidate;
use super::confidence::Coverage;
use super::head::Head;
use super::labels::LabelSource;
use super::model::best_class;
use super::settings::Settings;
use super::validation::Validation;

/// All that training found out.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Report {
    /// It goes by the held-out photos if they are enough to judge by, or else by cross-validation.
    pub verdict: Verdict,
    /// On the training photos, each guessed by a model trained without its fold.
    pub cross_validated: Score,
    /// On the held-out photos, if there are any.
    pub held_out: Option<Score>,
    /// Held-out photos that are copies of training photos.
    pub copies: Vec<TestCopy>,
    /// Missing if cross-validation has too few photos to judge by.
    pub learning_curve: Option<LearningCurve>,
    /// The cross-validated photos, likeliest to be mislabelled first.
    pub doubts: Vec<Doubt>,
    pub settings: Settings,
    /// Whether the first kind of features leaves room for further kinds to do better.
    pub room_to_improve: bool,
    pub coverage: Coverage,
}

/// A held-out photo that the model has seen in training.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct TestCopy {
    pub photo: usize,
    /// The training photo.
    pub original: usize,
    /// The user has said that it counts all the same. Otherwise it is left out of the score.
    pub kept: bool,
}

impl Report {
    /// `probabilities` has each tested training row's calibrated, out-of-fold probabilities.
    pub(super) fn new(
        validation: &Validation,
        probabilities: &Array2<f32>,
        head: &Head,
        coverage: Coverage,
        room_to_improve: bool,
    ) -> Self {
        let Validation { candidate, folds, .. } = validation;
        let Candidate { examples, labels, .. } = candidate;
        let refits = Refits { candidate, folds, calibration: head.calibration };
        let guesses = refits.guesses_without_accepted().unwrap_or_else(|| {
            let guess =
                |row: usize| folds.is_tested(row).then(|| best_class(probabilities.column(row)));
            (0..examples.training).map(guess).collect()
        });
        let trials = guesses.iter().enumerate().map(|(row, &guess)| trial(candidate, row, guess));
        let cross_validated = Score::of(trials, labels.classes(), Test::CrossValidation);

        let copy = |row: usize| {
            let (photo, original) = (examples.photos[row], examples.photos[examples.copy_of[row]?]);
            Some(TestCopy { photo, original, kept: labels.of_row[row].kept_in_test })
        };
        let test_rows = examples.training..examples.photos.len();
        let held_out = (!test_rows.is_empty()).then(|| {
            let logits = head.held_out_logits(candidate);
            let guess = |row: usize| best_class(logits.row(row - examples.training));
            let fresh = test_rows.clone().filter(|&row| copy(row).is_none_or(|copy| copy.kept));
            Score::of(
                fresh.map(|row| trial(candidate, row, Some(guess(row)))),
                labels.classes(),
                Test::HeldOut,
            )
        });

        let learning_curve = cross_validated.accuracy.map(|accuracy| refits.curve(accuracy.value));
        let taught =
            Vec::from_iter(labels.in_given_order().into_iter().map(|class| verdict::Taught {
                photos: labels.groups[class].iter().map(Vec::len).sum(),
                groups: labels.groups[class].len(),
            }));
        let is_rising = learning_curve.as_ref().is_none_or(|curve| curve.is_rising);
        Self {
            verdict: Verdict::of(&cross_validated, held_out.as_ref(), &taught, is_rising),
            cross_validated,
            held_out,
            copies: test_rows.filter_map(copy).collect(),
            learning_curve,
            doubts: doubts::ranked(validation, probabilities),
            settings: Settings::of(candidate, head.calibration),
            room_to_improve,
            coverage,
        }
    }
}

fn trial(
    Candidate { examples, labels, .. }: &Candidate,
    row: usize,
    guess: Option<usize>,
) -> Trial {
    let label = labels.of_row[row];
    Trial {
        photo: examples.photos[row],
        group: examples.group[row],
        label: label.class,
        guess: guess.map(|class| labels.given[class]),
        // Photos picked for being typical or hard would bend the figure up or down, and an
        // accepted guess agrees with the model whether it is right or not.
        is_fair: matches!(label.source, LabelSource::Given | LabelSource::Random),
    }
}
