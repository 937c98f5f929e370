//! Whether a photo is like the training photos at all.
//!
//! The measure is the cosine similarity of the photos' centred main features. Unlike a distance
//! between scaled features, it does not depend on what else is in the project.

use ndarray::{Array1, Array2, ArrayView1, Axis};
use serde::{Deserialize, Serialize};

use super::candidate::Candidate;
use super::labels::Labels;
use super::parts::ScaledPart;
use crate::features::{Blank, FeatureKind, PartName};
use crate::kernels::linear::gram;

/// A photo is unfamiliar below this share of the similarity that is usual among training photos.
pub const LEAST_SIMILARITY: f32 = 0.73;
/// Features with no spread at all are similar to nothing.
pub const LEAST_SPREAD: f32 = 1e-6;
const NEIGHBOURS: usize = 3;
const MOST_REFERENCES: usize = 1_024;
/// The usual similarity is this quantile, which a few strays among the photos hardly move.
const LOW_QUANTILE: f32 = 0.2;
/// The usual similarity stays in this range. Frames of one sitting are more alike than the next
/// sitting's will be.
const USUAL_RANGE: (f32, f32) = (0.1, 0.7);
/// The most that is taken for usual in a class of one group, which has nothing to compare it with.
const USUAL_IF_ALONE: f32 = 0.6;
/// A larger group is a scene that the user meant to teach, however unlike the rest it is.
const LARGEST_STRAY: usize = 4;
/// A photo is blank only with less than this share of the plainest training photo's detail.
const SHARE_OF_PLAINEST: f32 = 0.9;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Familiarity {
    /// The network whose features are compared.
    pub kind: FeatureKind,
    /// The directions of some training photos, each divided by its class's usual similarity.
    #[serde(skip)]
    pub references: Array2<f32>,
    /// Blank frames and noise have less detail than this.
    pub least_detail: f32,
}

impl Familiarity {
    /// `None` on raw pixels, where similarity says little and references would be the photos.
    pub(super) fn of(candidate: &Candidate) -> Option<Self> {
        let part =
            |kind, name| candidate.parts.iter().find(|it| (it.kind, it.part.name) == (kind, name));
        // Later kinds are the stronger networks.
        let (kind, blank) =
            candidate.kinds.iter().rev().find_map(|&kind| Some((kind, kind.blank()?)))?;
        let rows = spread_out(candidate.labels);
        let mut directions = part(kind, PartName::Main)?.unscaled(&rows);
        for mut row in directions.rows_mut() {
            let unit = direction(row.view());
            row.assign(&unit);
        }
        let (kept, usual) = references(candidate, &rows, &gram(directions.view()));
        let references = directions.select(Axis(0), &kept) / usual.insert_axis(Axis(1));
        let kept = Vec::from_iter(kept.iter().map(|&place| rows[place]));
        let plainest = least_detail(part(kind, PartName::Statistics)?, &kept, blank);
        Some(Self { kind, references, least_detail: blank.below.min(SHARE_OF_PLAINEST * plainest) })
    }

    pub fn neighbours(&self) -> usize {
        NEIGHBOURS.min(self.references.nrows())
    }

    /// `features` are those of [`Self::kind`].
    pub fn recognises(&self, features: &[f32]) -> bool {
        let main = direction(features[..self.kind.main_length()].into());
        let similarity = mean_of_highest(self.references.dot(&main).to_vec(), self.neighbours());
        let detail = ArrayView1::from(&features[self.kind.detail()]).mean().unwrap_or(0.0);
        similarity >= LEAST_SIMILARITY && detail >= self.least_detail
    }
}

/// Takes turns among the classes, and within a class among its groups.
fn spread_out(labels: &Labels) -> Vec<usize> {
    let mut turns = Vec::new();
    for groups in &labels.groups {
        let mut class = Vec::from_iter(groups.iter().flat_map(|group| group.iter().enumerate()));
        class.sort_unstable();
        turns.extend(class.into_iter().map(|(_, &row)| row).enumerate());
    }
    turns.sort_unstable();
    turns.into_iter().take(MOST_REFERENCES).map(|(_, row)| row).collect()
}

/// The places in `rows` that are no strays, and the usual similarity of each one's class.
fn references(
    candidate: &Candidate,
    rows: &[usize],
    pairs: &Array2<f32>,
) -> (Vec<usize>, Array1<f32>) {
    let Candidate { examples, labels, .. } = candidate;
    let class_of = |place: usize| labels.training[rows[place]];
    let group_of = |place: usize| examples.group[rows[place]];
    let is_alone = |place: usize| labels.groups[class_of(place)].len() == 1;
    // Each photo is scored as if it were new, so without its own copies.
    let scores = Vec::from_iter((0..rows.len()).map(|place| {
        let others =
            (0..rows.len()).filter(|&other| is_alone(place) || group_of(other) != group_of(place));
        let score =
            mean_of_highest(others.map(|other| pairs[[place, other]]).collect(), NEIGHBOURS);
        if is_alone(place) { score.min(USUAL_IF_ALONE) } else { score }
    }));
    let overall = quantile(scores.clone(), LOW_QUANTILE);
    // A varied class beside a uniform one keeps a standard of its own.
    let usual = Vec::from_iter((0..labels.classes()).map(|class| {
        let own =
            (0..rows.len()).filter(|&place| class_of(place) == class).map(|place| scores[place]);
        quantile(own.collect(), 0.5).min(overall).clamp(USUAL_RANGE.0, USUAL_RANGE.1)
    }));
    let is_stray = |place: usize| {
        let class = class_of(place);
        let copies = (0..rows.len()).filter(|&other| group_of(other) == group_of(place));
        scores[place] < LEAST_SIMILARITY * usual[class]
            && usual[class] > USUAL_RANGE.0
            && copies.count() <= LARGEST_STRAY
    };
    let kept = Vec::from_iter((0..rows.len()).filter(|&place| !is_stray(place)));
    let usual = kept.iter().map(|&place| usual[class_of(place)]).collect();
    (kept, usual)
}

fn least_detail(statistics: &ScaledPart, rows: &[usize], blank: Blank) -> f32 {
    let values = statistics.unscaled(rows);
    let (_, deviations) = values.view().split_at(Axis(1), values.ncols() - blank.deviations);
    deviations.rows().into_iter().filter_map(|row| row.mean()).fold(f32::MAX, f32::min)
}

/// The values with mean 0 and length 1.
pub(super) fn direction(values: ArrayView1<f32>) -> Array1<f32> {
    let centred = &values - values.mean().unwrap_or(0.0);
    let spread = centred.dot(&centred).sqrt().max(LEAST_SPREAD);
    centred / spread
}

/// The mean of the `count` highest values, or of all if there are fewer.
fn mean_of_highest(mut values: Vec<f32>, count: usize) -> f32 {
    if count < values.len() {
        values.select_nth_unstable_by(count, |a, b| b.total_cmp(a));
        values.truncate(count);
    }
    values.iter().sum::<f32>() / values.len().max(1) as f32
}

/// The value that this share of the others lie below. There must be at least one.
pub(super) fn quantile(mut values: Vec<f32>, share: f32) -> f32 {
    let rank = (share * (values.len() - 1) as f32).round() as usize;
    *values.select_nth_unstable_by(rank, f32::total_cmp).1
}
