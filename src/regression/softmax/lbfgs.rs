//! L-BFGS (Nocedal and Wright, Numerical Optimization, algorithm 7.4), fitted to a linear model.
//!
//! The model and each step carry their logits along. Logits are linear in the weights, so the line
//! search needs no matrix product, and it reads only slopes, which stay exact in f32 where costs do not.

use std::collections::VecDeque;

use ndarray::{Array1, Array2, Axis};

use super::form::{Form, Operand};
use super::loss::Loss;

/// Steps that the curvature is learned from.
const MEMORY: usize = 6;
const MOST_STEPS: usize = 2_000;
/// This many small steps in a row end the descent; a single one can be an accident.
const CALM_STEPS: usize = 3;
/// The bias acts as a feature of this squared size, about that of the strongest real direction.
const BIAS_METRIC: f32 = 0.02;
/// A line search ends once the slope has shrunk to this share of what it was.
const FLAT_ENOUGH: f32 = 0.2;
const MOST_TRIALS: usize = 20;

/// A model, or a direction among models.
#[derive(Clone)]
pub struct Solution {
    pub coefficients: Array2<f32>,
    pub bias: Array1<f32>,
    /// W·Xᵀ, without the bias. The direct form's gradients do without, and leave it empty.
    products: Array2<f32>,
}

/// Coefficients and a bias to descend from.
pub type Start = (Array2<f32>, Array1<f32>);

impl Solution {
    pub fn into_start(self) -> Start {
        (self.coefficients, self.bias)
    }

    /// The logits of every example, those of no weight too.
    pub fn logits(&self) -> Array2<f32> {
        &self.products + &self.bias.view().insert_axis(Axis(1))
    }

    fn add(&mut self, factor: f32, other: &Self) {
        self.coefficients.scaled_add(factor, &other.coefficients);
        self.bias.scaled_add(factor, &other.bias);
        if !self.products.is_empty() {
            self.products.scaled_add(factor, &other.products);
        }
    }

    fn scale(&mut self, factor: f32) {
        self.coefficients *= factor;
        self.bias *= factor;
        self.products *= factor;
    }
}

/// A step, the change in gradient that came with it, and their inner product.
struct Memory {
    step: Solution,
    change: Solution,
    /// The change's coefficients, preconditioned.
    turned: Array2<f32>,
    curvature: f32,
}

/// One regression.
pub struct Problem<'a, 'rows> {
    pub form: &'a Form<'rows>,
    pub loss: Loss<'a>,
    /// λ.
    pub l2_penalty: f32,
}

impl Problem<'_, '_> {
    /// Descends from the coefficients and bias in `start`, or from zero, until steps move the
    /// logits by less than `tolerance`, as a root mean square.
    pub fn fit(&self, start: Option<Start>, tolerance: f32) -> Solution {
        let mut model = match start {
            Some((coefficients, bias)) => Solution {
                products: self.form.logits(&coefficients, Operand::Value),
                coefficients,
                bias,
            },
            None => Solution {
                coefficients: Array2::zeros((self.loss.classes, self.form.width())),
                bias: Array1::zeros(self.loss.classes),
                products: Array2::zeros((self.loss.classes, self.loss.labels.len())),
            },
        };
        let mut residuals = self.loss.residuals(model.logits());
        let mut gradient = self.gradient(&model, residuals.clone(), Operand::Value);
        let mut turned = self.form.preconditioned(&gradient.coefficients);
        let mut memory = VecDeque::new();
        let mut calm = 0;
        let moving = self.loss.classes * self.form.examples_in_use(&self.loss.sample_weights);
        for _ in 0..MOST_STEPS {
            let mut step = self.direction(&gradient, turned.clone(), &memory);
            let (slope, heading) = (self.dot(&gradient, &step), step.logits());
            let Some((length, next)) = self.search_line(&model, &step, &heading, slope) else {
                break;
            };
            step.scale(length);
            model.add(1.0, &step);
            let moved = length * (flat_dot(&heading, &heading) / moving as f32).sqrt();
            calm = if moved < tolerance { calm + 1 } else { 0 };
            if calm == CALM_STEPS {
                break;
            }
            // The gradient is linear in the weights and residuals, so its change is that of theirs.
            let earlier = std::mem::replace(&mut residuals, next);
            let change = self.gradient(&step, &residuals - earlier, self.change());
            gradient.add(1.0, &change);
            let before =
                std::mem::replace(&mut turned, self.form.preconditioned(&gradient.coefficients));
            let curvature = self.dot(&step, &change);
            if curvature > 0.0 {
                if !self.form.is_gram() {
                    step.products = Array2::default((0, 0));
                }
                memory.truncate(MEMORY - 1);
                memory.push_front(Memory { step, change, turned: &turned - before, curvature });
            }
        }
        self.form.complete(&mut model.products, &model.coefficients, &self.loss.sample_weights);
        model
    }

