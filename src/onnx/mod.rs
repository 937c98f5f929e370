//! Writing, reading and running ONNX graphs.

mod builder;
mod error;
mod file;
mod graph;
mod layer;
pub mod proto;
mod session;
mod stages;

pub use builder::{Builder, Precision, Steps};
pub use error::OnnxError;
pub use session::{Session, floats, square};
