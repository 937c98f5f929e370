//! The photos' features, and all that can be worked out before their labels are known.

use std::cell::OnceCell;

use ndarray::{Array1, Array2, ArrayView2, Axis, s};

use super::error::{ClassifierError, check_features};
use super::layout::Layout;
use super::likeness::{LEAST_SPREAD, centred, spread};
use super::scaling::Scaling;
use crate::kernels::linear::{FIXED_POINT_IS_FASTER, Packed, Rounded, gram, product};
use crate::regression::softmax::{Factors, Form};

/// The most photos, for training and held out together.
pub const MOST_PHOTOS: usize = 50_000;
/// Up to this many photos, the likeness of every pair is kept from one training to the next.
const MOST_PAIRED: usize = 1_500;

/// Takes features one photo at a time, so that they are never in memory twice.
pub struct ExamplesBuilder {
    layout: Layout,
    training: usize,
    expected: usize,
    rows: Array2<f32>,
    spreads: Vec<f32>,
}

impl ExamplesBuilder {
    /// Makes room for `training` photos to learn from, followed by `held_out` photos to be tested on.
    pub fn new(
        layout: impl Into<Layout>,
        training: usize,
        held_out: usize,
    ) -> Result<Self, ClassifierError> {
        let expected = training.saturating_add(held_out);
        if expected > MOST_PHOTOS {
            return Err(ClassifierError::TooManyPhotos { limit: MOST_PHOTOS, found: expected });
        }
        let layout = layout.into().fitting(expected);
        let rows = Array2::zeros((expected, layout.stored_length()));
        Ok(Self { layout, training, expected, rows, spreads: Vec::new() })
    }

    /// Adds the next photo.
    pub fn push(&mut self, features: &[f32]) -> Result<(), ClassifierError> {
        check_features(features, self.layout.raw_length())?;
        let given = self.spreads.len();
        if given == self.expected {
            return Err(ClassifierError::WrongCount { expected: self.expected, found: given + 1 });
        }
        self.rows.row_mut(given).assign(&self.layout.pool(features));
        self.spreads.push(spread(&features[..self.layout.main]));
        Ok(())
    }

    /// Sorts and scales the photos.
    pub fn finish(self) -> Result<Examples, ClassifierError> {
        let Self { layout, training, expected, mut rows, spreads } = self;
        if spreads.len() != expected {
            return Err(ClassifierError::WrongCount { expected, found: spreads.len() });
        }
        if training < 2 {
            return Err(ClassifierError::TooFewClasses { found: training });
        }
        let photos = sort_rows(&mut rows, training);
        let parts = [0..layout.stored_main(), layout.stored_main()..layout.stored_length()];
        let scaling = Scaling::of(rows.slice(s![..training, ..]), parts);
        rows -= &scaling.centre;
        rows /= &scaling.divisor;
        let spreads = photos.iter().map(|&photo| spreads[photo]).collect();
        let (grams, rounded, pairs) = Default::default();
        Ok(Examples { layout, training, photos, rows, scaling, spreads, grams, rounded, pairs })
    }
}

/// Photos ready to [`train`](Self::train) on. Keep them while only labels change.
///
/// Rows are sorted by their features, so nothing depends on the order in which photos came.
pub struct Examples {
    pub(super) layout: Layout,
    /// How many rows are for training. The held-out rows follow them.
    pub(super) training: usize,
    /// The caller's number for the photo in each row.
    pub(super) photos: Vec<usize>,
    pub(super) rows: Array2<f32>,
    pub(super) scaling: Scaling,
    spreads: Vec<f32>,
    /// The Gram matrices of the main and the texture values.
    grams: OnceCell<(Array2<f32>, Option<Array2<f32>>)>,
    /// The training rows and their transpose, where there are more photos than values.
    rounded: OnceCell<[Rounded; 2]>,
    pairs: OnceCell<Array2<f32>>,
}

