//! The course's own step: z = wᵀX + b, then dw from X(σ(z) − y).

use super::{Descent, Step};
use crate::dataset::Examples;
use crate::kernels::descent::{self as kernels, RecycledProducts, Scores, Sums};

#[derive(Debug)]
pub struct DirectDescent {
    train: Examples,
    scores: RecycledProducts,
    sums: RecycledProducts,
    w: Vec<f64>,
}

impl DirectDescent {
    pub fn new(train: Examples) -> Self {
        Self {
            scores: RecycledProducts::new(Scores(train.clone())),
            sums: RecycledProducts::new(Sums(train.clone())),
            w: vec![0.0; train.width()],
            train,
        }
    }
}

impl Descent for DirectDescent {
    fn step(&mut self, b: f64, step: &Step, train_scores: Option<&mut [f64]>) -> f64 {
        let mut dz = vec![b; self.train.count()];
        self.scores.multiply_onto(&self.w, &mut dz);
        if let Some(scores) = train_scores {
            scores.copy_from_slice(&dz);
        }
        kernels::residuals(&mut dz, self.train.targets());
        let mut gradient = vec![0.0; self.w.len()];
        self.sums.multiply_onto(&dz, &mut gradient);
        step.apply(&mut self.w, &gradient);
        kernels::sum(&dz)
    }

    fn test_scores(&self, test: &Examples, b: f64) -> Vec<f64> {
        kernels::scores(test, &self.w, b)
    }

    fn weights(&self) -> Vec<f64> {
        self.w.clone()
    }

    fn reset(&mut self) {
        self.w.fill(0.0);
        self.scores.forget();
        self.sums.forget();
    }
}
