//! One part of the features, such as a network's statistics, for all the photos.

use ndarray::{Array1, Array2, ArrayView1, Axis, s};

use super::scaling::Scaling;
use super::subspace::main_directions;
use crate::features::{FeatureKind, Part, PartName};
use crate::kernels::linear::{Rounded, product};
use crate::regression::softmax::Block;

/// With more training photos than this, parts are reduced, which saves most of the time and memory.
const MOST_UNREDUCED: usize = 4_000;
const REDUCED_LENGTH: usize = 320;
/// The first so many rows show how to reduce a part. Later ones are reduced as many at a time.
const SAMPLE: usize = 1_500;

/// From a part's raw values to those that the regression sees.
struct Transform {
    scaling: Scaling,
    /// The directions that a reduced part keeps, one in each row.
    basis: Option<Array2<f32>>,
}

impl Transform {
    fn apply(&self, raw: Array2<f32>) -> Array2<f32> {
        let scaled = self.scaling.apply(raw);
        self.basis
            .as_ref()
            .map(|basis| Rounded::new(basis.t()).after(scaled.view()))
            .unwrap_or(scaled)
    }

    /// Undoes the reduction, as far as that can be done.
    fn widen(&self, rows: Array2<f32>) -> Array2<f32> {
        self.basis.as_ref().map(|basis| product(rows.view(), basis.view())).unwrap_or(rows)
    }
}

/// A part whose rows are still arriving: the training ones, then the held-out ones.
pub struct GrowingPart {
    kind: FeatureKind,
    pub part: Part,
    training: usize,
    is_reduced: bool,
    /// Rows wait here until there are a batch of them.
    raw: Array2<f32>,
    transform: Option<Transform>,
    rows: Array2<f32>,
}

impl GrowingPart {
    pub fn new(kind: FeatureKind, part: Part, training: usize) -> Self {
        // "Not sure" compares photos by a network's main values, so it needs all of those.
        let is_compared = part.name == PartName::Main && kind != FeatureKind::Pixels;
        let is_reduced = training > MOST_UNREDUCED && !is_compared;
        let with_room = |rows, length| {
            let mut array = Array2::zeros((0, length));
            array.reserve_rows(rows).expect("the photos are within the limit");
            array
        };
        let (raw, rows) = match is_reduced {
            true => (with_room(SAMPLE, part.length), with_room(training, REDUCED_LENGTH)),
            false => (with_room(training, part.length), with_room(0, part.length)),
        };
        Self { kind, part, training, is_reduced, raw, transform: None, rows }
    }

    pub fn push(&mut self, values: &[f32]) {
        self.raw.push_row(ArrayView1::from(values)).expect("it has the part's length");
        if self.is_reduced && self.raw.nrows() == SAMPLE {
            self.transform_batch();
        }
    }

    fn transform_batch(&mut self) {
        let raw = std::mem::replace(&mut self.raw, Array2::zeros((0, self.part.length)));
        let transform = self.transform.get_or_insert_with(|| {
            let sample = raw.slice(s![..self.training.min(raw.nrows()), ..]);
            let scaling = Scaling::of(sample);
            let reduce = || main_directions(&scaling.apply(sample.to_owned()), REDUCED_LENGTH);
            Transform { basis: self.is_reduced.then(reduce), scaling }
        });
        let rows = transform.apply(raw);
        if self.is_reduced {
            self.rows.append(Axis(0), rows.view()).expect("reduced rows have one length");
        } else {
            self.rows = rows;
        }
    }

    pub fn finish(mut self) -> ScaledPart {
        if !self.raw.is_empty() {
            self.transform_batch();
        }
        let Self { kind, part, training, transform, mut rows, .. } = self;
        let held_out = rows.slice(s![training.., ..]).to_owned();
        rows.slice_collapse(s![..training, ..]);
        let transform = transform.expect("there are training rows");
        ScaledPart { kind, part, transform, training: Block::new(rows), held_out }
    }
}

/// A part, scaled by its training rows.
pub struct ScaledPart {
    pub kind: FeatureKind,
    pub part: Part,
    transform: Transform,
    pub training: Block,
    pub held_out: Array2<f32>,
}

impl ScaledPart {
    /// These training rows as they were before scaling.
    pub fn unscaled(&self, rows: &[usize]) -> Array2<f32> {
        let Scaling { centre, divisor } = &self.transform.scaling;
        self.transform.widen(self.training.rows.select(Axis(0), rows)) * divisor + centre
    }

    /// Weights for raw features, and what to add to the bias, that do as `weights` do on the rows.
    pub fn for_raw_features(&self, weights: &Array2<f32>) -> (Array2<f32>, Array1<f32>) {
        let Scaling { centre, divisor } = &self.transform.scaling;
        let weights = self.transform.widen(weights.clone()) / divisor;
        let offsets = -weights.dot(centre);
        (weights, offsets)
    }
}
