//! The two ways to hold the weights. Both lead the descent through the same models.

use ndarray::{Array1, Array2, ArrayView2};

use crate::kernels::linear::{Packed, Rounded, product};

/// What the products are taken with, beside the rows themselves.
pub enum Factors<'a> {
    /// The coefficients are the weights W. Given X and Xᵀ rounded, changes are multiplied by those.
    Direct(Option<&'a [Rounded; 2]>),
    /// The features' Gram matrix K = X·Xᵀ. The coefficients are the α of W = α·X, and a step costs
    /// one product with K, not two with X.
    Gram(Packed),
}

/// Whether a product is of a whole value or of a change to one. A change's rounding errors shrink
/// with it, so they do not keep the descent from the optimum.
#[derive(Clone, Copy)]
pub(super) enum Of {
    Whole,
    Change,
}

/// The examples, whose features are `rows` with each column multiplied by its gain.
pub struct Form<'a> {
    pub rows: ArrayView2<'a, f32>,
    pub gains: Array1<f32>,
    pub factors: Factors<'a>,
}

impl Form<'_> {
    pub(super) fn is_gram(&self) -> bool {
        matches!(self.factors, Factors::Gram(_))
    }

    /// The weights that give the logits from `rows` themselves.
    pub fn weights(&self, coefficients: &Array2<f32>) -> Array2<f32> {
        match self.factors {
            Factors::Gram(_) => product(coefficients.view(), self.rows) * &self.gains * &self.gains,
            Factors::Direct(_) => coefficients * &self.gains,
        }
    }

    /// The reverse of [`Self::weights`], which only the direct form has.
    pub fn coefficients(&self, weights: Array2<f32>) -> Option<Array2<f32>> {
        (!self.is_gram()).then(|| weights / &self.gains)
    }

    /// Coefficients for each class.
    pub(super) fn width(&self) -> usize {
        if self.is_gram() { self.rows.nrows() } else { self.rows.ncols() }
    }

    /// W·Xᵀ.
    pub(super) fn logits(&self, coefficients: &Array2<f32>, of: Of) -> Array2<f32> {
        match (&self.factors, of) {
            (Factors::Gram(gram), _) => gram.after(coefficients.view()),
            (Factors::Direct(Some([_, transposed])), Of::Change) => {
                transposed.after(self.weights(coefficients).view())
            }
            _ => product(self.weights(coefficients).view(), self.rows.t()),
        }
    }

    /// The coefficients of residuals·X, which is the loss's gradient.
    pub(super) fn gradient(&self, residuals: Array2<f32>, of: Of) -> Array2<f32> {
        match (&self.factors, of) {
            (Factors::Gram(_), _) => residuals,
            (Factors::Direct(Some([rows, _])), Of::Change) => {
                rows.after(residuals.view()) * &self.gains
            }
            _ => product(residuals.view(), self.rows) * &self.gains,
        }
    }
}
