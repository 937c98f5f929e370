//! Pictures, data sets and their files.

#[cfg(feature = "vision")]
pub mod picture;
