//! Makes the stated probabilities true, and gives small classes their due.
//!
//! A penalised model is too sure or too timid by a common factor. It also scores new photos of a
//! class lower the fewer distinct photos it saw of it, even with classes weighted equally, because it fits
//! those few by heart. Both are measured on photos that it did not train on, and undone.

use ndarray::{Array1, Array2, ArrayView1, Axis};
use serde::Serialize;

use super::labels::Labels;

/// The lift is drawn to its default as by a normal prior with this precision.
const LIFT_PRIOR: f64 = 4.0;
/// Of 1 / temperature. The model keeps its order of preference even when it knows nothing.
const SCALE_RANGE: (f64, f64) = (0.01, 100.0);
/// The share of a typical training photo's margin that the lift may take away.
const MOST_OF_MARGIN: f32 = 0.75;

/// logit ← logit / temperature − lift·log(the class's number of near-duplicate groups).
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Calibration {
    pub temperature: f32,
    pub lift: f32,
}

/// What serves until there are photos enough to measure it.
impl Default for Calibration {
    fn default() -> Self {
        Self { temperature: 0.6, lift: 0.5 }
    }
}

impl Calibration {
    /// What is added to each class's logit.
    pub(super) fn offsets(self, labels: &Labels) -> Array1<f32> {
        rarity(labels) * self.lift
    }

    pub(super) fn apply(self, logits: &Array2<f32>, labels: &Labels) -> Array2<f32> {
        logits / self.temperature + self.offsets(labels).insert_axis(Axis(1))
    }

    /// Limits the lift so that it cannot overturn this margin. At a high temperature the logits are
    /// nearly flat, and any lift would give every photo to the smallest class.
    pub(super) fn within(self, margin: f32, labels: &Labels) -> Self {
        let rarity = rarity(labels);
        let span = rarity.fold(0.0_f32, |a, &b| a.max(b)) - rarity.fold(0.0_f32, |a, &b| a.min(b));
        let most = MOST_OF_MARGIN * margin.max(0.0) / self.temperature / span.max(f32::EPSILON);
        Self { lift: self.lift.clamp(-most, most), ..self }
    }

    /// The calibration with the least log loss on rows of these weights.
    pub(super) fn fit(logits: &Array2<f32>, labels: &Labels, weights: &Array1<f32>) -> Self {
        let rarity = rarity(labels);
        let at = |point: [f64; 2]| expand(point, logits, rarity.view(), labels, weights);
        let mut point = [1.0, Self::default().lift.into()];
        let mut here = at(point);
        let mut caution = 1.0;
        // Newton's method, with the step halved whenever it overshoots.
        for _ in 0..60 {
            let [along, across] = here.newton_step(point[0]).map(|step| step * caution);
            if along.abs().max(across.abs()) < 1e-4 {
                break;
            }
            let next = [point[0] + along, point[1] + across];
            let there = at(next);
            if there.loss <= here.loss {
                (point, here, caution) = (next, there, 1.0);
            } else {
                caution /= 2.0;
            }
        }
        Self { temperature: point[0].recip() as f32, lift: point[1] as f32 }
    }
}

fn rarity(labels: &Labels) -> Array1<f32> {
    let logs = Array1::from_iter(labels.groups.iter().map(|groups| (groups.len() as f32).ln()));
    logs.mean().unwrap_or(0.0) - logs
}

/// The loss at a (1 / temperature, lift), with its first and second derivatives.
struct Expansion {
    loss: f64,
    slope: [f64; 2],
    curvature: [[f64; 2]; 2],
}

impl Expansion {
    /// The step to the bottom of the quadratic, keeping the scale within its range.
    fn newton_step(&self, scale: f64) -> [f64; 2] {
        let ([[a, b], [_, d]], [g, h]) = (self.curvature, self.slope);
        let free = (b * h - d * g) / (a * d - b * b).max(1e-12);
        let along = (scale + free).clamp(SCALE_RANGE.0, SCALE_RANGE.1) - scale;
        [along, -(h + b * along) / d]
    }
}

fn expand(
    [scale, lift]: [f64; 2],
    logits: &Array2<f32>,
    rarity: ArrayView1<f32>,
    labels: &Labels,
    weights: &Array1<f32>,
) -> Expansion {
    // After n groups without a mistake, the chance of one is still 1 in n + 2 (Laplace).
    let doubt = 1.0 / (labels.groups.iter().map(Vec::len).sum::<usize>() + 2) as f64;
    let elsewhere = doubt / (labels.classes() - 1) as f64;
    let drift = lift - f64::from(Calibration::default().lift);
    let mut sum = Expansion {
        loss: LIFT_PRIOR * drift * drift / 2.0,
        slope: [0.0, LIFT_PRIOR * drift],
        curvature: [[0.0, 0.0], [0.0, LIFT_PRIOR]],
    };
    for (row, &weight) in weights.iter().enumerate().filter(|&(_, &weight)| weight > 0.0) {
        let terms = || {
            let pairs = logits.column(row).into_iter().zip(rarity);
            pairs.map(|(&logit, &rarity)| [f64::from(logit), f64::from(rarity)])
        };
        let score = |[logit, rarity]: [f64; 2]| scale * logit + lift * rarity;
        let top = terms().map(score).fold(f64::MIN, f64::max);
        let (mut total, mut mean, mut square, mut wanted) =
            (0.0, [0.0; 2], [[0.0; 2]; 2], [0.0; 2]);
        for (class, term) in terms().enumerate() {
            let odds = (score(term) - top).exp();
            let target = if class == labels.training[row] { 1.0 - doubt } else { elsewhere };
            total += odds;
            for i in 0..2 {
                wanted[i] += target * term[i];
                mean[i] += odds * term[i];
                square[i] = [0, 1].map(|j| square[i][j] + odds * term[i] * term[j]);
            }
        }
        let (weight, mean) = (f64::from(weight), mean.map(|sum| sum / total));
        sum.loss += weight * (top + total.ln() - score(wanted));
        for i in 0..2 {
            sum.slope[i] += weight * (mean[i] - wanted[i]);
            for j in 0..2 {
                sum.curvature[i][j] += weight * (square[i][j] / total - mean[i] * mean[j]);
            }
        }
    }
    sum
}
