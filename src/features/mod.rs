//! What the regression is given for a picture: raw pixels or a pretrained network's outputs.
//!
//! [`convert`] turns a network's published weights into an ONNX graph, once, at set-up. An
//! [`Extractor`] runs that graph, and the export wraps the same graph.

mod checkpoint;
mod dinov2;
mod error;
mod extractor;
mod kind;
mod mobilenet;
pub(crate) mod network;
mod statistics;
#[cfg(test)]
mod tests;

pub use crate::onnx::Precision;
pub use error::FeatureError;
pub use extractor::{Extractor, Regions};
pub use kind::{Blank, FeatureKind, Part, PartName};
pub use network::convert;
