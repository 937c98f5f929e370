//! How alike the photos of a sample are, which needs no labels.

use ndarray::{Array1, Array2, ArrayView1, Axis, concatenate, s};

use super::clusters::{Membership, cluster_directions};
use super::questions::{Standing, most_useful};
use crate::classifier::error::{ClassifierError, check_features};
use crate::classifier::familiarity::LEAST_SPREAD;
use crate::classifier::scaling::Scaling;
use crate::features::FeatureKind;
use crate::kernels::linear::gram;

/// Time and memory grow with the square of the photos, so give it a sample of a large pile.
pub struct PileMap {
    scaling: Scaling,
    /// The cosine similarity of each pair of photos, or 0 where that is negative.
    similarity: Array2<f32>,
    /// One row of length 1 for each cluster.
    directions: Array2<f32>,
}

impl PileMap {
    /// Each photo has its values of each kind, one kind after the other. The first `unlabelled`
    /// photos make the clusters.
    pub fn new(
        kinds: &[FeatureKind],
        photos: impl ExactSizeIterator<Item = Vec<f32>>,
        unlabelled: usize,
    ) -> Result<Self, ClassifierError> {
        if kinds.is_empty() {
            return Err(ClassifierError::WrongKinds);
        }
        if !(1..=photos.len()).contains(&unlabelled) {
            let (expected, found) = (unlabelled.max(1), photos.len());
            return Err(ClassifierError::WrongCount { expected, found });
        }
        let length = kinds.iter().map(|kind| kind.length()).sum();
        let mut rows = Array2::zeros((photos.len(), length));
        for (mut row, features) in rows.rows_mut().into_iter().zip(photos) {
            check_features(&features, length)?;
            row.assign(&ArrayView1::from(&features));
        }
        let scaling = usual_scaling(kinds, &rows);
        let rows = with_unit_rows(scaling.apply(rows));
        let similarity = gram(rows.view()).mapv_into(|cosine| cosine.max(0.0));
        let directions = cluster_directions(
            rows.slice(s![..unlabelled, ..]),
            similarity.slice(s![..unlabelled, ..unlabelled]),
        );
        Ok(Self { scaling, similarity, directions })
    }

    /// The cluster of any photo, on the map or not.
    pub fn cluster_of(&self, features: &[f32]) -> Result<Membership, ClassifierError> {
        check_features(features, self.directions.ncols())?;
        let row = ArrayView1::from(features).insert_axis(Axis(0)).to_owned();
        let row = with_unit_rows(self.scaling.apply(row));
        Ok(Membership::of(self.directions.dot(&row.row(0)).view()))
    }

    /// Up to `count` photos to ask about, in order, by their places on the map.
    pub fn questions(
        &self,
        standings: &[Standing],
        count: usize,
    ) -> Result<Vec<usize>, ClassifierError> {
        let (expected, found) = (self.similarity.nrows(), standings.len());
        if found != expected {
            return Err(ClassifierError::WrongCount { expected, found });
        }
        Ok(most_useful(self.similarity.view(), standings, count))
    }
}

/// Scales each part as training does, and gives it its usual gain.
fn usual_scaling(kinds: &[FeatureKind], rows: &Array2<f32>) -> Scaling {
    let mut end = 0;
    let parts = Vec::from_iter(kinds.iter().flat_map(|kind| kind.parts()).map(|part| {
        end += part.length;
        let scaling = Scaling::of(rows.slice(s![.., end - part.length..end]));
        [scaling.centre, scaling.divisor / part.gain]
    }));
    let [centre, divisor] = [0, 1].map(|which| -> Array1<f32> {
        let pieces = Vec::from_iter(parts.iter().map(|part| part[which].view()));
        concatenate(Axis(0), &pieces).expect("they have one axis")
    });
    Scaling { centre, divisor }
}

pub(super) fn with_unit_rows(mut rows: Array2<f32>) -> Array2<f32> {
    for mut row in rows.rows_mut() {
        let length = row.dot(&row).sqrt().max(LEAST_SPREAD);
        row /= length;
    }
    rows
}
