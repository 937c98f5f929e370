//! The SIMD loops behind the networks' weighted layers. They know nothing of ONNX.
//!
//! Pictures are (row, column, channel), so that every loop runs along channels.

mod depthwise;
mod product;
mod windows;

pub use depthwise::Depthwise;
pub use product::Product;
pub use windows::{Kernel, Windows};

#[cfg(test)]
mod tests;
