//! Every tuned loop. Each is tested against a plain one.

pub mod descent;
#[cfg(feature = "vision")]
pub mod linear;
