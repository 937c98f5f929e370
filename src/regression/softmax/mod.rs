//! Softmax regression on whitened features: logistic regression for any number of classes.
//!
//! With the logits zᵢ = W·xᵢ + b, [`Problem::fit`] minimises
//!
//! ```text
//! J = Σᵢ −uᵢ · log softmax(zᵢ)[yᵢ] + (λ/2)·‖W‖² + (μ/2)·Σᵢ uᵢ·‖zᵢ − mean z of class yᵢ‖²
//! ```
//!
//! The two penalties add up to ½·W·(λI + μS)·Wᵀ, where S is the features' scatter within classes.
//! So this is scikit-learn's `LogisticRegression(C = 1)` with the sample weights u, on features
//! multiplied by (λI + μS)^−½, yet no such matrix is ever formed. (C = 2 for two classes, where
//! scikit-learn keeps one row of weights.)
//!
//! Logits and their kin have one row for each class and one column for each example.

mod form;
mod lbfgs;
mod loss;
mod preconditioner;
mod shard;

pub(crate) use form::{Block, Form, side_by_side};
pub(crate) use lbfgs::{Problem, Start};
pub(crate) use loss::{Loss, softmax};
