//! A convolution or linear layer in 16-bit fixed point.
//!
//! Wasm multiplies eight pairs of 16-bit integers in the time of four floats. Each window and each
//! output's weights get a scale of their own, as fine as lets no sum pass 2³¹: by Cauchy and
//! Schwarz, a dot product is at most the product of the two lengths.

use bytemuck::cast;
use ndarray::ArrayView3;
use wide::{f32x4, i16x8, i32x4};

use super::windows::{Kernel, LANES, Windows};

/// A tile is this many windows by this many outputs. Its sums stay in registers.
const ROWS: usize = 4;
const OUTPUTS: usize = 2 * LANES;
/// Tiles of windows that are rounded at a time, which then stay in the cache.
const BLOCK: usize = 32;
const LARGEST_VALUE: f32 = 32_766.0;
/// 2³¹, less room for the rounding of both factors.
const LARGEST_SUM: f32 = 2.1e9;

/// Two 16-bit values, which one lane multiplies and adds.
type Pair = i32;

/// A tile's outputs.
struct Panel {
    /// (pair, output)
    weights: Vec<[Pair; OUTPUTS]>,
    scales: [f32x4; 2],
    bias: [f32x4; 2],
}

pub struct FixedPoint {
    panels: Vec<Panel>,
    /// Vectors in a row of the kernel, the last filled up with weights of zero.
    run: usize,
    /// Vectors of pairs in a window.
    steps: usize,
    /// The greatest length that a rounded window may have.
    longest_window: f32,
}

impl FixedPoint {
    pub const OUTPUTS: usize = OUTPUTS;

    /// `taps` is (output, row, run). With `scales`, they are whole numbers of those, and stay exact.
    /// `None` unless `bias` is a multiple of [`Self::OUTPUTS`] long.
    pub fn new(
        kernel: Kernel,
        taps: ArrayView3<f32>,
        scales: Option<&[f32]>,
        bias: &[f32],
    ) -> Option<Self> {
        let (biases, []) = bias.as_chunks::<OUTPUTS>() else { return None };
        let run = kernel.run().div_ceil(LANES);
        let steps = (kernel.size * run).div_ceil(2);
        let mut panels = Vec::from_iter(biases.iter().map(|&bias| Panel {
            weights: vec![[0; OUTPUTS]; steps * LANES],
            scales: Default::default(),
            bias: cast(bias),
        }));
        let (mut filter, mut longest) = (vec![f32x4::ZERO; 2 * steps], 1.0_f32);
        for (output, rows) in taps.outer_iter().enumerate() {
            let values: &mut [f32] = bytemuck::cast_slice_mut(&mut filter);
            for (values, row) in values.chunks_mut(run * LANES).zip(rows.outer_iter()) {
                values.iter_mut().zip(row).for_each(|(value, &tap)| *value = tap);
            }
            let size = filter.iter().fold(Size::default(), |size, &vector| size.with(vector));
            let gain = if scales.is_some() { 1.0 } else { size.gain(LARGEST_SUM.sqrt()) };
            longest = longest.max(size.length() * gain);
            let (panel, place) = (&mut panels[output / OUTPUTS], output % OUTPUTS);
            let scale = scales.map_or(gain.recip(), |scales| scales[output]);
            bytemuck::cast_mut::<_, [f32; OUTPUTS]>(&mut panel.scales)[place] = scale;
            for (step, &values) in panel.weights.chunks_mut(LANES).zip(filter.as_chunks().0) {
                step.iter_mut().zip(pairs(values, gain)).for_each(|(all, pair)| all[place] = pair);
            }
        }
        Some(Self { panels, run, steps, longest_window: LARGEST_SUM / longest })
    }

