//! What a photo's features are made of, and how they are kept for training.

use ndarray::{Array1, Array2};

use crate::features::FeatureKind;

/// Past this many stored values (256 MiB), pixels are averaged in blocks.
const MOST_VALUES: usize = 1 << 26;
/// A linear model is nearly as accurate on blocks of this side as on single pixels.
const BLOCK: usize = 4;
const CHANNELS: usize = 3;
/// How far below 1 the likeness of a webcam's successive frames usually stays.
const SAME_SHOT: f32 = 0.1;

/// The parts of a photo's features.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Layout {
    /// The leading values, which say what a photo shows.
    pub(super) main: usize,
    /// The values after those, which describe texture. Cross-validation weighs them.
    pub(super) texture: usize,
    /// Photos of a class whose likeness is within this of 1 are always one shot.
    pub(super) same_shot: f32,
    /// The side of the square RGB picture that the values are, if they are one.
    side: Option<usize>,
    /// The side of the blocks of pixels that are stored as one.
    block: usize,
}

impl Layout {
    /// Features of your own: `main` values followed by `texture` values, which may be none.
    pub fn new(main: std::num::NonZeroU16, texture: u16) -> Self {
        let (main, texture) = (main.get().into(), texture.into());
        Self { main, texture, same_shot: SAME_SHOT, side: None, block: 1 }
    }

    pub(super) fn raw_length(self) -> usize {
        self.main + self.texture
    }

    pub(super) fn stored_main(self) -> usize {
        self.main / (self.block * self.block)
    }

    pub(super) fn stored_length(self) -> usize {
        self.stored_main() + self.texture
    }

    /// Coarsens pixels if this many photos would not fit in memory.
    pub(super) fn fitting(mut self, photos: usize) -> Self {
        if self.side.is_some() && photos * self.raw_length() > MOST_VALUES {
            self.block = BLOCK;
        }
        self
    }

    /// Raw features as they are stored: each block's sum over its side.
    pub(super) fn pool(self, raw: &[f32]) -> Array1<f32> {
        if self.block == 1 {
            return raw.to_vec().into();
        }
        let mut stored = Array1::zeros(self.stored_length());
        for (index, value) in raw.iter().enumerate() {
            stored[self.stored_index(index)] += value / self.block as f32;
        }
        stored
    }

    /// The transpose of [`Self::pool`], which keeps lengths: `unpool(w)·x` equals `w·pool(x)`.
    pub(super) fn unpool(self, rows: Array2<f32>) -> Array2<f32> {
        if self.block == 1 {
            return rows;
        }
        Array2::from_shape_fn((rows.nrows(), self.main), |(row, index)| {
            rows[[row, self.stored_index(index)]] / self.block as f32
        })
    }

    fn stored_index(self, raw: usize) -> usize {
        let Some(side) = self.side else { return raw };
        let (pixel, channel) = (raw / CHANNELS, raw % CHANNELS);
        let (row, column) = (pixel / side / self.block, pixel % side / self.block);
        (row * (side / self.block) + column) * CHANNELS + channel
    }
}

impl From<FeatureKind> for Layout {
    fn from(kind: FeatureKind) -> Self {
        let main = kind.main_length();
        let same_shot = kind.thresholds().near_duplicate;
        let side = (kind == FeatureKind::Pixels).then(|| kind.side());
        Self { main, texture: kind.length() - main, same_shot, side, block: 1 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pixels_are_pooled_only_when_memory_asks_for_it() {
        let length = |kind: FeatureKind, photos| Layout::from(kind).fitting(photos).stored_length();
        assert_eq!(length(FeatureKind::Pixels, 5_200), 64 * 64 * 3);
        assert_eq!(length(FeatureKind::Pixels, 20_000), 16 * 16 * 3);
        assert_eq!(length(FeatureKind::Fast, 50_000), 4608);
    }

    #[test]
    fn a_pooled_value_is_one_channel_of_one_block() {
        let layout = Layout::from(FeatureKind::Pixels).fitting(20_000);
        let green_of = |row: usize, column: usize| (row * 64 + column) * 3 + 1;
        let mut picture = vec![0.0; layout.raw_length()];
        for row in 4..8 {
            (12..16).for_each(|column| picture[green_of(row, column)] = 1.0);
        }
        let pooled = layout.pool(&picture);
        assert_eq!((pooled[(16 + 3) * 3 + 1], pooled.sum()), (4.0, 4.0));
        let restored = layout.unpool(pooled.insert_axis(ndarray::Axis(0)));
        assert_eq!(restored.row(0).to_vec(), picture);
    }
}
