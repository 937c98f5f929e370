//! Counts right and wrong guesses, where near-duplicates are not independent evidence.

use std::collections::BTreeMap;

use serde::Serialize;

use super::estimate::{Estimate, Test};
use crate::classifier::labels::Group;

/// The fewest near-duplicate groups that an accuracy is stated for: of one class, and of all.
pub const ENOUGH_FOR_A_CLASS: usize = 3;
const ENOUGH_IN_ALL: usize = 10;
/// A group weighs at most as much as this many of the median size, so that one long recording
/// cannot drown all the other photos.
const HEAVIEST_GROUP: usize = 4;

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Score {
    /// Missing when there are too few distinct photos to judge.
    pub accuracy: Option<Estimate>,
    /// The mean of the tested classes' accuracies.
    pub balanced_accuracy: Option<Estimate>,
    /// The accuracy of always guessing the largest class.
    pub baseline: f64,
    /// The photos that were tested, and their near-duplicate groups.
    pub photos: usize,
    pub groups: usize,
    /// Photos left out because they are no fair sample: picked by the model, or labelled by it.
    pub unfair: usize,
    pub classes: Vec<ClassScore>,
    /// The confusion matrix's cells that hold photos.
    pub confusion: Vec<Cell>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ClassScore {
    /// The photos that were tested, and their near-duplicate groups.
    pub photos: usize,
    pub groups: usize,
    pub accuracy: Option<Estimate>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Cell {
    pub label: usize,
    pub guess: usize,
    pub photos: Vec<usize>,
}

/// One photo's test.
#[derive(Debug, Clone, Copy)]
pub struct Trial {
    pub photo: usize,
    pub group: usize,
    pub label: usize,
    /// `None` if it could not be tested.
    pub guess: Option<usize>,
    /// Whether it is as good as drawn at random.
    pub is_fair: bool,
}

/// Whether the groups of the tested classes are enough to measure anything by.
pub fn can_judge<'a>(tested: impl Iterator<Item = &'a Vec<Group>> + Clone) -> bool {
    are_enough(tested.clone().map(Vec::len), tested.map(Vec::len).sum())
}

fn are_enough(groups_of_classes: impl Iterator<Item = usize>, groups: usize) -> bool {
    groups_of_classes.filter(|&groups| groups >= ENOUGH_FOR_A_CLASS).count() >= 2
        && groups >= ENOUGH_IN_ALL
}

impl Score {
    pub(super) fn of(trials: impl Iterator<Item = Trial>, classes: usize, test: Test) -> Self {
        let (mut all, mut each) = (Tally::default(), vec![Tally::default(); classes]);
        let (mut cells, mut unfair) = (BTreeMap::<_, Vec<usize>>::new(), 0);
        for trial in trials {
            unfair += usize::from(!trial.is_fair);
            let Some(guess) = trial.guess.filter(|_| trial.is_fair) else { continue };
            cells.entry((trial.label, guess)).or_default().push(trial.photo);
            all.add(trial.group, guess == trial.label);
            each[trial.label].add(trial.group, guess == trial.label);
        }
        let heaviest = HEAVIEST_GROUP * all.median_size();
        let (all, each) =
            (all.summed(heaviest), Vec::from_iter(each.iter().map(|tally| tally.summed(heaviest))));
        let is_enough = are_enough(each.iter().map(|class| class.groups), all.groups);
        let groups_a_class = all.groups as f64 / classes as f64;
        let estimate =
            |value, count| is_enough.then(|| test.estimate(value, count, groups_a_class));

        let tested = || each.iter().filter(|class| class.groups > 0);
        let count = tested().count() as f64;
        let balanced = tested().map(|class| class.accuracy).sum::<f64>() / count;
        let balanced_count =
            count * count / tested().map(|class| class.independent.recip()).sum::<f64>();
        let weights = || each.iter().map(|class| class.weight);
        let class_score = |class: &Sums| ClassScore {
            photos: class.photos,
            groups: class.groups,
            accuracy: (class.groups >= ENOUGH_FOR_A_CLASS)
                .then(|| estimate(class.accuracy, class.independent))
                .flatten(),
        };
        Self {
            accuracy: estimate(all.accuracy, all.independent),
            balanced_accuracy: estimate(balanced, balanced_count),
            baseline: weights().fold(0.0, f64::max) / weights().sum::<f64>().max(1.0),
            photos: all.photos,
            groups: all.groups,
            unfair,
            classes: each.iter().map(class_score).collect(),
            confusion: cells
                .into_iter()
                .map(|((label, guess), photos)| Cell { label, guess, photos })
                .collect(),
        }
    }
}

/// The share of these trials that are right, weighed as in a `Score`. `None` if none counts.
pub fn accuracy(trials: impl Iterator<Item = Trial>) -> Option<f64> {
    let mut tally = Tally::default();
    for trial in trials.filter(|trial| trial.is_fair && trial.guess.is_some()) {
        tally.add(trial.group, trial.guess == Some(trial.label));
    }
    let sums = tally.summed(HEAVIEST_GROUP * tally.median_size());
    (sums.groups > 0).then_some(sums.accuracy)
}

/// For each group, how many of its photos were right, and how many were tested.
#[derive(Clone, Default)]
struct Tally(BTreeMap<usize, (usize, usize)>);

struct Sums {
    photos: usize,
    groups: usize,
    weight: f64,
    accuracy: f64,
    /// How many independent photos the groups are worth (Kish): fewer if their weights differ.
    independent: f64,
}

impl Tally {
    fn add(&mut self, group: usize, is_right: bool) {
        let (right, size) = self.0.entry(group).or_default();
        (*right, *size) = (*right + usize::from(is_right), *size + 1);
    }

    fn median_size(&self) -> usize {
        let mut sizes = Vec::from_iter(self.0.values().map(|&(_, size)| size));
        sizes.sort_unstable();
        sizes.get(sizes.len() / 2).copied().unwrap_or(1)
    }

    fn summed(&self, heaviest: usize) -> Sums {
        let (mut photos, mut weight, mut squares, mut all_right) = (0, 0.0, 0.0, 0.0);
        for &(right, size) in self.0.values() {
            let own = size.min(heaviest) as f64;
            photos += size;
            weight += own;
            squares += own * own;
            all_right += own * right as f64 / size as f64;
        }
        let (accuracy, independent) = (all_right / weight, weight * weight / squares);
        Sums { photos, groups: self.0.len(), weight, accuracy, independent }
    }
}
