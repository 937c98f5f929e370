//! The matrix products behind the softmax regression.

mod float;
mod rounded;

pub use float::{Packed, gram, product};
pub use rounded::Rounded;

#[cfg(test)]
mod tests;
