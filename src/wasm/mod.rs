//! The only code that knows JavaScript. It converts and delegates.

#[cfg(feature = "vision")]
mod classifier;
mod convert;
#[cfg(feature = "vision")]
mod export;
#[cfg(feature = "vision")]
mod features;
#[cfg(feature = "hdf5")]
mod hdf5;
#[cfg(feature = "lesson")]
mod lesson;
#[cfg(feature = "vision")]
mod picture;

pub fn log(line: &str) {
    web_sys::console::log_1(&line.into());
}
