//! The only code that knows JavaScript. It converts and delegates.

mod convert;
#[cfg(feature = "vision")]
mod features;
#[cfg(feature = "vision")]
mod picture;
