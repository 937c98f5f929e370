//! Writing, reading and running ONNX graphs.

mod builder;
mod file;
mod lowering;
pub mod proto;
mod session;

pub use builder::{Builder, Precision};
pub use session::Session;
