//! Other ways to bend a score, to set beside the sigmoid.

use crate::regression::sigmoid;

/// max(0, z)
pub fn relu(z: f64) -> f64 {
    z.max(0.0)
}

/// max(0.1 z, z). Networks often use 0.01, a slope too slight to see in a plot.
pub fn leaky_relu(z: f64) -> f64 {
    z.max(0.1 * z)
}

/// e^zᵢ / Σ e^zⱼ: shares a probability of 1 among any number of classes.
pub fn softmax<const CLASSES: usize>(scores: [f64; CLASSES]) -> [f64; CLASSES] {
    // Taking off the largest score changes nothing, and keeps e^z from overflowing.
    let largest = scores.into_iter().fold(f64::MIN, f64::max);
    let powers = scores.map(|z| (z - largest).exp());
    let total: f64 = powers.iter().sum();
    powers.map(|power| power / total)
}

#[derive(Debug, Clone, Copy, PartialEq, serde::Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Activation {
    Sigmoid,
    Tanh,
    Relu,
    LeakyRelu,
    /// The first of three classes, where the other two score 0.
    Softmax,
}

impl Activation {
    pub fn apply(self, z: f64) -> f64 {
        match self {
            Self::Sigmoid => sigmoid(z),
            Self::Tanh => z.tanh(),
            Self::Relu => relu(z),
            Self::LeakyRelu => leaky_relu(z),
            Self::Softmax => softmax([z, 0.0, 0.0])[0],
        }
    }
}
