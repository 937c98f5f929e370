//! The softmax, and the derivative of the cost's terms in the logits.

use ndarray::{Array1, Array2, Axis, Zip};
use wide::f32x4;

/// e⁻⁴⁰ is as good as zero, and anything much smaller makes subnormal floats, which are slow.
const LOWEST_LOGIT: f32 = -40.0;

/// Turns each column of logits into probabilities.
pub fn softmax(logits: Array2<f32>) -> Array2<f32> {
    let mut values =
        if logits.is_standard_layout() { logits } else { logits.as_standard_layout().into_owned() };
    let mut highest = Array1::from_elem(values.ncols(), f32::MIN);
    for class in values.rows() {
        Zip::from(&mut highest)
            .and(class)
            .for_each(|top, &z| *top = if z > *top { z } else { *top });
    }
    values -= &highest;
    let (fours, rest) = values.as_slice_mut().expect("it has no gaps").as_chunks_mut::<4>();
    for four in fours {
        *four = f32x4::from(*four).fast_max(f32x4::splat(LOWEST_LOGIT)).exp().to_array();
    }
    for z in rest {
        *z = z.max(LOWEST_LOGIT).exp();
    }
    let totals = values.sum_axis(Axis(0));
    values / totals
}

/// The log loss and the whitening penalty.
pub struct Loss<'a> {
    pub labels: &'a [usize],
    pub classes: usize,
    /// Each example's weight u. Zero leaves it out, as cross-validation does. Every class needs an
    /// example of some weight.
    pub sample_weights: Array1<f32>,
    /// μ.
    pub whitening: f32,
}

impl Loss<'_> {
    /// ∂J/∂z = u·(p − y + μ·(z − the class's mean z)), where y is 1 at each example's label.
    pub(super) fn residuals(&self, logits: Array2<f32>) -> Array2<f32> {
        let weights = self.sample_weights.as_slice().expect("it has no gaps");
        let totals = self.class_sums(weights.iter().copied());
        let mut residuals = softmax(logits.clone());
        for (class, (z, mut out)) in logits.outer_iter().zip(residuals.outer_iter_mut()).enumerate()
        {
            let mut means = self.class_sums(z.iter().zip(weights).map(|(z, u)| z * u));
            means.iter_mut().zip(&totals).for_each(|(sum, total)| *sum /= total);
            Zip::from(&mut out).and(z).and(self.labels).and(weights).for_each(|p, z, &label, u| {
                *p = u * (*p - f32::from(label == class) + self.whitening * (z - means[label]));
            });
        }
        residuals
    }

    fn class_sums(&self, values: impl Iterator<Item = f32>) -> Vec<f32> {
        let mut sums = vec![0.0; self.classes];
        values.zip(self.labels).for_each(|(value, &label)| sums[label] += value);
        sums
    }
}
