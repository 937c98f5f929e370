//! Where a convolution's kernel lies on a picture.

use std::borrow::Cow;

use ndarray::{Array2, ArrayView2, CowArray, Ix2};

/// Values in a vector.
pub(super) const LANES: usize = 4;

/// A square kernel's geometry.
#[derive(Debug, Clone, Copy)]
pub struct Kernel {
    pub size: usize,
    pub stride: usize,
    /// Pixels of zeros on each side.
    pub padding: usize,
    pub channels: usize,
}

impl Kernel {
    /// A linear layer is a convolution over a picture of one column.
    pub fn pointwise(channels: usize) -> Self {
        Self { size: 1, stride: 1, padding: 0, channels }
    }

    /// The values under one of the kernel's rows, which lie together.
    pub(super) fn run(self) -> usize {
        self.size * self.channels
    }
}

/// A padded picture, and the place of each window on it.
pub struct Windows<'a> {
    padded: Cow<'a, [f32]>,
    /// Values from one padded row to the next.
    pitch: usize,
    kernel: Kernel,
    /// Windows down and across.
    pub shape: [usize; 2],
}

impl<'a> Windows<'a> {
    /// `None` if the picture does not suit the kernel.
    pub fn new(picture: &'a [f32], [height, width]: [usize; 2], kernel: Kernel) -> Option<Self> {
        let Kernel { size, stride, padding, channels } = kernel;
        let fitting = |length: usize| Some((length + 2 * padding).checked_sub(size)? / stride + 1);
        let shape = [fitting(height)?, fitting(width)?];
        if picture.is_empty() || picture.len() != height * width * channels {
            return None;
        }
        let pitch = (width + 2 * padding) * channels;
        let padded = if padding == 0 && kernel.run().is_multiple_of(LANES) {
            Cow::Borrowed(picture)
        } else {
            // A run is read in whole vectors, so the last one may reach past the picture.
            let mut padded = vec![0.0; (height + 2 * padding) * pitch + LANES];
            for (row, values) in picture.chunks(width * channels).enumerate() {
                let start = (row + padding) * pitch + padding * channels;
                padded[start..][..values.len()].copy_from_slice(values);
            }
            Cow::Owned(padded)
        };
        Some(Self { padded, pitch, kernel, shape })
    }

    pub(super) fn count(&self) -> usize {
        self.shape[0] * self.shape[1]
    }

    /// One window in each row.
    pub(super) fn matrix(&self) -> CowArray<'_, f32, Ix2> {
        const FITS: &str = "the windows hold this many values";
        let Kernel { size, stride, .. } = self.kernel;
        let (run, shape) = (self.kernel.run(), (self.count(), size * self.kernel.run()));
        if (size, stride) == (1, 1) {
            return ArrayView2::from_shape(shape, &self.padded).expect(FITS).into();
        }
        let mut values = Vec::with_capacity(shape.0 * shape.1);
        for window in 0..self.count() {
            self.runs(window).for_each(|rest| values.extend_from_slice(&rest[..run]));
        }
        Array2::from_shape_vec(shape, values).expect(FITS).into()
    }

    /// Each row of a window, followed by the rest of the picture.
    #[inline(always)]
    pub(super) fn runs(&self, window: usize) -> impl Iterator<Item = &[f32]> {
        let (down, across) = (window / self.shape[1], window % self.shape[1]);
        let corner = (down * self.pitch + across * self.kernel.channels) * self.kernel.stride;
        (0..self.kernel.size).map(move |row| &self.padded[corner + row * self.pitch..])
    }
}
