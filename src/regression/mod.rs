//! Logistic regression.
//!
//! Start with `course.rs`, which is the exercise as the course writes it: [`sigmoid`],
//! [`initialize_with_zeros`], [`propagate`], [`optimize`], [`predict`] and [`model`].
//! [`Trainer`] takes the same steps, resumably and much faster.

#[cfg(feature = "vision")]
pub(crate) mod cholesky;
mod course;
pub(crate) mod error;
mod evaluation;
#[cfg(feature = "vision")]
pub(crate) mod softmax;
mod tuned;

pub use course::*;
pub use error::{MAX_ITERATIONS, RegressionError};
pub use evaluation::{Baseline, Evaluation, SetEvaluation};
pub use tuned::{Form, History, Settings, Trainer};
