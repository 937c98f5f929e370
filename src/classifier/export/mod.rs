//! A classifier as one ONNX file, with its preprocessing and its class names inside.
//!
//! | | Name | Type |
//! |---|---|---|
//! | Input | `image` | uint8 (height, width, 3): upright RGB of any size |
//! | Output | `probabilities` | float (classes) |
//! | Output | `unsure` | bool (1) |
//! | Metadata | `labels` | the class names as a JSON list |
//!
//! ```
//! use whisker_classifier::classifier::Classifier;
//! use whisker_classifier::classifier::export::{ExportedModel, to_onnx};
//! use whisker_classifier::photo::Picture;
//! use whisker_classifier::features::FeatureKind::Pixels;
//!
//! let brightness = Classifier::from_lesson(Pixels, &vec![0.001; Pixels.length()], -6.0)?;
//! let file = to_onnx(&brightness, &["dark".into(), "light".into()], Pixels, &[])?;
//!
//! let model = ExportedModel::load(&file)?;
//! let white = Picture::from_rgb(300, 200, vec![255; 300 * 200 * 3])?;
//! assert_eq!(model.labels()[model.classify(&white)?.label], "light");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod lesson;
mod read;
mod write;

pub use error::ExportError;
pub use read::ExportedModel;
pub use write::to_onnx;

/// The metadata keys of the class names and of the kind of features.
const LABELS: &str = "labels";
const KIND: &str = "kind";

const PROBABILITIES: &str = "probabilities";
const UNSURE: &str = "unsure";
