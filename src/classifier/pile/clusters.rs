//! Clusters of similar photos, by spherical k-means from the most typical photos.

use ndarray::{Array2, ArrayView1, ArrayView2, Axis};
use serde::Serialize;

use super::map::with_unit_rows;
use super::questions::{Standing, most_useful};
use crate::classifier::model::best_class;
use crate::kernels::linear::product;

/// There are more clusters than there are likely to be classes: two clusters can be given one name,
/// but a mixed cluster cannot be named.
const MOST_CLUSTERS: usize = 16;
const STEPS: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Membership {
    pub cluster: usize,
    /// The cosine similarity to the cluster's centre.
    pub similarity: f32,
}

impl Membership {
    pub(super) fn of(similarities: ArrayView1<f32>) -> Self {
        let cluster = best_class(similarities);
        Self { cluster, similarity: similarities[cluster] }
    }
}

/// `rows` have length 1, and so do the directions.
pub(super) fn cluster_directions(
    rows: ArrayView2<f32>,
    similarity: ArrayView2<f32>,
) -> Array2<f32> {
    let count = (rows.nrows() / 3).isqrt().clamp(1, MOST_CLUSTERS);
    let typical = most_useful(similarity, &vec![Standing::Strange; rows.nrows()], count);
    let mut directions = rows.select(Axis(0), &typical);
    for _ in 0..STEPS {
        let similarities = product(rows, directions.t());
        directions.fill(0.0);
        for (row, alike) in rows.rows().into_iter().zip(similarities.rows()) {
            directions.row_mut(best_class(alike)).scaled_add(1.0, &row);
        }
        directions = with_unit_rows(directions);
    }
    directions
}
