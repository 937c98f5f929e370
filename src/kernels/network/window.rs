//! Where a convolution's window lies on a picture.

/// The square of pixels that a convolution sees at a time.
#[derive(Debug, Clone, Copy)]
pub struct Window {
    pub size: usize,
    pub stride: usize,
    /// Pixels of zeros on each side of the picture.
    pub padding: usize,
    pub channels: usize,
}

impl Window {
    /// How many places it has down and across a picture. `None` if it does not fit.
    pub fn places(self, [height, width]: [usize; 2]) -> Option<[usize; 2]> {
        let along = |length: usize| {
            Some((length + 2 * self.padding).checked_sub(self.size)? / self.stride + 1)
        };
        Some([along(height)?, along(width)?])
    }

    /// A picture of `zero`s with room for the padding and `spare` values more, and its values in a
    /// row. `copy` fills in each row of `picture`.
    #[inline(always)]
    pub(super) fn pad<T: Copy>(
        self,
        picture: &[f32],
        [height, width]: [usize; 2],
        zero: T,
        spare: usize,
        copy: impl Fn(&[f32], &mut [T]),
    ) -> (Vec<T>, usize) {
        let Self { padding, channels, .. } = self;
        let pitch = (width + 2 * padding) * channels;
        let mut padded = vec![zero; (height + 2 * padding) * pitch + spare];
        for (row, values) in picture.chunks(width * channels).enumerate() {
            let start = (row + padding) * pitch + padding * channels;
            copy(values, &mut padded[start..][..values.len()]);
        }
        (padded, pitch)
    }

    /// Where its top left value is in the padded picture, at each of its `places`.
    #[inline(always)]
    pub(super) fn corners(self, places: [usize; 2], pitch: usize) -> Vec<usize> {
        let mut corners = Vec::with_capacity(places[0] * places[1]);
        for down in 0..places[0] {
            let corner = |across| (down * pitch + across * self.channels) * self.stride;
            corners.extend((0..places[1]).map(corner));
        }
        corners
    }
}
