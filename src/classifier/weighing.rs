//! Chooses how much each part of the features counts in this project.
//!
//! Hand signs are told apart by where things are, flowers by what they are, and steel by its
//! texture. The gains are those under which the labels are likeliest for a Gaussian linear model
//! (the marginal likelihood, or evidence). With few photos that is much steadier than trying gains
//! in cross-validation.

use ndarray::{Array1, Array2, Axis};

use super::labels::Labels;
use super::parts::ScaledPart;
use crate::kernels::linear::product;
use crate::regression::cholesky::inverse;

/// The cost grows with the cube of the photos, and more would hardly change so few numbers.
const MOST_PHOTOS: usize = 256;
const MOST_CLASSES: usize = 24;
const STEPS: usize = 8;
/// The variance that no feature explains, where all the parts together have a variance of 1.
const NOISE: f32 = 0.1;
/// The usual gains weigh as much as this many degrees of freedom of evidence.
const PRIOR: f32 = 1.0;

/// A gain for each part. Their squares add up to 1.
pub fn gains(parts: &[ScaledPart], labels: &Labels) -> Vec<f32> {
    let usual = shares(parts.iter().map(|scaled| scaled.part.gain.powi(2)));
    let mut variances = usual.clone();
    if parts.len() > 1 {
        let (rows, targets) = sample(labels);
        let grams = Vec::from_iter(parts.iter().map(|scaled| scaled.training.gram_of(&rows)));
        for _ in 0..STEPS {
            variances = improved(&variances, &usual, &grams, &targets);
        }
    }
    variances.sqrt().to_vec()
}

/// One row from each of some groups, since copies are no new evidence, with centred one-hot labels.
fn sample(labels: &Labels) -> (Vec<usize>, Array2<f32>) {
    let classes = labels.classes().min(MOST_CLASSES);
    let of_each =
        labels.groups[..classes].iter().map(|groups| groups.iter().take(MOST_PHOTOS / classes));
    let rows = Vec::from_iter(of_each.flatten().map(|group| group[0]));
    let one_hot = |(place, class): (usize, usize)| f32::from(labels.training[rows[place]] == class);
    let targets = Array2::from_shape_fn((rows.len(), classes), one_hot);
    let means = targets.sum_axis(Axis(0)) / rows.len() as f32;
    (rows, targets - means)
}

/// MacKay's fixed-point step: a part grows if it explains more than its degrees of freedom would
/// by chance.
fn improved(
    variances: &Array1<f32>,
    usual: &Array1<f32>,
    grams: &[Array2<f32>],
    targets: &Array2<f32>,
) -> Array1<f32> {
    let (photos, free_targets) = (targets.nrows(), targets.ncols() as f32 - 1.0);
    // The 1 in every entry is the bias's share.
    let mut covariance = Array2::<f32>::eye(photos) * NOISE + 1.0;
    grams.iter().zip(variances).for_each(|(gram, &variance)| covariance.scaled_add(variance, gram));
    let precision = inverse(&covariance);
    let solved = product(precision.view(), targets.view());
    let scale = (&solved * targets).sum() / (free_targets * (photos - 1) as f32);
    shares(grams.iter().zip(variances).zip(usual).map(|((gram, &variance), &usual)| {
        let explained = variance * (product(gram.view(), solved.view()) * &solved).sum() / scale;
        let freedom = variance * free_targets * precision.flatten().dot(&gram.flatten());
        (variance * explained + PRIOR * usual) / (freedom + PRIOR)
    }))
}

fn shares(values: impl Iterator<Item = f32>) -> Array1<f32> {
    let values = Array1::from_iter(values);
    &values / values.sum()
}
