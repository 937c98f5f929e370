//! Models on fewer photos, which show whether more would help.

use serde::Serialize;

use super::score::accuracy;
use super::trial;
use crate::classifier::calibration::Calibration;
use crate::classifier::candidate::Candidate;
use crate::classifier::folds::Folds;
use crate::classifier::labels::LabelSource;
use crate::classifier::model::best_class;
use crate::classifier::validation::ROUGH;

/// With more photos than this, one model of each size is steady enough.
const MANY_PHOTOS: usize = 1_000;
/// The curve still rises if the last doubling of the photos mended this share of the mistakes.
const RISING: f64 = 0.1;
/// Below this many groups a class, a flat curve is noise: more photos nearly always help.
const FEW_GROUPS: usize = 25;
/// A curve that was this high before the last doubling, and still is, has nowhere to rise to.
const TOP: f64 = 0.99;

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct LearningCurve {
    /// From the fewest photos to cross-validation's own models.
    pub points: Vec<CurvePoint>,
    /// Whether more photos like these are likely to help.
    pub is_rising: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct CurvePoint {
    /// How many photos the models trained on.
    pub photos: usize,
    pub accuracy: f64,
}

/// Fits on some of the folds, never on accepted guesses: those came from a model that had seen the
/// photos being tested, and would hand their labels on.
pub struct Refits<'a> {
    pub candidate: &'a Candidate<'a>,
    pub folds: &'a Folds,
    pub calibration: Calibration,
}

impl Refits<'_> {
    /// Cross-validation's guesses once more, if some labels are accepted guesses.
    pub fn guesses_without_accepted(&self) -> Option<Vec<Option<usize>>> {
        let mut guesses = vec![None; self.folds.of_row.len()];
        (0..guesses.len()).find(|&row| self.is_accepted(row))?;
        for tested in 0..self.folds.count {
            let found = self.guesses(|fold| fold != tested).unwrap_or_default();
            found.into_iter().for_each(|(row, guess)| guesses[row] = Some(guess));
        }
        Some(guesses)
    }

    /// `cross_validated` is the accuracy of the models on all folds but one.
    pub fn curve(&self, cross_validated: f64) -> LearningCurve {
        let (count, labels) = (self.folds.count, self.candidate.labels);
        let turns = if self.folds.of_row.len() > MANY_PHOTOS { 1 } else { count };
        let photos = |folds: usize| {
            let rows = (0..self.folds.of_row.len()).filter(|&row| !self.is_accepted(row));
            rows.map(|row| if self.folds.is_tested(row) { folds } else { count }).sum::<usize>()
                / count
        };
        let point = |folds: usize| {
            let accuracies = Vec::from_iter((0..turns).filter_map(|turn| {
                let guesses = self.guesses(|fold| (fold + turn) % count < folds)?;
                accuracy(
                    guesses.into_iter().map(|(row, guess)| trial(self.candidate, row, Some(guess))),
                )
            }));
            let accuracy = accuracies.iter().sum::<f64>() / accuracies.len() as f64;
            (!accuracies.is_empty()).then(|| CurvePoint { photos: photos(folds), accuracy })
        };
        let mut points = Vec::from_iter((1..=count / 2).filter_map(point));
        let is_few = labels.groups.iter().any(|groups| groups.len() < FEW_GROUPS);
        let gained =
            |half: &CurvePoint| cross_validated - half.accuracy > RISING * (1.0 - half.accuracy);
        let is_at_top = |half: &CurvePoint| half.accuracy.min(cross_validated) >= TOP;
        let is_rising =
            points.last().is_none_or(|half| !is_at_top(half) && (is_few || gained(half)));
        points.push(CurvePoint { photos: photos(count - 1), accuracy: cross_validated });
        LearningCurve { points, is_rising }
    }

    fn is_accepted(&self, row: usize) -> bool {
        self.candidate.labels.of_row[row].source == LabelSource::Accepted
    }

    /// Each row outside the chosen folds, with its guess. `None` if those folds lack a class.
    fn guesses(&self, is_chosen: impl Fn(usize) -> bool) -> Option<Vec<(usize, usize)>> {
        let labels = self.candidate.labels;
        let is_inside = |row: usize| self.folds.of_row[row].is_none_or(&is_chosen);
        // A class that has only accepted guesses cannot be learned without them.
        let has_own = Vec::from_iter(
            labels
                .groups
                .iter()
                .map(|groups| groups.iter().flatten().any(|&row| !self.is_accepted(row))),
        );
        let is_taught = |row: usize| {
            is_inside(row) && !(self.is_accepted(row) && has_own[labels.training[row]])
        };
        if !labels.groups.iter().all(|groups| groups.iter().flatten().any(|&row| is_taught(row))) {
            return None;
        }
        let logits = self.candidate.problem(is_taught).fit(None, ROUGH).logits();
        let logits = self.calibration.apply(&logits, labels);
        let outside = (0..labels.training.len()).filter(|&row| !is_inside(row));
        Some(outside.map(|row| (row, best_class(logits.column(row)))).collect())
    }
}
