//! A classifier as one ONNX file, with its preprocessing and its class names inside.
//!
//! | | Name | Type |
//! |---|---|---|
//! | Input | `image` | uint8 (height, width, 3): upright RGB of any size |
//! | Output | `probabilities` | float (classes) |
//! | Output | `unsure` | bool (1) |
//! | Metadata | `labels` | the class names as a JSON list |
//! | Metadata | `threshold` | the probability below which an answer is `unsure` |

mod error;
mod lesson;
mod read;
#[cfg(test)]
mod tests;
mod write;

pub use error::ExportError;
pub use read::ExportedModel;

/// The metadata keys.
const LABELS: &str = "labels";
const KIND: &str = "kind";
const THRESHOLD: &str = "threshold";

const PROBABILITIES: &str = "probabilities";
const UNSURE: &str = "unsure";
