//! A convolution that filters each channel by itself.

use bytemuck::cast;
use ndarray::{ArrayView3, s};
use wide::f32x4;

use super::windows::{LANES, Windows};

/// Channels that are summed together: as many as keep the adders busy.
const GROUP: usize = 32;
type Group = [f32x4; GROUP / LANES];

pub struct Depthwise {
    /// (group, row, column)
    taps: Vec<Group>,
    bias: Vec<Group>,
    size: usize,
}

impl Depthwise {
    /// `taps` is (channel, row, column). `None` unless the channels make whole groups.
    pub fn new(taps: ArrayView3<f32>, bias: &[f32]) -> Option<Self> {
        let (channels, size, _) = taps.dim();
        let (groups, []) = bias.as_chunks::<GROUP>() else { return None };
        let mut ordered = Vec::<f32>::new();
        for first in (0..channels).step_by(GROUP) {
            ordered.extend(taps.slice(s![first..first + GROUP, .., ..]).permuted_axes([1, 2, 0]));
        }
        let taps = ordered.as_chunks::<GROUP>().0.iter().map(|&group| cast(group)).collect();
        Some(Self { taps, bias: groups.iter().map(|&group| cast(group)).collect(), size })
    }

    /// (window, channel), with no value below `floor`.
    pub fn apply(&self, windows: &Windows, floor: f32) -> Vec<f32> {
        let (groups, floor) = (self.bias.len(), f32x4::splat(floor));
        let mut out = Vec::<[f32; GROUP]>::with_capacity(windows.count() * groups);
        for window in 0..windows.count() {
            let filters = self.taps.chunks_exact(self.size * self.size).zip(&self.bias);
            out.extend(filters.enumerate().map(|(group, (taps, &bias))| {
                let mut sums = bias;
                for (run, taps) in windows.runs(window).zip(taps.chunks_exact(self.size)) {
                    let pixels = run.as_chunks::<GROUP>().0;
                    for (column, tap) in taps.iter().enumerate() {
                        let pixel: Group = cast(pixels[column * groups + group]);
                        sums = std::array::from_fn(|at| sums[at] + pixel[at] * tap[at]);
                    }
                }
                cast::<Group, [f32; GROUP]>(sums.map(|sum| sum.fast_max(floor)))
            }));
        }
        out.into_flattened()
    }
}
