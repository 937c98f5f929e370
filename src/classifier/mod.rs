//! A classifier for any classes, with an honest account of how good it is.
//!
//! Features go into an [`ExamplesBuilder`]. [`Examples::train`] groups near-identical photos into
//! shots, lets cross-validation choose the settings, fits a softmax regression, and gives the
//! [`Classifier`] with its [`Report`].
//!
//! ```
//! use std::num::NonZeroU16;
//! use whisker_classifier::classifier::{ExamplesBuilder, Layout};
//!
//! let three_values = Layout::new(NonZeroU16::new(3).unwrap(), 0);
//! let mut photos = ExamplesBuilder::new(three_values, 4, 0)?;
//! for features in [[9.0, 1.0, 0.0], [8.0, 0.0, 2.0], [1.0, 9.0, 0.0], [0.0, 7.0, 2.0]] {
//!     photos.push(&features)?;
//! }
//! let (classifier, report) = photos.finish()?.train(&[0, 0, 1, 1])?;
//!
//! assert_eq!(classifier.answer(&[1.0, 8.0, 1.0])?.label, 1);
//! assert!(classifier.answer(&[0.0, 1.0, 9.0])?.unsure);
//! assert_eq!(report.cross_validated.accuracy, None, "four photos are too few to judge by");
//! # Ok::<(), whisker_classifier::classifier::ClassifierError>(())
//! ```

mod calibration;
mod error;
mod examples;
pub mod export;
mod labels;
mod layout;
mod likeness;
mod model;
mod report;
mod scaling;
mod search;
mod shots;
mod train;
mod unsure;

pub use calibration::Calibration;
pub use error::ClassifierError;
pub use examples::{Examples, ExamplesBuilder, MOST_PHOTOS};
pub use labels::MOST_CLASSES;
pub use layout::Layout;
pub use model::{Answer, Classifier};
pub use report::{Cell, ClassScore, Doubt, Estimate, Report, Score};
pub use search::Settings;
