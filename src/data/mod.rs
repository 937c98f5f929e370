//! Pictures, data sets and their files.
