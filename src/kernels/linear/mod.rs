//! The matrix products and convolutions behind the networks and the softmax regression.
//!
//! Pictures are (row, column, channel), so that every loop runs along channels.

mod depthwise;
mod fixed_point;
mod float;
mod full;
mod rounded;
mod windows;

pub use depthwise::Depthwise;
pub use float::{Packed, gram, product};
pub use full::Full;
pub use rounded::Rounded;
pub use windows::{Kernel, Windows};

/// Natively, rten's wider vectors and threads do better than 16-bit integers.
pub const FIXED_POINT_IS_FASTER: bool = cfg!(target_arch = "wasm32");

#[cfg(test)]
mod tests;
