use crate::dataset::DataError;

/// The most iterations in one run. It keeps a run's history under 16 MB.
pub const MAX_ITERATIONS: usize = 1_000_000;

/// Why a descent was refused.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum RegressionError {
    #[error(transparent)]
    Data(#[from] DataError),
    #[error("The learning rate must be a positive number, not {0}.")]
    BadLearningRate(f64),
    #[error("The L2 strength must be 0 or a positive number, not {0}.")]
    BadL2(f64),
    #[error("A run has at most {MAX_ITERATIONS} iterations, not {0}.")]
    TooManyIterations(usize),
    #[error("{what} must be from {low} to {high}, not {found}.")]
    OutOfRange { what: &'static str, low: usize, high: usize, found: usize },
}

/// The error's stable kind.
impl AsRef<str> for RegressionError {
    fn as_ref(&self) -> &str {
        match self {
            Self::Data(error) => error.as_ref(),
            Self::BadLearningRate(_) => "BadLearningRate",
            Self::BadL2(_) => "BadL2",
            Self::TooManyIterations(_) => "TooManyIterations",
            Self::OutOfRange { .. } => "OutOfRange",
        }
    }
}

pub(crate) fn check_run(iterations: usize, learning_rate: f64) -> Result<(), RegressionError> {
    if !(learning_rate > 0.0 && learning_rate.is_finite()) {
        return Err(RegressionError::BadLearningRate(learning_rate));
    }
    if iterations > MAX_ITERATIONS {
        return Err(RegressionError::TooManyIterations(iterations));
    }
    Ok(())
}

pub(crate) fn in_range(
    what: &'static str,
    found: usize,
    low: usize,
    high: usize,
) -> Result<usize, RegressionError> {
    match (low..=high).contains(&found) {
        true => Ok(found),
        false => Err(RegressionError::OutOfRange { what, low, high, found }),
    }
}
