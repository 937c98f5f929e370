//! A convolution that filters each channel by itself, in floats.

use ndarray::{ArrayView3, s};

use super::activation::Activation;
use super::window::Window;
use crate::kernels::widest::with_widest_vectors;

/// Channels that are summed together: as many as keep the adders busy.
const GROUP: usize = 32;
type Group = [f32; GROUP];

pub struct Depthwise {
    window: Window,
    /// (group, row, column)
    weights: Vec<Group>,
    bias: Vec<Group>,
}

impl Depthwise {
    /// `weights` is (channel, row, column). `None` unless the channels make whole groups.
    pub fn new(window: Window, weights: ArrayView3<f32>, bias: &[f32]) -> Option<Self> {
        assert_eq!(weights.dim(), (window.channels, window.size, window.size));
        let (bias, []) = bias.as_chunks::<GROUP>() else { return None };
        let mut ordered = Vec::<f32>::new();
        for first in (0..window.channels).step_by(GROUP) {
            let group = weights.slice(s![first..first + GROUP, .., ..]);
            ordered.extend(group.permuted_axes([1, 2, 0]));
        }
        Some(Self { window, weights: ordered.as_chunks().0.into(), bias: bias.into() })
    }

    /// From (row, column, channel) to (place, channel). The window must fit `shape`.
    pub fn apply(&self, picture: &[f32], shape: [usize; 2], activation: Activation) -> Vec<f32> {
        let Self { window, .. } = self;
        let (padded, pitch) =
            window.pad(picture, shape, 0.0, 0, |row, out| out.copy_from_slice(row));
        let corners = window.corners(window.places(shape).expect("the window fits"), pitch);
        let (pixels, groups) = (padded.as_chunks::<GROUP>().0, self.bias.len());
        let taps = (0..window.size * window.size)
            .map(|tap| tap / window.size * pitch / GROUP + tap % window.size * groups);
        let taps = Vec::from_iter(taps);
        let mut out = vec![0.0; corners.len() * window.channels];
        with_widest_vectors(
            #[inline(always)]
            || {
                for (corner, out) in corners.iter().zip(out.chunks_exact_mut(window.channels)) {
                    let filters = self.weights.chunks_exact(taps.len()).zip(&self.bias);
                    for (group, (out, (weights, bias))) in
                        out.as_chunks_mut().0.iter_mut().zip(filters).enumerate()
                    {
                        let pixels = &pixels[corner / GROUP + group..];
                        let mut sums = *bias;
                        for (&tap, weights) in taps.iter().zip(weights) {
                            let pixel = &pixels[tap];
                            for at in 0..GROUP {
                                sums[at] += pixel[at] * weights[at];
                            }
                        }
                        *out = sums;
                    }
                }
                activation.apply(&mut out);
            },
        );
        out
    }
}
