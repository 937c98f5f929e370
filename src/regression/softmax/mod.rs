//! Softmax regression with an L2 penalty: logistic regression for any number of classes.
//!
//! [`Problem::fit`] minimises, over the weights W and the biases b,
//!
//! ```text
//! J = Σᵢ −uᵢ · log softmax(W·xᵢ + b)[yᵢ]  +  (λ/2)·‖W‖²
//! ```
//!
//! which is scikit-learn's `LogisticRegression(C = 1/λ)` with the sample weights u (C = 2/λ for
//! two classes, where it keeps one row of weights). Logits and their kin have one row for each
//! class and one column for each example.

mod form;
mod lbfgs;
mod loss;

pub(crate) use form::{Factors, Form};
pub(crate) use lbfgs::{Problem, Start};
pub(crate) use loss::softmax;
