//! The lesson's bindings. The `trainer` module has only what the page's first screen needs.

#[cfg(feature = "lesson")]
mod course;
mod dataset;
#[cfg(feature = "lesson")]
mod ideas;
#[cfg(feature = "lesson")]
mod matrices;
#[cfg(feature = "lesson")]
mod photos;
mod trainer;
mod values;
