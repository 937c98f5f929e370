//! The course's step, fused: each example is read once for both its score and its share of dw.

use super::{Descent, Step};
use crate::dataset::Examples;
use crate::kernels::descent as kernels;

#[derive(Debug)]
pub struct DirectDescent {
    train: Examples,
    w: Vec<f64>,
}

impl DirectDescent {
    pub fn new(train: Examples) -> Self {
        Self { w: vec![0.0; train.width()], train }
    }
}

impl Descent for DirectDescent {
    fn step(&mut self, b: f64, step: &Step, mut train_scores: Option<&mut [f64]>) -> f64 {
        let mut dz_sum = 0.0;
        // σ(z) − y is never larger than 1.
        let gradient = kernels::sweep(&self.train, Some(&self.w), Some(1.0), &mut |block, z| {
            z.iter_mut().for_each(|z| *z += b);
            if let Some(scores) = &mut train_scores {
                scores[block.clone()].copy_from_slice(z);
            }
            kernels::residuals(z, &self.train.targets()[block]);
            dz_sum += z.iter().sum::<f64>();
        });
        step.apply(&mut self.w, &gradient);
        dz_sum
    }

    fn test_scores(&self, test: &Examples, b: f64) -> Vec<f64> {
        kernels::scores(test, &self.w, b)
    }

    fn weights(&self) -> Vec<f64> {
        self.w.clone()
    }

    fn reset(&mut self) {
        self.w.fill(0.0);
    }
}
