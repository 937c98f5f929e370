//! Finds the calibration under which the cross-validated photos' labels are likeliest.
//!
//! This is expectation-maximisation. A photo counts towards the label noise by the chance that its
//! label is noise, and towards a Newton step in the scale (1 / temperature) and the lift by the rest.

use ndarray::{Array1, Array2, Axis, Zip};

use super::{Calibration, rarity};
use crate::classifier::labels::Labels;
use crate::classifier::model::best_class;
use crate::regression::softmax::softmax;

/// The lift is drawn to its default as by a normal prior with this precision.
const LIFT_PRIOR: f64 = 4.0;
/// The label noise is drawn to its default as by this many photos.
const NOISE_PRIOR: f64 = 20.0;
/// Mistakes that are imagined beside the real ones, or photos without any would ask for certainty.
const IMAGINED_MISTAKES: f64 = 0.25;
/// The model keeps its order of preference even when it knows nothing.
const SCALE_RANGE: (f64, f64) = (0.01, 100.0);
/// Beyond this, a model that knows little could pass for a clear one with very noisy labels.
const MOST_NOISE: f64 = 0.2;
const MOST_STEPS: usize = 60;
const SMALL_STEP: f64 = 1e-4;

/// The scale, the lift and the label noise.
type Point = [f64; 3];

pub fn maximise(logits: &Array2<f32>, labels: &Labels, weights: &Array1<f32>) -> Calibration {
    let usual = Calibration::default();
    let at = |point| expand(point, logits, labels, weights);
    let mut point = [1.0, usual.lift.into(), usual.label_noise.into()];
    let (mut here, mut caution) = (at(point), 1.0);
    for _ in 0..MOST_STEPS {
        let step = here.step_from(point).map(|length| length * caution);
        if step.iter().all(|length| length.abs() < SMALL_STEP) {
            break;
        }
        let next = std::array::from_fn(|axis| point[axis] + step[axis]);
        let there = at(next);
        if there.loss <= here.loss {
            (point, here, caution) = (next, there, 1.0);
        } else {
            caution /= 2.0;
        }
    }
    let [scale, lift, label_noise] = point.map(|value| value as f32);
    Calibration { temperature: scale.recip(), lift, label_noise }
}

/// The loss at a point, with its first and second derivatives in the scale and the lift.
struct Expansion {
    loss: f64,
    slope: [f64; 2],
    curvature: [[f64; 2]; 2],
    /// The weight of the photos whose labels are put down to noise, and that of all.
    noisy: f64,
    total: f64,
}

impl Expansion {
    /// To the bottom of the quadratic, keeping the scale within its range.
    fn step_from(&self, [scale, _, noise]: Point) -> Point {
        let ([[a, b], [_, d]], [g, h]) = (self.curvature, self.slope);
        let free = (b * h - d * g) / (a * d - b * b).max(1e-12);
        let along = (scale + free).clamp(SCALE_RANGE.0, SCALE_RANGE.1) - scale;
        [along, -(h + b * along) / d, (self.noisy / self.total).min(MOST_NOISE) - noise]
    }

    fn of_priors([_, lift, noise]: Point) -> Self {
        let usual = Calibration::default();
        let (drift, noisy) =
            (lift - f64::from(usual.lift), NOISE_PRIOR * f64::from(usual.label_noise));
        Self {
            loss: LIFT_PRIOR * drift * drift / 2.0
                - noisy * noise.ln()
                - (NOISE_PRIOR - noisy) * (1.0 - noise).ln(),
            slope: [0.0, LIFT_PRIOR * drift],
            curvature: [[0.0, 0.0], [0.0, LIFT_PRIOR]],
            noisy,
            total: NOISE_PRIOR,
        }
    }
}

fn expand(point: Point, logits: &Array2<f32>, labels: &Labels, weights: &Array1<f32>) -> Expansion {
    let [scale, lift, noise] = point;
    let (rarity, classes) = (rarity(labels), labels.classes() as f64);
    let offsets = (&rarity * lift as f32).insert_axis(Axis(1));
    let shares = softmax(logits * scale as f32 + offsets);
    let groups = labels.groups.iter().map(Vec::len).sum::<usize>() as f64;
    let doubt = IMAGINED_MISTAKES / (groups + 2.0 * IMAGINED_MISTAKES);
    let elsewhere = doubt / (classes - 1.0);

    let mut sum = Expansion::of_priors(point);
    let photos = Zip::from(logits.columns()).and(shares.columns()).and(&labels.training[..]);
    photos.and(weights).for_each(|logits, shares, &own, &weight| {
        // A class's two terms are what the scale and the lift multiply. Taking the likeliest
        // class's away changes nothing, and keeps the moments from drowning in rounding errors.
        let best = best_class(shares);
        let terms = |class: usize| {
            [f64::from(logits[class] - logits[best]), f64::from(rarity[class] - rarity[best])]
        };
        let (mut all, mut mean, mut square) = ([0.0; 2], [0.0; 2], [[0.0; 2]; 2]);
        for (class, &share) in shares.iter().enumerate() {
            let (term, share) = (terms(class), f64::from(share));
            for i in 0..2 {
                all[i] += term[i];
                mean[i] += share * term[i];
                for j in 0..2 {
                    square[i][j] += share * term[i] * term[j];
                }
            }
        }
        let wanted = [0, 1].map(|i| (1.0 - doubt - elsewhere) * terms(own)[i] + elsewhere * all[i]);
        let explained =
            (1.0 - noise) * f64::from(shares[best]) * (scale * wanted[0] + lift * wanted[1]).exp();
        let (likelihood, weight) = (explained + noise / classes, f64::from(weight));
        let trusted = weight * explained / likelihood;
        sum.loss -= weight * likelihood.ln();
        sum.noisy += weight - trusted;
        sum.total += weight;
        for i in 0..2 {
            sum.slope[i] += trusted * (mean[i] - wanted[i]);
            for j in 0..2 {
                sum.curvature[i][j] += trusted * (square[i][j] - mean[i] * mean[j]);
            }
        }
    });
    sum
}
