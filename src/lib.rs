//! Logistic regression you can watch, and a photo classifier you can rely on.
//!
//! | Module | Holds |
//! |---|---|
//! | [`regression`] | The course's functions, the resumable descent, and softmax regression |
//! | [`ideas`] | The numbers behind the lesson's explorable figures |
//! | [`data`] | Pictures, data sets, their files, and the drawn set |
//! | [`features`] | Raw pixels and the two pretrained networks |
//! | [`classifier`] | Cross-validation, "not sure", the report and the export |

#[cfg(feature = "vision")]
pub mod classifier;
pub mod data;
#[cfg(feature = "vision")]
pub mod features;
#[cfg(feature = "lesson")]
pub mod ideas;
#[cfg(feature = "vision")]
mod linear;
pub mod regression;
#[cfg(target_arch = "wasm32")]
mod wasm;

#[cfg(target_arch = "wasm32")]
use wasm::log;

#[cfg(not(target_arch = "wasm32"))]
fn log(line: &str) {
    println!("{line}");
}
