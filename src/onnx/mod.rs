//! Writing, reading and running ONNX graphs.

mod builder;
mod file;
mod layer;
pub mod proto;
mod session;
mod stages;

pub use builder::{Builder, Precision, Steps};
pub use session::Session;