impl Examples {
    /// The training photos for the regression, their texture scaled to `texture` times the rest.
    pub(super) fn form(&self, texture: f32) -> Form<'_> {
        let rows = self.rows.slice(s![..self.training, ..]);
        let split = self.layout.stored_main();
        let main_gain = 1.0 / texture.hypot(1.0);
        let texture_gain = texture * main_gain;
        let mut gains = Array1::from_elem(rows.ncols(), texture_gain);
        gains.slice_mut(s![..split]).fill(main_gain);
        if rows.nrows() > rows.ncols() {
            let round = || self.rounded.get_or_init(|| [rows, rows.t()].map(Rounded::new));
            return Form {
                rows,
                gains,
                factors: Factors::Direct(FIXED_POINT_IS_FASTER.then(round)),
            };
        }
        let (main, texture) = self.grams.get_or_init(|| {
            let (main, texture) = rows.split_at(Axis(1), split);
            (gram(main), (!texture.is_empty()).then(|| gram(texture)))
        });
        let mut combined = main * main_gain.powi(2);
        if let Some(texture) = texture {
            combined.scaled_add(texture_gain.powi(2), texture);
        }
        Form { rows, gains, factors: Factors::Gram(Packed::new(combined.view())) }
    }

    /// The profiles of these rows, as stored.
    pub(super) fn profiles(&self, rows: &[usize]) -> Array2<f32> {
        let main = s![..self.layout.stored_main()];
        let Scaling { centre, divisor } = &self.scaling;
        let mut profiles = Array2::zeros((rows.len(), self.layout.stored_main()));
        for (mut profile, &row) in profiles.rows_mut().into_iter().zip(rows) {
            let raw = &self.rows.row(row).slice(main) * &divisor.slice(main) + centre.slice(main);
            let centred = centred(raw.view());
            let length = centred.dot(&centred).sqrt();
            // Undoing the scaling leaves rounding errors, which must not pass for a pattern.
            if !self.is_blank(row) && length > LEAST_SPREAD {
                profile.assign(&(centred / length));
            }
        }
        profiles
    }

    pub(super) fn is_blank(&self, row: usize) -> bool {
        self.spreads[row] <= LEAST_SPREAD
    }

    /// The likeness of each of `rows` to each of `others`.
    pub(super) fn likeness(&self, rows: &[usize], others: &[usize]) -> Array2<f32> {
        if self.photos.len() > MOST_PAIRED {
            return product(self.profiles(rows).view(), self.profiles(others).t());
        }
        let all = || gram(self.profiles(&Vec::from_iter(0..self.photos.len())).view());
        let pairs = self.pairs.get_or_init(all);
        Array2::from_shape_fn((rows.len(), others.len()), |(i, j)| pairs[[rows[i], others[j]]])
    }

    /// The share of a row's spread that pooling kept. Times it, a likeness is that of raw features.
    pub(super) fn kept_spread(&self, row: usize) -> f32 {
        if self.layout.stored_main() == self.layout.main {
            return 1.0;
        }
        let stored = &self.rows.row(row) * &self.scaling.divisor + &self.scaling.centre;
        spread(&stored.to_vec()) / self.spreads[row]
    }

    pub(super) fn held_out_rows(&self) -> ArrayView2<'_, f32> {
        self.rows.slice(s![self.training.., ..])
    }
}

/// Sorts the first `count` rows in place. Returns where each row came from.
fn sort_rows(rows: &mut Array2<f32>, count: usize) -> Vec<usize> {
    let mut order = Vec::from_iter(0..rows.nrows());
    let bits = |row: usize| rows.row(row).into_iter().map(|value| value.to_bits().swap_bytes());
    // By the lowest bits first, which are as good as random, so folds and samples are too.
    order[..count].sort_by(|&a, &b| bits(a).cmp(bits(b)));
    let mut placed = vec![false; count];
    for first in 0..count {
        if placed[first] {
            continue;
        }
        let displaced = rows.row(first).to_owned();
        let mut row = first;
        while order[row] != first {
            let next = rows.row(order[row]).to_owned();
            rows.row_mut(row).assign(&next);
            placed[row] = true;
            row = order[row];
        }
        rows.row_mut(row).assign(&displaced);
        placed[row] = true;
    }
    order
}