    fn change(&self) -> Operand<'_> {
        Operand::Change(&self.loss.sample_weights)
    }

    /// ∂J/∂W = residuals·X + λW, and ∂J/∂b = Σ residuals.
    fn gradient(&self, model: &Solution, residuals: Array2<f32>, operand: Operand) -> Solution {
        let mut bias = residuals.sum_axis(Axis(1)) * BIAS_METRIC;
        // Moving all biases alike changes nothing, so a rounding error that way would lead on for ever.
        bias -= bias.mean().unwrap_or(0.0);
        let mut coefficients = self.form.gradient(residuals, operand);
        coefficients.scaled_add(self.l2_penalty, &model.coefficients);
        let products = self.form.is_gram().then(|| self.form.logits(&coefficients, operand));
        Solution { coefficients, bias, products: products.unwrap_or_default() }
    }

    /// In the Gram form ⟨αX, βX⟩ = ⟨α, βK⟩, and βK is the logits.
    fn dot_of_weights(&self, a: &Solution, b: &Solution) -> f32 {
        flat_dot(&a.coefficients, if self.form.is_gram() { &b.products } else { &b.coefficients })
    }

    fn dot(&self, a: &Solution, b: &Solution) -> f32 {
        self.dot_of_weights(a, b) + a.bias.dot(&b.bias) / BIAS_METRIC
    }

    /// The two-loop recursion, on a memory that has the newest step first. Preconditioning is
    /// linear, so it needs only `turned`, the gradient's coefficients after it.
    fn direction(
        &self,
        gradient: &Solution,
        mut turned: Array2<f32>,
        memory: &VecDeque<Memory>,
    ) -> Solution {
        let mut direction = gradient.clone();
        let mut shares = Vec::with_capacity(MEMORY);
        for past in memory {
            let share = self.dot(&past.step, &direction) / past.curvature;
            direction.add(-share, &past.change);
            turned.scaled_add(-share, &past.turned);
            shares.push(share);
        }
        direction.coefficients = turned;
        if let Some(last) = memory.front() {
            let turned = Solution { coefficients: last.turned.clone(), ..last.change.clone() };
            direction.scale(last.curvature / self.dot(&last.change, &turned));
        }
        for (past, share) in memory.iter().zip(shares).rev() {
            let correction = self.dot(&past.change, &direction) / past.curvature;
            direction.add(share - correction, &past.step);
        }
        if !self.form.is_gram() {
            direction.products = self.form.logits(&direction.coefficients, self.change());
        }
        direction.scale(if memory.is_empty() { -1.0 / largest(&direction.logits()) } else { -1.0 });
        direction
    }

    /// How far along `direction` the cost is nearly flat, and the residuals there. The cost is
    /// convex, so its slope only rises. `None` means that rounding hides any further gain.
    fn search_line(
        &self,
        model: &Solution,
        direction: &Solution,
        heading: &Array2<f32>,
        first_slope: f32,
    ) -> Option<(f32, Array2<f32>)> {
        if !first_slope.is_finite() || first_slope >= 0.0 {
            return None;
        }
        let penalty_slope = self.l2_penalty * self.dot_of_weights(model, direction);
        let penalty_curvature = self.l2_penalty * self.dot_of_weights(direction, direction);
        let (mut short, mut long) = ((0.0, first_slope), None);
        let mut length = 1.0;
        for _ in 0..MOST_TRIALS {
            let mut trial = model.logits();
            trial.scaled_add(length, heading);
            let residuals = self.loss.residuals(trial);
            let slope = flat_dot(&residuals, heading) + penalty_slope + length * penalty_curvature;
            if slope.abs() <= -FLAT_ENOUGH * first_slope {
                return Some((length, residuals));
            }
            if slope < 0.0 {
                short = (length, slope);
            } else {
                long = Some((length, slope));
            }
            // Where a straight line through two slopes crosses zero, kept within safe bounds.
            length = match long {
                Some(long) => {
                    let share = short.1 / (short.1 - long.1);
                    short.0 + (long.0 - short.0) * share.clamp(0.1, 0.9)
                }
                None => length * (first_slope / (first_slope - slope)).abs().clamp(1.2, 10.0),
            };
        }
        None
    }
}

fn flat_dot(a: &Array2<f32>, b: &Array2<f32>) -> f32 {
    a.flatten().dot(&b.flatten())
}

fn largest(values: &Array2<f32>) -> f32 {
    // Without their signs floats sort as their bits do, and integers compare four at a time.
    f32::from_bits(values.fold(0, |top, value| top.max(value.abs().to_bits())))
}
