//! Averages raw pixels in blocks, for projects whose pixels would not fit in memory.

use ndarray::{Array1, Array2};

use crate::features::FeatureKind;

/// Past this many stored values (256 MiB), pixels are pooled.
const MOST_VALUES: usize = 1 << 26;
/// A linear model is nearly as accurate on blocks of this side as on single pixels.
const BLOCK: usize = 4;
const CHANNELS: usize = 3;

/// From the values of a square RGB picture to those of its blocks.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pooling {
    side: usize,
}

impl Pooling {
    /// `None` where this many photos' features can be kept as they are.
    pub fn needed_for(kind: FeatureKind, photos: usize) -> Option<Self> {
        let is_needed = kind == FeatureKind::Pixels && photos * kind.length() > MOST_VALUES;
        is_needed.then(|| Self { side: kind.side() })
    }

    pub fn length(self) -> usize {
        (self.side / BLOCK).pow(2) * CHANNELS
    }

    /// Each block's sum over its side.
    pub fn pool(self, raw: &[f32]) -> Array1<f32> {
        let mut pooled = Array1::zeros(self.length());
        for (index, value) in raw.iter().enumerate() {
            pooled[self.pooled_index(index)] += value / BLOCK as f32;
        }
        pooled
    }

    /// The transpose of [`Self::pool`]: `unpool(w)·x` equals `w·pool(x)`.
    pub fn unpool(self, rows: &Array2<f32>) -> Array2<f32> {
        Array2::from_shape_fn((rows.nrows(), self.side * self.side * CHANNELS), |(row, index)| {
            rows[[row, self.pooled_index(index)]] / BLOCK as f32
        })
    }

    fn pooled_index(self, raw: usize) -> usize {
        let (pixel, channel) = (raw / CHANNELS, raw % CHANNELS);
        let (row, column) = (pixel / self.side / BLOCK, pixel % self.side / BLOCK);
        (row * (self.side / BLOCK) + column) * CHANNELS + channel
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pixels_are_pooled_only_when_memory_asks_for_it() {
        let length = |kind, photos| Pooling::needed_for(kind, photos).map(Pooling::length);
        assert_eq!(length(FeatureKind::Pixels, 5_200), None);
        assert_eq!(length(FeatureKind::Pixels, 20_000), Some(16 * 16 * 3));
        assert_eq!(length(FeatureKind::Fast, 50_000), None);
    }

    #[test]
    fn a_pooled_value_is_one_channel_of_one_block() {
        let pooling = Pooling::needed_for(FeatureKind::Pixels, 20_000).unwrap();
        let green_of = |row: usize, column: usize| (row * 64 + column) * 3 + 1;
        let mut picture = vec![0.0; FeatureKind::Pixels.length()];
        for row in 4..8 {
            (12..16).for_each(|column| picture[green_of(row, column)] = 1.0);
        }
        let pooled = pooling.pool(&picture);
        assert_eq!((pooled[(16 + 3) * 3 + 1], pooled.sum()), (4.0, 4.0));
        let restored = pooling.unpool(&pooled.insert_axis(ndarray::Axis(0)));
        assert_eq!(restored.row(0).to_vec(), picture);
    }
}
