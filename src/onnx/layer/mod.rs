//! The layers that Whisker runs on its own kernels, in place of rten's operators.
//!
//! A graph spells a layer out in several standard operators, so that any ONNX runtime can run it.
//! `recognise.rs` finds those runs of nodes, and this file runs what it found.

mod cursor;
mod recognise;
mod values;

pub use cursor::GraphIndex;
use rten_tensor::{Tensor, TensorView};
use values::Places;

use crate::kernels::network::{
    Activation, Convolution, Dense, Depthwise, LayerNorm, Window, add_to, channel_distances,
    channel_means, self_attention,
};

pub struct Layer {
    operation: Operation,
    /// The names of the values that it reads, in the order that its operation describes.
    pub inputs: Vec<String>,
    pub output: String,
}

enum Operation {
    /// Takes an input and, if there is a residual connection, the shortcut to add to the result.
    Weighted(Weights, Activation),
    LayerNorm(LayerNorm),
    /// Takes each token's queries, keys and values, side by side.
    SelfAttention {
        width: usize,
        heads: usize,
    },
    /// Each channel's mean over the places.
    Mean,
    /// Takes a value and a centre for each channel, and gives √Σ (value − centre)² over the places.
    Distance,
    /// A transposition that leaves the channels last in memory, as the next layer wants them.
    ChannelsFirst,
}

enum Weights {
    Dense(Dense),
    Convolution(Window, Convolution),
    Depthwise(Window, Depthwise),
}

impl Layer {
    /// `None` if the shapes of `inputs` do not suit the layer.
    pub fn run(&self, inputs: &[TensorView]) -> Option<Tensor> {
        let (first, second) = (inputs.first()?, inputs.get(1));
        let input = match self.operation {
            Operation::ChannelsFirst => Places::of_channels_last(first)?,
            _ => Places::of(first)?,
        };
        let Places { values, shape, channels, .. } = &input;
        Some(match &self.operation {
            Operation::Weighted(weights, activation) => {
                let (mut result, shape) = weights.apply(&input, *activation)?;
                if let Some(shortcut) = second {
                    let shortcut = Places::of(shortcut)?;
                    let fits = shortcut.shape == shape && shortcut.values.len() == result.len();
                    add_to(&mut result, fits.then_some(&shortcut.values)?);
                }
                input.tensor_like(result, shape)
            }
            Operation::LayerNorm(norm) => {
                let fits = !input.is_picture && *channels == norm.gain.len();
                input.tensor_like(fits.then(|| norm.apply(values))?, *shape)
            }
            &Operation::SelfAttention { width, heads } => {
                let fits = !input.is_picture && *channels == 3 * width;
                input.tensor_like(fits.then(|| self_attention(values, width, heads))?, *shape)
            }
            Operation::Mean => input.tensor_like(channel_means(values, *channels), [1, 1]),
            Operation::Distance => {
                let centres = Places::of(second?).filter(|it| it.channels == *channels)?;
                let fits = centres.shape == [1, 1];
                input.tensor_like(fits.then(|| channel_distances(values, &centres.values))?, [1, 1])
            }
            Operation::ChannelsFirst => input.tensor_like(values.to_vec(), *shape),
        })
    }
}

impl Weights {
    /// The result, and its places down and across.
    fn apply(&self, input: &Places, activation: Activation) -> Option<(Vec<f32>, [usize; 2])> {
        let Places { values, shape, channels, is_picture } = input;
        let places_of = |window: &Window| {
            window.places(*shape).filter(|_| *is_picture && *channels == window.channels)
        };
        match self {
            Self::Dense(dense) => (!is_picture && *channels == dense.inputs())
                .then(|| (dense.apply(values, activation), *shape)),
            Self::Convolution(window, convolution) => places_of(window)
                .map(|places| (convolution.apply(values, *shape, activation), places)),
            Self::Depthwise(window, depthwise) => places_of(window)
                .map(|places| (depthwise.apply(values, *shape, activation), places)),
        }
    }
}

#[cfg(test)]
mod tests;
