//! Deals the training photos into folds for cross-validation.

use std::cmp::Reverse;

use super::examples::Examples;
use super::labels::{Labels, in_groups};

/// Past this many photos, fewer folds judge as well in less time.
const MOST_IN_FIVE_FOLDS: usize = 10_000;

pub struct Folds {
    pub count: usize,
    /// The fold of each training row. A row in none is never tested, and always trained on.
    pub of_row: Vec<Option<usize>>,
}

impl Folds {
    /// A near-duplicate group is never split, and each class is spread as evenly as that allows.
    pub fn new(examples: &Examples, labels: &Labels) -> Self {
        let count = if examples.training > MOST_IN_FIVE_FOLDS { 3 } else { 5 };
        let mut groups = in_groups(examples, &Vec::from_iter(0..examples.training));
        groups.sort_by_key(|group| Reverse(group.len()));
        let mut of_row = vec![None; examples.training];
        let mut dealt = vec![vec![0; labels.classes()]; count];
        for group in &groups {
            let crowding = |fold: usize| -> usize {
                group.iter().map(|&row| dealt[fold][labels.training[row]]).sum()
            };
            // Every class fills the first folds first. A model that lacked more of one class than
            // of the others would lean away from just the photos that it is tested on.
            let fold = (0..count).min_by_key(|&fold| crowding(fold)).unwrap_or(0);
            for &row in group {
                dealt[fold][labels.training[row]] += 1;
                of_row[row] = Some(fold);
            }
        }
        let count = of_row.iter().flatten().max().map_or(count, |last| last + 1);
        // Without the one fold that holds all of a class, the model would not know the class.
        let is_confined = |class: usize| dealt.iter().filter(|sizes| sizes[class] > 0).count() == 1;
        for group in &groups {
            if group.iter().any(|&row| is_confined(labels.training[row])) {
                group.iter().for_each(|&row| of_row[row] = None);
            }
        }
        Self { count, of_row }
    }

    /// The rows of each fold, and then those in none.
    pub fn rows(&self) -> Vec<Vec<usize>> {
        let mut rows = vec![Vec::new(); self.count + 1];
        for (row, fold) in self.of_row.iter().enumerate() {
            rows[fold.unwrap_or(self.count)].push(row);
        }
        rows
    }

    pub fn is_tested(&self, row: usize) -> bool {
        self.of_row[row].is_some()
    }
}
