//! Some of the examples in fixed point, so that a fit without them need not multiply by them.

use ndarray::{Array1, Array2, Axis, Zip};

use crate::kernels::linear::Rounded;

pub struct Shard {
    examples: Vec<usize>,
    /// X, with one example in each row, and Xᵀ.
    rows: Rounded,
    columns: Rounded,
}

impl Shard {
    /// Larger shards would only take more memory while they are made.
    pub const MOST_EXAMPLES: usize = 2_048;

    /// `features` has a row for each of the `examples`.
    pub fn new(examples: &[usize], features: &Array2<f32>) -> Self {
        let [rows, columns] = [features.view(), features.t()].map(Rounded::new);
        Self { examples: examples.into(), rows, columns }
    }

    pub fn len(&self) -> usize {
        self.examples.len()
    }

    pub fn has_weight(&self, sample_weights: &Array1<f32>) -> bool {
        self.examples.iter().any(|&example| sample_weights[example] > 0.0)
    }

    /// Puts W·Xᵀ into its examples' columns of `logits`.
    pub fn fill(&self, weights: &Array2<f32>, logits: &mut Array2<f32>) {
        let own = self.columns.after(weights.view());
        for (own, mut all) in own.axis_iter(Axis(0)).zip(logits.rows_mut()) {
            Zip::from(own).and(&self.examples).for_each(|&logit, &example| all[example] = logit);
        }
    }

    /// Its examples' share of residuals·X.
    pub fn gradient(&self, residuals: &Array2<f32>) -> Array2<f32> {
        let mut own = Array2::zeros((residuals.nrows(), self.len()));
        for (own, all) in own.axis_iter_mut(Axis(0)).zip(residuals.rows()) {
            Zip::from(own).and(&self.examples).for_each(|own, &example| *own = all[example]);
        }
        self.rows.after(own.view())
    }
}
