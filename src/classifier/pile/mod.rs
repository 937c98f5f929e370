//! From a pile of unlabelled photos to a labelled set, in few answers.
//!
//! A [`PileMap`] knows which photos of a sample are alike. It sorts the pile into clusters and picks
//! the photos to ask about. [`forecast`] says how many of the model's other guesses are right.

mod clusters;
mod forecast;
mod map;
mod questions;
#[cfg(test)]
mod tests;

pub use forecast::{SpotCheck, forecast, lead};
pub use map::PileMap;
pub use questions::Standing;
