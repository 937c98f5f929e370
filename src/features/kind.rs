//! The three kinds of features and their sizes.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Display, EnumString)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum FeatureKind {
    /// The picture's bytes over 255, row by row.
    Pixels,
    /// MobileNetV4 conv small: the values before its classifier, then statistics of its stages.
    Fast,
    /// DINOv2 small: the class token and the mean of the patch tokens, then statistics from halfway.
    Sharp,
}

impl FeatureKind {
    /// The width and height of the RGB square that the features are computed from.
    pub const fn side(self) -> usize {
        match self {
            Self::Pixels => 64,
            Self::Fast | Self::Sharp => 224,
        }
    }

    /// How many values a picture becomes.
    pub const fn length(self) -> usize {
        match self {
            Self::Pixels => 64 * 64 * 3,
            Self::Fast => 1280 + 640,
            Self::Sharp => 768 + 768,
        }
    }

    /// How many values come before the statistics of earlier layers, which `Pixels` lacks.
    pub const fn main_length(self) -> usize {
        match self {
            Self::Fast => 1280,
            Self::Sharp => 768,
            Self::Pixels => self.length(),
        }
    }

    /// Changes when a picture's values do by more than rounding, which makes stored ones stale.
    pub const fn version(self) -> &'static str {
        match self {
            Self::Pixels => "pixels-1",
            Self::Fast => "fast-2",
            Self::Sharp => "sharp-2",
        }
    }
}
