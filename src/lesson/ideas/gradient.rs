//! Where the gradient comes from: the chain rule for one photo, and then for all of them at once.

use serde::Serialize;

use super::neuron::photo_bytes;
use crate::dataset::Examples;
use crate::dataset::error::{all_finite, same_size};
use crate::kernels::descent::{scores, weighted_sum};
use crate::regression::error::in_range;
use crate::regression::{RegressionError, loss, sigmoid};

/// A derivative put to the test: add a little to one weight, and see what the cost does.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Nudge {
    pub step: f64,
    /// The cost before the nudge, and after it.
    pub before: f64,
    pub after: f64,
    pub change: f64,
    /// The change that the derivative foretells.
    pub predicted: f64,
    /// The change divided by the step. It nears the derivative as the step shrinks.
    pub slope: f64,
}

impl Nudge {
    /// Runs the cost twice: as it is, and with `step` added to one weight.
    fn measure(cost_with: impl Fn(f64) -> f64, step: f64, derivative: f64) -> Self {
        let (before, after) = (cost_with(0.0), cost_with(step));
        let change = after - before;
        Self { step, before, after, change, predicted: derivative * step, slope: change / step }
    }
}

/// One photo's computation graph, seen from one weight. As in the course, `dq` is ∂L/∂q.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Graph {
    /// The chosen weight, and the value of the photo that it multiplies.
    pub w: f64,
    pub x: f64,
    /// What all the other weights add to z.
    pub others: f64,
    pub b: f64,
    pub y: f64,
    pub z: f64,
    pub a: f64,
    pub loss: f64,
    pub da: f64,
    /// ∂a/∂z
    pub sigmoid_slope: f64,
    pub dz: f64,
    pub dw: f64,
    pub db: f64,
    pub nudge: Nudge,
}

fn check(photos: &Examples, w: &[f64], b: f64, place: usize) -> Result<(), RegressionError> {
    same_size("Weights, one for each value", photos.width(), w.len())?;
    all_finite("w and b", w.iter().copied().chain([b]))?;
    in_range("The weight's index", place, 0, w.len() - 1).map(drop)
}

impl Graph {
    pub fn new(
        photos: &Examples,
        photo: usize,
        (w, b): (&[f64], f64),
        place: usize,
        step: f64,
    ) -> Result<Self, RegressionError> {
        photo_bytes(photos, photo)?;
        check(photos, w, b, place)?;
        let others = (0..w.len()).filter(|&other| other != place);
        let others = others.map(|other| w[other] * photos.value(photo, other)).sum();
        let (x, y) = (photos.value(photo, place), photos.targets()[photo]);
        Ok(Self::chain_rule(w[place], x, others, b, y, step))
    }

    /// Forward to the loss, then backward, multiplying the slope of each step by the one after it.
    fn chain_rule(w: f64, x: f64, others: f64, b: f64, y: f64, step: f64) -> Self {
        let z = w * x + others + b;
        let a = sigmoid(z);

        // σ(−z) is 1 − a, without the digits that subtracting would lose.
        let da = if y == 1.0 { -1.0 / a } else { 1.0 / sigmoid(-z) };
        let sigmoid_slope = a * sigmoid(-z);
        // da · a(1 − a) comes to this, whichever y is.
        let dz = a - y;
        let (dw, db) = (x * dz, dz);

        let nudge = Nudge::measure(|step| loss((w + step) * x + others + b, y), step, dw);
        Self { w, x, others, b, y, z, a, loss: loss(z, y), da, sigmoid_slope, dz, dw, db, nudge }
    }
}

/// The same pass for all the photos at once. The lists have one value for each photo, but `dw`,
/// which has one for each weight.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Batch {
    /// The row of X that the chosen weight multiplies.
    pub x: Vec<f64>,
    pub z: Vec<f64>,
    pub a: Vec<f64>,
    pub y: Vec<f64>,
    pub dz: Vec<f64>,
    pub dw: Vec<f64>,
    pub db: f64,
    pub nudge: Nudge,
}

impl Batch {
    pub fn new(
        photos: &Examples,
        (w, b): (&[f64], f64),
        place: usize,
        step: f64,
    ) -> Result<Self, RegressionError> {
        check(photos, w, b, place)?;
        let (m, y) = (photos.count() as f64, photos.targets().to_vec());
        let x: Vec<f64> = (0..photos.count()).map(|photo| photos.value(photo, place)).collect();
        let z = scores(photos, w, b);
        let a: Vec<f64> = z.iter().map(|&z| sigmoid(z)).collect();
        let dz: Vec<f64> = a.iter().zip(&y).map(|(a, y)| a - y).collect();
        let dw: Vec<f64> = weighted_sum(photos, &dz).iter().map(|sum| sum / m).collect();
        let db = dz.iter().sum::<f64>() / m;

        // Adding to one weight adds its share of each photo to that photo's z.
        let cost_with =
            |step: f64| (0..z.len()).map(|i| loss(z[i] + step * x[i], y[i])).sum::<f64>() / m;
        let nudge = Nudge::measure(cost_with, step, dw[place]);
        Ok(Self { x, z, a, y, dz, dw, db, nudge })
    }
}
