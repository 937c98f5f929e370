//! Cross-validation: each training photo is guessed by a model that did not train on it.

use ndarray::{Array2, s};

use super::candidate::Candidate;
use super::folds::Folds;
use super::labels::LabelSource;
use crate::regression::softmax::{Start, softmax};

/// In logits. Guesses and the temperature settle long before a single probability does.
const FINE: f32 = 2e-3;
pub const ROUGH: f32 = 0.04;
/// With more photos than this, the errors of a rough fit average out.
const MANY_PHOTOS: usize = 1_200;
/// A right guess is a close call if its margin, in logits, is below this. Clear ones have about 4.
const CLEAR_MARGIN: f32 = 1.0;
/// There is no room to improve if mistakes and close calls are likely to be rarer than this.
const RARE: f32 = 0.015;
/// Another candidate is clearly better if its log loss is below this share of ours.
const CLEARLY_LOWER: f32 = 0.97;

pub struct Validation<'a> {
    pub candidate: Candidate<'a>,
    pub folds: &'a Folds,
    /// Each tested row's logits from the model without its fold, before calibration.
    pub logits: Array2<f32>,
    /// The mean of the folds' models, which is close to that on all the photos.
    pub start: Option<Start>,
}

impl<'a> Validation<'a> {
    pub fn of(candidate: Candidate<'a>, folds: &'a Folds) -> Self {
        let rows = folds.of_row.len();
        let tolerance = if rows > MANY_PHOTOS { ROUGH } else { FINE };
        let (mut logits, mut start) = (Array2::zeros((candidate.labels.classes(), rows)), None);
        let tested =
            Vec::from_iter((0..folds.count).map(Some).filter(|it| folds.of_row.contains(it)));
        for &fold in &tested {
            // From zero: a start that had seen this fold would leave a trace of it.
            let model = candidate.problem(|row| folds.of_row[row] != fold).fit(None, tolerance);
            let all = model.logits();
            for row in (0..rows).filter(|&row| folds.of_row[row] == fold) {
                logits.slice_mut(s![.., row]).assign(&all.column(row));
            }
            let (coefficients, bias) = model.into_start();
            let share = (coefficients / tested.len() as f32, bias / tested.len() as f32);
            start = Some(
                start
                    .into_iter()
                    .fold(share, |own: Start, sum: Start| (own.0 + sum.0, own.1 + sum.1)),
            );
        }
        Self { candidate, folds, logits, start }
    }

    /// Whether a row's guess is evidence. An accepted label only repeats an earlier model's guess.
    pub fn is_evidence(&self, row: usize) -> bool {
        self.folds.is_tested(row)
            && self.candidate.labels.of_row[row].source != LabelSource::Accepted
    }

    fn evidence(&self) -> impl Iterator<Item = usize> {
        (0..self.folds.of_row.len()).filter(|&row| self.is_evidence(row))
    }

    /// Whether other features could show themselves to be better. With nothing tested they cannot.
    pub fn leaves_room(&self) -> bool {
        let is_doubtful = |&row: &usize| self.candidate.margin(&self.logits, row) < CLEAR_MARGIN;
        let (doubtful, tested) =
            (self.evidence().filter(is_doubtful).count(), self.evidence().count());
        // Laplace's rule: a few photos without a mistake do not show that mistakes are rare.
        tested > 0 && (doubtful + 1) as f32 / (tested + 2) as f32 > RARE
    }

    pub fn is_clearly_better_than(&self, other: &Self) -> bool {
        self.log_loss() < CLEARLY_LOWER * other.log_loss()
    }

    /// Before calibration, so that wider margins count even where every guess is right.
    fn log_loss(&self) -> f32 {
        let labels = self.candidate.labels;
        let (probabilities, weights) =
            (softmax(self.logits.clone()), labels.balanced(|row| self.is_evidence(row)));
        self.evidence()
            .map(|row| -weights[row] * probabilities[[labels.training[row], row]].ln())
            .sum()
    }
}
