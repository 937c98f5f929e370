//! Logistic regression you can watch, and a photo classifier you can rely on.
//!
//! The classifier is one pipeline, and [`Pipeline`] has a method for each of its stages:
//!
//! ```text
//! files → layout → photo → features → logistic regression → report, answer, export
//! ```
//!
//! ```no_run
//! use std::fs;
//! use whisker_classifier::{FeatureKind, Pipeline, read_folder};
//!
//! let pipeline = Pipeline::new(FeatureKind::Fast, fs::read("fast-3.onnx")?)?;
//! let (paths, layout) = read_folder("photos")?;
//! let photos = pipeline.read_photos(&paths, &layout.readings[0]);
//! let (model, report) = pipeline.train(&photos.examples)?;
//!
//! let answer = pipeline.classify(&model, &fs::read("new.jpg")?)?;
//! println!("{} ({:?})", model.labels()[answer.label], report.verdict.grade);
//! fs::write("model.onnx", pipeline.export(&model)?)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`ExportedModel`] runs an exported file. The course's exercise is in [`regression`], and its
//! data sets are in [`lesson`].

// The page's bindings use more of the stages than this front door does, so it is the wasm build
// that finds what nothing uses.
#![cfg_attr(not(target_arch = "wasm32"), allow(dead_code, unused_imports))]

#[cfg(feature = "vision")]
mod classifier;
mod dataset;
#[cfg(feature = "vision")]
mod features;
mod kernels;
#[cfg(feature = "vision")]
mod layout;
pub mod lesson;
#[cfg(feature = "vision")]
mod onnx;
#[cfg(feature = "vision")]
mod photo;
#[cfg(feature = "vision")]
mod pipeline;
pub mod regression;
#[cfg(target_arch = "wasm32")]
mod wasm;

#[cfg(feature = "vision")]
pub use {
    classifier::export::{ExportError, ExportedModel},
    classifier::{Answer, ClassifierError, Model, Report},
    features::{FeatureError, FeatureKind, Precision, convert as convert_weights},
    layout::{Layout, LayoutError, LayoutProblem, Placement, Reading, read_folder},
    photo::{Format, Picture, PictureError},
    pipeline::{Error, Example, LabelledPhotos, PhotoFeatures, Pipeline, Skipped},
};

/// The parts of a [`Report`].
#[cfg(feature = "vision")]
pub mod report {
    pub use crate::classifier::report::*;
    pub use crate::classifier::{Calibration, Coverage, PartShare, Settings};
    pub use crate::features::PartName;
}

#[cfg(target_arch = "wasm32")]
use wasm::log;

#[cfg(not(target_arch = "wasm32"))]
fn log(line: &str) {
    println!("{line}");
}
