//! From w = 0, every step adds multiples of the examples, so w is always Xα for some α with one
//! value for each example. Then wᵀX = Kα with K = XᵀX, and a step never touches X.

use std::sync::OnceLock;

use super::{Descent, Step};
use crate::dataset::Examples;
use crate::kernels::descent::{self as kernels, CrossProducts, RecycledProducts};

#[derive(Debug)]
pub struct GramDescent {
    train: Examples,
    k: RecycledProducts,
    k_test: OnceLock<CrossProducts>,
    alpha: Vec<f64>,
    z: Vec<f64>,
}

impl GramDescent {
    pub fn new(train: Examples) -> Self {
        let gram = kernels::gram(&train);
        let (zeros, k) = (vec![0.0; gram.padded_size()], RecycledProducts::new(gram));
        Self { train, k, k_test: OnceLock::new(), alpha: zeros.clone(), z: zeros }
    }
}

impl Descent for GramDescent {
    fn step(&mut self, b: f64, step: &Step, train_scores: Option<&mut [f64]>) -> f64 {
        self.z.fill(b);
        self.k.multiply_onto(&self.alpha, &mut self.z);
        let dz = &mut self.z[..self.train.count()];
        if let Some(scores) = train_scores {
            scores.copy_from_slice(dz);
        }
        kernels::residuals(dz, self.train.targets());
        step.apply(&mut self.alpha, dz);
        kernels::sum(dz)
    }

    fn test_scores(&self, test: &Examples, b: f64) -> Vec<f64> {
        self.k_test.get_or_init(|| CrossProducts::new(test, &self.train)).scores(&self.alpha, b)
    }

    fn weights(&self) -> Vec<f64> {
        kernels::weighted_sum(&self.train, &self.alpha)
    }

    fn reset(&mut self) {
        self.alpha.fill(0.0);
        self.k.forget();
    }
}
