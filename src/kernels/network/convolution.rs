//! A convolution in which every output sees every channel: a dense layer on each window.

use ndarray::ArrayView2;

use super::activation::Activation;
use super::dense::{BLOCK, Dense};
use super::quantise::{Scale, Signs};
use super::reduce::{larger, smaller, squares};
use super::window::Window;
use crate::kernels::integer::{Bits, Buffers};
use crate::kernels::widest::with_widest_vectors;

/// A window's row of at most this many values is copied as a fixed array, which needs no call.
const SHORT_ROW: usize = 16;

pub struct Convolution {
    window: Window,
    dense: Dense,
}

impl Convolution {
    /// `weights` is (output, row × column × channel), as integers with one scale for each output.
    pub fn new(
        window: Window,
        weights: ArrayView2<i16>,
        scales: &[f32],
        bias: &[f32],
        signs: Signs,
    ) -> Self {
        assert_eq!(weights.ncols(), window.size * window.size * window.channels);
        Self { window, dense: Dense::with_bits(weights, scales, bias, Bits::Sixteen, signs) }
    }

    /// From (row, column, channel) to (place, output). The window must fit `shape`.
    pub fn apply(&self, picture: &[f32], shape: [usize; 2], activation: Activation) -> Vec<f32> {
        let Self { window, dense } = self;
        if (window.size, window.stride, window.padding) == (1, 1, 0) {
            return dense.apply(picture, activation);
        }
        // Windows overlap, so the whole picture is rounded once, to one scale.
        let scale = self.scale_for(picture);
        let (padded, pitch) = with_widest_vectors(
            #[inline(always)]
            || {
                window.pad(picture, shape, dense.signs.zero(), SHORT_ROW, |row, out| {
                    scale.quantise(row, out)
                })
            },
        );
        let corners = window.corners(window.places(shape).expect("the window fits"), pitch);
        let (depth, run) = (dense.depth(), window.size * window.channels);
        let mut out = vec![0.0; corners.len() * dense.outputs()];
        let (mut integers, mut buffers) = (vec![0; BLOCK * depth + SHORT_ROW], Buffers::default());
        for (corners, out) in corners.chunks(BLOCK).zip(out.chunks_mut(BLOCK * dense.outputs())) {
            for (place, corner) in corners.iter().enumerate() {
                for row in 0..window.size {
                    let from = &padded[corner + row * pitch..];
                    let to = &mut integers[place * depth + row * run..];
                    // What a short copy takes too much is overwritten, or meets weights of zero.
                    match (to.first_chunk_mut::<SHORT_ROW>(), from.first_chunk()) {
                        (Some(to), Some(from)) if run <= SHORT_ROW => *to = *from,
                        _ => to[..run].copy_from_slice(&from[..run]),
                    }
                }
            }
            let integers = &integers[..corners.len() * depth];
            dense.apply_to_block(integers, &[scale; BLOCK], activation, &mut buffers, out);
        }
        out
    }

    /// The finest scale at which no window's sums can overflow.
    fn scale_for(&self, picture: &[f32]) -> Scale {
        let Window { size, channels, .. } = self.window;
        let (mut largest, mut fullest) = (0.0, 0.0);
        for piece in picture.chunks((size * channels).next_multiple_of(96)) {
            let [largest_here, sum] = squares(piece);
            (largest, fullest) = (larger(largest, largest_here), larger(fullest, sum));
        }
        // Two bounds on a window's sum of squares. Each of its rows lies within two pieces.
        let bound = smaller(self.dense.inputs() as f32 * largest, (2 * size) as f32 * fullest);
        Scale::bounding(largest.sqrt(), bound.sqrt(), self.dense.longest_row, self.dense.signs)
    }
}
