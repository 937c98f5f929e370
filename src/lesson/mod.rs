//! The lesson's data sets and their files, the drawn set, and the numbers behind its figures.

mod converted;
mod dataset;
mod drawn;
pub(crate) mod error;
mod examples;
#[cfg(feature = "hdf5")]
mod hdf5;
#[cfg(feature = "lesson")]
pub mod ideas;

pub use converted::load_dataset;
pub use dataset::Dataset;
pub use drawn::{Subject, draw_picture};
pub use error::DataError;
pub(crate) use examples::Values;
pub use examples::{Examples, PIXEL_MAX};
#[cfg(feature = "hdf5")]
pub use hdf5::{CourseFile, Split};
