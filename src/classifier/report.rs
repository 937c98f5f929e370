//! How good the model is on photos that it did not train on.
//!
//! Photos and classes go by the caller's numbers, and shares run from 0 to 1.

use std::collections::BTreeMap;

use ndarray::Array2;
use serde::Serialize;

use super::confidence::Coverage;
use super::examples::Examples;
use super::head::Head;
use super::labels::{Group, Labels, in_groups};
use super::model::best_class;
use super::settings::Settings;
use super::validation::Validation;

/// The fewest independent photos that an accuracy is stated for: of one class, and of all.
const ENOUGH_FOR_A_CLASS: f64 = 3.0;
const ENOUGH_IN_ALL: f64 = 10.0;
/// 95% of a normal distribution lies within this many deviations.
const Z: f64 = 1.959_964;

/// All that training found out.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub settings: Settings,
    /// Whether the first kind of features leaves room for further kinds to do better.
    pub room_to_improve: bool,
    pub coverage: Coverage,
    /// On the training photos, each guessed by a model trained without its fold.
    pub cross_validated: Score,
    /// On the held-out photos, if there are any.
    pub held_out: Option<Score>,
    /// Held-out photos left out of that score because a training photo is the same picture.
    pub held_out_twins: usize,
    /// The cross-validated photos, likeliest to be mislabelled first.
    pub doubts: Vec<Doubt>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Score {
    /// `None` when there are too few distinct photos to judge.
    pub accuracy: Option<Estimate>,
    /// The accuracy of always guessing the largest class.
    pub baseline: f64,
    pub classes: Vec<ClassScore>,
    /// The confusion matrix's cells that hold photos.
    pub confusion: Vec<Cell>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ClassScore {
    pub photos: usize,
    pub groups: usize,
    pub accuracy: Option<Estimate>,
}

/// A share with its 95% interval.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Cell {
    pub label: usize,
    pub guess: usize,
    pub photos: Vec<usize>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Doubt {
    pub photo: usize,
    /// The likeliest class other than the photo's label.
    pub suggestion: usize,
    /// The probability of the suggestion.
    pub probability: f32,
    /// The label's probability less the suggestion's. Below zero, the model disagrees.
    pub margin: f32,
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
        let (examples, labels) = (candidate.examples, candidate.labels);
        let guess =
            |row: usize| folds.is_tested(row).then(|| best_class(probabilities.column(row)));
        let cross_validated = score(examples, labels, &labels.groups, guess);
        let enough = cross_validated.accuracy.is_some();
        let doubted = (0..examples.training).filter(|&row| enough && folds.is_tested(row));

        let is_fresh =
            |row: &usize| examples.copy_of[*row].is_none() || labels.of_row[*row].kept_in_test;
        let held_out = (examples.photos.len() > examples.training).then(|| {
            let logits = head.held_out_logits(candidate);
            let fresh = labels
                .held_out
                .iter()
                .map(|rows| Vec::from_iter(rows.iter().copied().filter(is_fresh)));
            let groups = Vec::from_iter(fresh.map(|rows| in_groups(examples, &rows)));
            score(examples, labels, &groups, |row| {
                Some(best_class(logits.row(row - examples.training)))
            })
        });
        Self {
            settings: Settings::of(candidate, head.calibration),
            room_to_improve,
            coverage,
            cross_validated,
            held_out,
            held_out_twins: labels.held_out.iter().flatten().filter(|row| !is_fresh(row)).count(),
            doubts: doubts(examples, labels, probabilities, doubted),
        }
    }
}

impl Estimate {
    /// Wilson's score interval for a share of `count` independent trials.
    pub fn wilson(value: f64, count: f64) -> Self {
        let pull = Z * Z / count;
        let centre = (value + pull / 2.0) / (1.0 + pull);
        let reach = (pull * value * (1.0 - value) + pull * pull / 4.0).sqrt() / (1.0 + pull);
        Self { value, low: (centre - reach).max(0.0), high: (centre + reach).min(1.0) }
    }
}

/// Whether the groups of the tested classes are enough to state an accuracy.
pub(super) fn can_judge<'a>(tested: impl Iterator<Item = &'a Vec<Group>> + Clone) -> bool {
    let judged = tested.clone().filter(|&groups| effective_count(groups) >= ENOUGH_FOR_A_CLASS);
    judged.count() >= 2 && effective_count(tested.flatten()) >= ENOUGH_IN_ALL
}

/// Scores the rows in each class's `groups`. `guess` is `None` for a class that was not tested.
fn score(
    examples: &Examples,
    labels: &Labels,
    groups: &[Vec<Group>],
    guess: impl Fn(usize) -> Option<usize>,
) -> Score {
    let mut cells = BTreeMap::<_, Vec<usize>>::new();
    let (mut classes, mut tested) = (Vec::new(), Vec::new());
    let (mut all_right, mut all_guessed, mut largest) = (0, 0, 0);
    for class in labels.in_given_order() {
        let groups = &groups[class];
        let (mut right, mut guessed) = (0, 0);
        for (row, guess) in groups.iter().flatten().filter_map(|&row| Some((row, guess(row)?))) {
            let cell = (labels.given[class], labels.given[guess]);
            cells.entry(cell).or_default().push(examples.photos[row]);
            right += usize::from(guess == class);
            guessed += 1;
        }
        let count = effective_count(groups);
        classes.push(ClassScore {
            photos: groups.iter().map(Vec::len).sum(),
            groups: groups.len(),
            accuracy: (count >= ENOUGH_FOR_A_CLASS)
                .then(|| Estimate::wilson(share(right, guessed), count)),
        });
        tested.extend((guessed > 0).then_some(groups));
        (all_right, all_guessed) = (all_right + right, all_guessed + guessed);
        largest = largest.max(guessed);
    }
    let count = effective_count(tested.iter().copied().flatten());
    let accuracy = can_judge(tested.into_iter())
        .then(|| Estimate::wilson(share(all_right, all_guessed), count));
    if accuracy.is_none() {
        classes.iter_mut().for_each(|class| class.accuracy = None);
    }
    let cell = |((label, guess), photos)| Cell { label, guess, photos };
    let confusion = cells.into_iter().map(cell).collect();
    Score { accuracy, baseline: share(largest, all_guessed), classes, confusion }
}

/// Ranks these training rows by how much likelier another class is than their label.
fn doubts(
    examples: &Examples,
    labels: &Labels,
    probabilities: &Array2<f32>,
    rows: impl Iterator<Item = usize>,
) -> Vec<Doubt> {
    let doubt = |row: usize| {
        let mut others = probabilities.column(row).to_owned();
        let own = std::mem::replace(&mut others[labels.training[row]], -1.0);
        let rival = best_class(others.view());
        let (photo, suggestion) = (examples.photos[row], labels.given[rival]);
        Doubt { photo, suggestion, probability: others[rival], margin: own - others[rival] }
    };
    let mut doubts = Vec::from_iter(rows.map(doubt));
    doubts.sort_by(|a, b| a.margin.total_cmp(&b.margin));
    doubts
}

fn share(part: usize, whole: usize) -> f64 {
    part as f64 / whole.max(1) as f64
}

/// How many independent photos these groups are worth (Kish): fewer when one group dominates.
fn effective_count<'a>(groups: impl IntoIterator<Item = &'a Group>) -> f64 {
    let sizes = groups.into_iter().map(|group| group.len() as f64);
    let (sum, squares) = sizes.fold((0.0, 0.0), |(sum, squares), n| (sum + n, squares + n * n));
    if sum > 0.0 { sum * sum / squares } else { 0.0 }
}
