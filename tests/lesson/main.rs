#![cfg(all(feature = "lesson", feature = "hdf5"))]

mod common;
mod course;
mod files;
mod ideas;
mod reference_runs;
mod tuned;
