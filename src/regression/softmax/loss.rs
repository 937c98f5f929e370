//! The softmax, and the log loss's derivative.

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

/// ∂loss/∂logits = u·(p − y), where y is 1 at each example's label.
pub fn residuals(logits: Array2<f32>, labels: &[usize], importance: &Array1<f32>) -> Array2<f32> {
    let mut errors = softmax(logits);
    for (example, &label) in labels.iter().enumerate() {
        errors[[label, example]] -= 1.0;
    }
    errors * importance
}
