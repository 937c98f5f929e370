//! Logistic regression you can watch, and a photo classifier you can rely on.
//!
//! | Module | Holds |
//! |---|---|
//! | [`regression`] | The course's functions, the resumable descent, and softmax regression |
//! | [`lesson`] | The course's data sets, the drawn set and the figures' numbers |
//! | [`layout`] | From paths and label tables to classes, held-out and unlabelled photos |
//! | [`photo`] | From a file's bytes to an upright picture and its stored copy |
//! | [`features`] | Raw pixels and the two pretrained networks |
//! | [`classifier`] | Cross-validation, "not sure", the report and the export |

#[cfg(feature = "vision")]
pub mod classifier;
mod dataset;
#[cfg(feature = "vision")]
pub mod features;
mod kernels;
#[cfg(feature = "vision")]
pub mod layout;
pub mod lesson;
#[cfg(feature = "vision")]
mod onnx;
#[cfg(feature = "vision")]
pub mod photo;
pub mod regression;
#[cfg(target_arch = "wasm32")]
mod wasm;

#[cfg(target_arch = "wasm32")]
use wasm::log;

#[cfg(not(target_arch = "wasm32"))]
fn log(line: &str) {
    println!("{line}");
}
