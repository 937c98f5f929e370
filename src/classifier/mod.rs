//! A classifier for any classes, with an honest account of how good it is.
//!
//! Features go into an [`ExamplesBuilder`], which scales them and finds the near-duplicates.
//! [`Examples::train`] in `train.rs` is the place to start reading: it weighs the parts of the
//! features, cross-validates, fits and calibrates a softmax regression, and gives the [`Model`]
//! with its [`Report`].

#[cfg(any(test, target_arch = "wasm32"))]
mod bytes;
mod calibration;
mod candidate;
mod confidence;
mod error;
mod examples;
#[cfg(any(test, target_arch = "wasm32"))]
pub mod explanation;
pub mod export;
mod familiarity;
mod folds;
mod groups;
mod head;
mod labels;
mod model;
mod parts;
#[cfg(any(test, target_arch = "wasm32"))]
pub mod pile;
pub mod report;
mod scaling;
mod settings;
mod subspace;
#[cfg(test)]
mod tests;
mod train;
mod validation;
mod weighing;

pub use calibration::Calibration;
pub use confidence::Coverage;
pub use error::ClassifierError;
pub use examples::{Examples, ExamplesBuilder, PhotoFacts};
pub use labels::{Label, Labelling};
pub use model::{Answer, Model};
pub use report::Report;
pub use settings::{PartShare, Settings};
