//! The lesson module's bindings.

mod arguments;
mod course;
mod dataset;
mod ideas;
mod trainer;
