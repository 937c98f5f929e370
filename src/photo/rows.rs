//! Shrinks a photo as its rows are decoded, so that a huge one is never whole in memory.

use super::colour::{ColourSpace, Colours};
use super::{Picture, PictureError, Span, check_size, visible};

/// Twice a stored copy's side, so that the filtered resize has the last word.
const LEAST_SHRUNK_SIDE: u32 = 512;
/// A long panorama is shrunk although its short side is small, to about this many pixels.
const PANORAMA_PIXELS: u32 = 3_000_000;

/// What the samples of a pixel mean.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PixelLayout {
    pub colours: Colours,
    /// One more sample follows the colours: their opacity, which is not multiplied into them.
    pub has_alpha: bool,
    /// The sample of full brightness or opacity: 255, 65,535, or 1 for floating-point samples.
    pub full_scale: f32,
}

impl PixelLayout {
    pub fn bytes(colours: Colours, has_alpha: bool) -> Self {
        Self { colours, has_alpha, full_scale: 255.0 }
    }

    pub fn channels(self) -> usize {
        self.colours.channels() + usize::from(self.has_alpha)
    }
}

/// Takes a photo's rows from top to bottom, and keeps the mean of each square block of pixels.
pub struct Rows {
    width: u32,
    height: u32,
    layout: PixelLayout,
    block_side: usize,
    received: u32,
    /// The sum, for each column, of the rows since the last whole block.
    column_sums: Vec<f32>,
    /// The blocks' means. Colours are weighted by opacity, so that unseen ones leave no fringe.
    means: Vec<f32>,
    /// In their place, the samples of an 8-bit photo that is too small to shrink.
    bytes: Option<Vec<u8>>,
}

impl Rows {
    pub fn new(width: u32, height: u32, layout: PixelLayout) -> Result<Self, PictureError> {
        check_size(width, height)?;
        if width == 0 || height == 0 {
            return Err(PictureError::WrongLength { width, height, found: 0 });
        }
        let for_panorama = (width * height / PANORAMA_PIXELS).isqrt();
        let side = (width.min(height) / LEAST_SHRUNK_SIDE).max(for_panorama).max(1);
        let samples = (width.div_ceil(side) * height.div_ceil(side)) as usize * layout.channels();
        let keeps_bytes = side == 1 && layout.full_scale == 255.0;
        Ok(Self {
            width,
            height,
            layout,
            block_side: side as usize,
            received: 0,
            column_sums: vec![0.0; width as usize * layout.channels()],
            means: Vec::with_capacity(if keeps_bytes { 0 } else { samples }),
            bytes: keeps_bytes.then(|| Vec::with_capacity(samples)),
        })
    }

    /// Takes any number of whole rows.
    pub fn push<T: Copy + Into<f32>>(&mut self, samples: &[T]) {
        let rows = samples.chunks_exact(self.column_sums.len());
        for row in rows.take((self.height - self.received) as usize) {
            let rows_summed = self.received as usize % self.block_side + 1;
            self.received += 1;
            if let Some(bytes) = &mut self.bytes {
                bytes.extend(row.iter().map(|&sample| visible::nearest_byte(sample.into())));
                continue;
            }
            let (sums, faint) = (&mut self.column_sums[..], faintest(self.layout));
            match (self.layout.has_alpha, self.layout.channels()) {
                (false, _) => sums.iter_mut().zip(row).for_each(|(sum, &x)| *sum += x.into()),
                (true, 2) => add_weighted::<T, 2>(sums, row, faint),
                (true, 4) => add_weighted::<T, 4>(sums, row, faint),
                (true, _) => add_weighted::<T, 5>(sums, row, faint),
            }
            if rows_summed == self.block_side || self.received == self.height {
                match self.layout.channels() {
                    1 => self.end_blocks::<1>(rows_summed),
                    2 => self.end_blocks::<2>(rows_summed),
                    3 => self.end_blocks::<3>(rows_summed),
                    4 => self.end_blocks::<4>(rows_summed),
                    _ => self.end_blocks::<5>(rows_summed),
                }
            }
        }
    }

