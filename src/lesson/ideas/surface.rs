//! The cost of a neuron with one input, which has few enough parameters to draw.

use serde::{Deserialize, Serialize};

use crate::lesson::{DataError, Examples};
use crate::regression::{descend, loss, sigmoid};

/// (a − y)², where a = σ(z). It flattens out wherever the sigmoid does, right or wrong.
pub fn squared_error(z: f64, y: f64) -> f64 {
    (sigmoid(z) - y).powi(2)
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Loss {
    Log,
    Squared,
}

impl Loss {
    fn value(self, z: f64, y: f64) -> f64 {
        match self {
            Self::Log => loss(z, y),
            Self::Squared => squared_error(z, y),
        }
    }

    /// The derivative with respect to z.
    fn slope(self, z: f64, y: f64) -> f64 {
        let a = sigmoid(z);
        match self {
            Self::Log => a - y,
            Self::Squared => 2.0 * (a - y) * a * (1.0 - a),
        }
    }
}

/// (w, b, cost)
#[cfg_attr(target_arch = "wasm32", tsify::declare)]
pub type SurfacePoint = [f64; 3];

/// A descent over a [`Surface`].
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(rename = "SurfacePath"))]
pub struct Path {
    /// From the start.
    pub points: Vec<SurfacePoint>,
    /// Whether it ended within [`Surface::NEAR`] of the lowest cost.
    pub arrived: bool,
}

/// The cost over (w, b), where each photo's one input is its warmth: its mean red less its mean
/// blue, in standard deviations from the set's mean.
#[derive(Debug, Clone)]
pub struct Surface {
    /// (x, y)
    examples: Vec<(f64, f64)>,
    loss: Loss,
    lowest: SurfacePoint,
}

impl Surface {
    pub const LEARNING_RATE: f64 = 1.0;
    pub const STEPS: usize = 100;
    pub const NEAR: f64 = 0.005;
    /// Enough for either loss to settle, from (0, 0).
    const STEPS_TO_SETTLE: usize = 2000;

    pub fn new(photos: &Examples, loss: Loss) -> Result<Self, DataError> {
        let red_less_blue = |pixel: &[u8; 3]| f64::from(pixel[0]) - f64::from(pixel[2]);
        let warmths: Vec<f64> = (photos.pixels()?.chunks(photos.width()))
            .map(|photo| photo.as_chunks().0.iter().map(red_less_blue).sum())
            .collect();
        let count = warmths.len() as f64;
        let mean = warmths.iter().sum::<f64>() / count;
        let variance = warmths.iter().map(|warmth| (warmth - mean).powi(2)).sum::<f64>() / count;
        let inputs = warmths.iter().map(|warmth| (warmth - mean) / variance.sqrt().max(1.0));
        let examples = inputs.zip(photos.y()).collect();

        let mut surface = Self { examples, loss, lowest: [0.0; 3] };
        let (w, b) = (0..Self::STEPS_TO_SETTLE).fold((0.0, 0.0), |at, _| surface.step(at));
        surface.lowest = [w, b, surface.cost(w, b)];
        Ok(surface)
    }

    pub fn lowest(&self) -> SurfacePoint {
        self.lowest
    }

    pub fn cost(&self, w: f64, b: f64) -> f64 {
        self.mean(|x, y| self.loss.value(w * x + b, y))
    }

    /// The cost at the middles of `side` × `side` cells that span ±`reach`. Along a row w rises,
    /// and from row to row b falls, as on a plot.
    pub fn grid(&self, side: u8, reach: f64) -> Vec<f64> {
        let along = move |cell: u8| ((f64::from(cell) + 0.5) / f64::from(side) * 2.0 - 1.0) * reach;
        let row = |row| (0..side).map(move |column| self.cost(along(column), -along(row)));
        (0..side).flat_map(row).collect()
    }

    pub fn descend_from(&self, w: f64, b: f64) -> Path {
        let places = std::iter::successors(Some((w, b)), |&at| Some(self.step(at)));
        let points: Vec<_> =
            places.take(Self::STEPS + 1).map(|(w, b)| [w, b, self.cost(w, b)]).collect();
        Path { arrived: points[Self::STEPS][2] - self.lowest[2] < Self::NEAR, points }
    }

    fn step(&self, (w, b): (f64, f64)) -> (f64, f64) {
        let dw = self.mean(|x, y| self.loss.slope(w * x + b, y) * x);
        let db = self.mean(|x, y| self.loss.slope(w * x + b, y));
        (descend(w, Self::LEARNING_RATE, dw), descend(b, Self::LEARNING_RATE, db))
    }

    fn mean(&self, term: impl Fn(f64, f64) -> f64) -> f64 {
        self.examples.iter().map(|&(x, y)| term(x, y)).sum::<f64>() / self.examples.len() as f64
    }
}
