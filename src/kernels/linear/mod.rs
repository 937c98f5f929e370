//! The matrix products behind the softmax regression.

mod float;
mod rounded;

pub use float::{Packed, gram, product};
pub use rounded::Rounded;

/// Natively, rten's floats use every core, and so do better than 16-bit integers.
pub const FIXED_POINT_IS_FASTER: bool = cfg!(target_arch = "wasm32");

#[cfg(test)]
mod tests;
