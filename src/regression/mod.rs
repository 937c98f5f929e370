//! Logistic regression: the exercise as the course writes it, and the tuned descent.

#[cfg(feature = "vision")]
pub(crate) mod softmax;
