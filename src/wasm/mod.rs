//! The only code that knows JavaScript. It converts and delegates.

#[cfg(feature = "vision")]
mod classifier;
mod convert;
#[cfg(feature = "vision")]
mod export;
#[cfg(feature = "vision")]
mod features;
#[cfg(feature = "vision")]
mod picture;
