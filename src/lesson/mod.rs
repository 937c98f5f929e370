//! The lesson's data sets and their files, the drawn set, and the numbers behind its figures.

mod converted;
mod drawn;
#[cfg(feature = "hdf5")]
mod hdf5;
#[cfg(feature = "lesson")]
pub mod homework;
#[cfg(feature = "lesson")]
pub mod ideas;

pub use converted::load_dataset;
pub use drawn::{Subject, draw_picture};
#[cfg(feature = "hdf5")]
pub use hdf5::{CourseFile, Split};

pub use crate::dataset::{DataError, Dataset, Examples, PIXEL_MAX};
