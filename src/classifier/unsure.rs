//! "Not sure": a photo less like the training photos than nearly all of those are like each other.

use ndarray::Array2;

use super::examples::Examples;
use super::labels::Labels;
use super::likeness::{mean_of_highest, thinned};

const NEIGHBOURS: usize = 3;
/// The share of new photos of the taught classes that may be refused.
const REFUSED: f32 = 0.04;
/// The references hold at most this many values (5 MiB: 1,024 photos of `fast`), or one a class.
const MOST_REFERENCE_VALUES: usize = 1_024 * 1_280;
/// The most photos that the threshold is measured on.
const MOST_PROBES: usize = 1_000;
/// Stands in for how alike a class's shots are, where it has only one.
const LONE_SHOT_LIKENESS: f32 = 0.5;

pub struct Rule {
    pub references: Array2<f32>,
    pub neighbours: usize,
    pub threshold: f32,
}

pub fn rule(examples: &Examples, labels: &Labels) -> Rule {
    let layout = examples.layout;
    let rows = reference_rows(labels, (MOST_REFERENCE_VALUES / layout.main).max(labels.classes()));
    let neighbours = NEIGHBOURS.min(rows.len());
    let references = layout.unpool(examples.profiles(&rows));
    Rule { references, neighbours, threshold: threshold(examples, labels, &rows, neighbours) }
}

/// Takes turns among the classes, and within a class among its shots.
fn reference_rows(labels: &Labels, most: usize) -> Vec<usize> {
    let mut turns = Vec::new();
    for shots in &labels.shots {
        let mut class = Vec::from_iter(shots.iter().flat_map(|shot| shot.iter().enumerate()));
        class.sort_unstable();
        turns.extend(class.into_iter().map(|(_, &row)| row).enumerate());
    }
    turns.sort_unstable();
    turns.into_iter().take(most).map(|(_, row)| row).collect()
}

/// Scores training photos as if they were new, without their own shot, and cuts at a low rank.
fn threshold(examples: &Examples, labels: &Labels, references: &[usize], neighbours: usize) -> f32 {
    let mut shot_of = vec![0; examples.training];
    for shot in labels.shots.iter().flatten() {
        shot.iter().for_each(|&row| shot_of[row] = shot[0]);
    }
    let probes = thinned(&Vec::from_iter(0..examples.training), MOST_PROBES);
    let likeness = examples.likeness(&probes, references);
    let score = |(place, &row): (usize, &usize)| {
        let others = |own_shot: bool| {
            let pairs = likeness.row(place).into_iter().zip(references);
            let kept = pairs.filter(|&(_, &other)| own_shot || shot_of[other] != shot_of[row]);
            let values = kept.map(|(&likeness, _)| likeness).collect();
            mean_of_highest(values, neighbours) * examples.kept_spread(row)
        };
        let lone = labels.shots[labels.training[row]].len() == 1;
        // The margin keeps rounding from refusing the very photos that were taught.
        if lone { LONE_SHOT_LIKENESS.min(others(true)) - 1e-3 } else { others(false) - 1e-3 }
    };
    let mut scores = Vec::from_iter(probes.iter().enumerate().map(score));
    scores.sort_unstable_by(f32::total_cmp);
    // A new photo falls below the kth lowest of n with probability k / (n + 1).
    let rank = (REFUSED * (scores.len() + 1) as f32) as usize;
    scores[rank.saturating_sub(1)]
}
