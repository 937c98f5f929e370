//! Writing, reading and running ONNX graphs.

mod builder;
mod constants;
mod error;
mod file;
mod graph;
mod layer;
pub mod proto;
mod session;
mod stages;

pub use builder::{Builder, Precision, WeightBits};
pub use error::OnnxError;
pub use session::{Session, floats, square};