    fn end_blocks<const CHANNELS: usize>(&mut self, rows: usize) {
        let (columns, _) = self.column_sums.as_chunks::<CHANNELS>();
        if self.block_side == 1 && !self.layout.has_alpha {
            self.means.extend(&self.column_sums);
        } else {
            for block in columns.chunks(self.block_side) {
                let add = |a: [f32; CHANNELS], b: &[f32; CHANNELS]| {
                    std::array::from_fn(|channel| a[channel] + b[channel])
                };
                let sum = block.iter().fold([0.0; CHANNELS], add);
                let pixels = (block.len() * rows) as f32;
                let weight = if self.layout.has_alpha { sum[CHANNELS - 1] } else { pixels };
                let mut mean = sum.map(|total| total / weight);
                if self.layout.has_alpha {
                    mean[CHANNELS - 1] = weight / pixels;
                }
                self.means.extend_from_slice(&mean);
            }
        }
        self.column_sums.fill(0.0);
    }

    /// The picture in sRGB, with ordinary contrast and on a background that leaves it visible.
    pub fn finish(self, space: &ColourSpace) -> Result<Picture, PictureError> {
        let Self { width, height, layout, means, bytes, .. } = self;
        if self.received < height {
            let found = self.received as usize * self.column_sums.len();
            return Err(PictureError::WrongLength { width, height, found });
        }
        let (samples, opacity) = match bytes {
            Some(bytes) => split_opacity(bytes, layout),
            None => {
                let (means, opacity) = split_opacity(means, layout);
                let byte = |alpha: &f32| visible::nearest_byte(alpha * (255.0 / layout.full_scale));
                (visible::to_bytes(&means, layout, space), opacity.iter().map(byte).collect())
            }
        };
        let mut rgb = space.to_srgb(layout.colours, samples);
        visible::put_on_background(&mut rgb, &opacity);
        let side = self.block_side as u32;
        let picture = Picture::from_rgb(width.div_ceil(side), height.div_ceil(side), rgb)?;
        Ok(Picture { frame: Span::frame(width, height, side), ..picture })
    }
}

/// A wholly transparent pixel still weighs this much, so that its colour is never 0 / 0.
fn faintest(layout: PixelLayout) -> f32 {
    layout.full_scale / 65_536.0
}

fn add_weighted<T: Copy + Into<f32>, const CHANNELS: usize>(
    sums: &mut [f32],
    row: &[T],
    faintest: f32,
) {
    let (sums, pixels) = (sums.as_chunks_mut::<CHANNELS>().0, row.as_chunks::<CHANNELS>().0);
    for (sum, pixel) in sums.iter_mut().zip(pixels) {
        let weight = pixel[CHANNELS - 1].into() + faintest;
        // The same operation on every channel becomes one SIMD instruction.
        let mut samples = pixel.map(Into::into);
        samples[CHANNELS - 1] = 1.0;
        *sum = std::array::from_fn(|channel| sum[channel] + samples[channel] * weight);
    }
}

/// The pixels' colours, and their opacity if they have any.
pub(super) fn split_opacity<T: Copy>(samples: Vec<T>, layout: PixelLayout) -> (Vec<T>, Vec<T>) {
    fn split<T: Copy, const COLOURS: usize>(samples: &[T]) -> (Vec<T>, Vec<T>) {
        let pixels = || samples.chunks_exact(COLOURS + 1);
        let colours = pixels().map(|pixel| std::array::from_fn::<T, COLOURS, _>(|at| pixel[at]));
        (Vec::from_iter(colours).into_flattened(), pixels().map(|pixel| pixel[COLOURS]).collect())
    }
    match layout.colours {
        _ if !layout.has_alpha => (samples, Vec::new()),
        Colours::Grey => split::<T, 1>(&samples),
        Colours::Rgb => split::<T, 3>(&samples),
        Colours::Cmyk => split::<T, 4>(&samples),
    }
}
