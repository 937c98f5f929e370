//! The two ways to hold the weights. Both lead the descent through the same models.

use ndarray::{Array1, Array2, ArrayView2};

use super::product::{Packed, product};

/// The examples, whose features are `rows` with each column multiplied by its gain.
pub struct Form<'a> {
    rows: ArrayView2<'a, f32>,
    gains: Array1<f32>,
    gram: Option<Packed>,
}

impl<'a> Form<'a> {
    /// Without `gram`, the coefficients are the weights W. With the features' Gram matrix
    /// K = X·Xᵀ they are the α of W = α·X, and a step costs one product with K, not two with X.
    pub fn new(rows: ArrayView2<'a, f32>, gains: Array1<f32>, gram: Option<Array2<f32>>) -> Self {
        Self { rows, gains, gram: gram.map(|gram| Packed::new(gram.view())) }
    }

    /// The weights that give the logits from `rows` themselves.
    pub fn weights(&self, coefficients: &Array2<f32>) -> Array2<f32> {
        match self.gram {
            Some(_) => product(coefficients.view(), self.rows) * &self.gains * &self.gains,
            None => coefficients * &self.gains,
        }
    }

    /// The reverse of [`Self::weights`], which only the direct form has.
    pub fn coefficients(&self, weights: Array2<f32>) -> Option<Array2<f32>> {
        self.gram.is_none().then(|| weights / &self.gains)
    }

    /// Coefficients for each class.
    pub(super) fn width(&self) -> usize {
        if self.gram.is_some() { self.rows.nrows() } else { self.rows.ncols() }
    }

    /// W·Xᵀ.
    pub(super) fn logits(&self, coefficients: &Array2<f32>) -> Array2<f32> {
        match &self.gram {
            Some(gram) => gram.after(coefficients.view()),
            None => product(self.weights(coefficients).view(), self.rows.t()),
        }
    }

    /// The coefficients of residuals·X, which is the loss's gradient.
    pub(super) fn gradient(&self, residuals: &Array2<f32>) -> Array2<f32> {
        match self.gram {
            Some(_) => residuals.clone(),
            None => product(residuals.view(), self.rows) * &self.gains,
        }
    }

    /// What to multiply other coefficients by for the inner product of their weights with these:
    /// in the Gram form ⟨αX, βX⟩ = ⟨α, βK⟩, and βK is the logits.
    pub(super) fn partner<'b, T>(&self, coefficients: &'b T, logits: &'b T) -> &'b T {
        if self.gram.is_some() { logits } else { coefficients }
    }
}