    /// (window, output), with no value below `floor`.
    pub fn apply(&self, windows: &Windows, floor: f32) -> Vec<f32> {
        let (width, floor) = (self.panels.len(), f32x4::splat(floor));
        let tiles = windows.count().div_ceil(ROWS);
        let block = BLOCK.min(tiles);
        let mut out = vec![[0.0; OUTPUTS]; tiles * ROWS * width];
        let mut rounded = vec![[0; LANES]; block * ROWS * self.steps];
        let mut scales = vec![[0.0; ROWS]; block];
        let mut window = vec![f32x4::ZERO; 2 * self.steps];
        for (index, out) in out.chunks_mut(block * ROWS * width).enumerate() {
            let first = index * block * ROWS;
            for row in 0..(block * ROWS).min(windows.count() - first) {
                let gain = self.gather(windows, first + row, &mut window).gain(self.longest_window);
                scales[row / ROWS][row % ROWS] = gain.recip();
                let steps = &mut rounded[row * self.steps..][..self.steps];
                for (step, &values) in steps.iter_mut().zip(window.as_chunks().0) {
                    *step = pairs(values, gain);
                }
            }
            for (column, panel) in self.panels.iter().enumerate() {
                let tiles = rounded.chunks_exact(ROWS * self.steps).zip(&scales);
                for (out, (rows, scales)) in out.chunks_exact_mut(ROWS * width).zip(tiles) {
                    panel.tile(rows.as_flattened(), scales, floor, &mut out[column..], width);
                }
            }
        }
        out.truncate(windows.count() * width);
        out.into_flattened()
    }

    /// Copies a window's runs end to end, and measures them. Where a run ends within a vector, as on
    /// RGB, the next pixel's values come along: they count in the size, and meet weights of zero.
    #[inline(always)]
    fn gather(&self, windows: &Windows, window: usize, out: &mut [f32x4]) -> Size {
        let mut size = Size::default();
        for (run, out) in windows.runs(window).zip(out.chunks_exact_mut(self.run)) {
            for (out, &vector) in out.iter_mut().zip(run.as_chunks().0) {
                *out = vector.into();
                size = size.with(*out);
            }
        }
        size
    }
}

impl Panel {
    /// Writes a tile's rows to `out`, `pitch` apart.
    #[inline(never)]
    fn tile(
        &self,
        rows: &[Pair],
        scales: &[f32; ROWS],
        floor: f32x4,
        out: &mut [[f32; OUTPUTS]],
        pitch: usize,
    ) {
        let mut sums = [[i32x4::ZERO; 2]; ROWS];
        let count = self.weights.len();
        let rows: [_; ROWS] = std::array::from_fn(|row| &rows[row * count..][..count]);
        // One pair a turn: unrolled, browsers load everything first and run out of registers.
        for (pair, &weights) in self.weights.iter().enumerate() {
            let weights: [i16x8; 2] = cast(weights);
            for row in 0..ROWS {
                let values: i16x8 = cast(i32x4::splat(rows[row][pair]));
                for half in 0..2 {
                    sums[row][half] += values.dot(weights[half]);
                }
            }
        }
        for row in 0..ROWS {
            let scale = f32x4::splat(scales[row]);
            out[row * pitch] = cast([0, 1].map(|half| {
                let product = sums[row][half].round_float() * scale * self.scales[half];
                (product + self.bias[half]).fast_max(floor)
            }));
        }
    }
}

/// How large some values are, lane by lane.
#[derive(Clone, Copy, Default)]
struct Size {
    squares: f32x4,
    largest_square: f32x4,
}

impl Size {
    #[inline(always)]
    fn with(self, values: f32x4) -> Self {
        let squares = values * values;
        Self {
            squares: self.squares + squares,
            largest_square: self.largest_square.fast_max(squares),
        }
    }

    #[inline(always)]
    fn length(self) -> f32 {
        self.squares.reduce_add().sqrt()
    }

    /// The most that the values can be multiplied by, to fit 16 bits and be no longer than `longest`.
    #[inline(always)]
    fn gain(self, longest: f32) -> f32 {
        let larger = |a: f32, b: f32| if a > b { a } else { b };
        let largest = self.largest_square.to_array().into_iter().fold(1e-30, larger).sqrt();
        larger(largest * LARGEST_VALUE.recip(), self.length() / longest).recip()
    }
}

/// Rounds a step's values times `gain` to 16 bits, two to a lane.
#[inline(always)]
fn pairs(values: [f32x4; 2], gain: f32) -> [Pair; LANES] {
    // Adding 1.5·2²³ leaves the nearest whole number in a float's low bits.
    let [low, high]: [i32x4; 2] = cast(values.map(|vector| vector * gain + 12_582_912.0));
    ((low & i32x4::splat(0xFFFF)) | (high << 16_u32)).to_array()
}
