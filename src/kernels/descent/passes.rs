//! The two passes over the examples: one scores them, and the other adds them up by weight.

use super::dot;
use super::fixed_point::{Precision, Scorer, WeightedSum};
use super::recycled::Matrix;
use crate::dataset::{Examples, Values};

/// Xᵀ, which turns w into wᵀx for every example.
#[derive(Debug)]
pub struct Scores(pub Examples);

/// X, which turns a weight for every example into Σ weight·x.
#[derive(Debug)]
pub struct Sums(pub Examples);

impl Matrix for Scores {
    fn shape(&self) -> [usize; 2] {
        [self.0.count(), self.0.width()]
    }

    fn multiply_onto(&self, w: &mut [f64], tolerance: f64, out: &mut [f64]) {
        let [count, width] = self.shape();
        let (w, out) = (&mut w[..width], &mut out[..count]);
        match self.0.values() {
            Values::Pixels(pixels) => {
                let Precision { limbs, unit } = Precision::round(w, tolerance);
                [score::<1>, score::<2>, score::<3>][limbs - 1](pixels, w, unit, out);
            }
            Values::Features(features) => {
                out.iter_mut().zip(features.chunks(width)).for_each(|(z, row)| *z += dot(row, w));
            }
        }
    }
}

impl Matrix for Sums {
    fn shape(&self) -> [usize; 2] {
        [self.0.width(), self.0.count()]
    }

    fn multiply_onto(&self, weights: &mut [f64], tolerance: f64, out: &mut [f64]) {
        let [width, count] = self.shape();
        let (weights, out) = (&mut weights[..count], &mut out[..width]);
        match self.0.values() {
            Values::Pixels(pixels) => {
                let Precision { limbs, unit } = Precision::round(weights, tolerance);
                [add_up::<1>, add_up::<2>, add_up::<3>][limbs - 1](pixels, weights, unit, out);
            }
            Values::Features(features) => {
                for (row, weight) in features.chunks(width).zip(&*weights) {
                    out.iter_mut().zip(row).for_each(|(sum, &x)| *sum += weight * f64::from(x));
                }
            }
        }
    }
}

fn score<const LIMBS: usize>(pixels: &[u8], w: &[f64], unit: f64, out: &mut [f64]) {
    let (scorer, width) = (Scorer::<LIMBS>::new(w, unit), w.len());
    for photos in far_apart(out.len()) {
        let scores = scorer.score(rows(pixels, width, photos));
        for (photo, score) in photos.into_iter().zip(scores) {
            if let Some(photo) = photo {
                out[photo] += score;
            }
        }
    }
}

fn add_up<const LIMBS: usize>(pixels: &[u8], weights: &[f64], unit: f64, out: &mut [f64]) {
    let width = out.len();
    let mut sum = WeightedSum::<LIMBS>::new(width, unit);
    for photos in far_apart(weights.len()) {
        let weights = photos.map(|photo| photo.map_or(0.0, |photo| weights[photo]));
        sum.add(rows(pixels, width, photos), weights);
    }
    sum.finish_onto(out);
}

/// Takes the next photo from each of several long runs. Wasm has no prefetch, and the processor's
/// own keeps up only with long runs: it reads neighbouring photos half as fast.
fn far_apart<const RUNS: usize>(count: usize) -> impl Iterator<Item = [Option<usize>; RUNS]> {
    let length = count.div_ceil(RUNS);
    (0..length)
        .map(move |at| std::array::from_fn(|run| Some(run * length + at).filter(|&it| it < count)))
}

/// The first photo stands in for a missing one, so that loops have a fixed shape.
fn rows<const RUNS: usize>(
    pixels: &[u8],
    width: usize,
    photos: [Option<usize>; RUNS],
) -> [&[u8]; RUNS] {
    photos.map(|photo| &pixels[photo.unwrap_or(0) * width..][..width])
}

/// wᵀx + b for every example.
pub fn scores(examples: &Examples, w: &[f64], b: f64) -> Vec<f64> {
    let mut z = vec![b; examples.count()];
    Scores(examples.clone()).multiply_onto(&mut w.to_vec(), 0.0, &mut z);
    z
}

/// Σ weight·x over the examples.
pub fn weighted_sum(examples: &Examples, weights: &[f64]) -> Vec<f64> {
    let mut sum = vec![0.0; examples.width()];
    Sums(examples.clone()).multiply_onto(&mut weights.to_vec(), 0.0, &mut sum);
    sum
}
