//! The layers of the two networks.
//!
//! Their results are the same in every bit on every processor, which matters because rounding to
//! 8 bits turns the smallest difference into a large one. Products are integer sums, and floats are
//! added in one fixed order, with no fused multiply-add and no call to a maths library.
//!
//! Pictures are (row, column, channel), so that every loop runs along channels.

mod activation;
mod attention;
mod convolution;
mod dense;
mod depthwise;
mod layer_norm;
mod quantise;
mod reduce;
mod statistics;
mod window;

pub use activation::{Activation, add_to};
pub use attention::self_attention;
pub use convolution::Convolution;
pub use dense::Dense;
pub use depthwise::Depthwise;
pub use layer_norm::LayerNorm;
pub use quantise::Signs;
pub use statistics::{channel_distances, channel_means};
pub use window::Window;

#[cfg(test)]
mod tests;
