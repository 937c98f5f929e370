//! The kinds of features. What is known of each network is its row of `data/networks.json`.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Display, EnumString)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum FeatureKind {
    /// The picture's bytes over 255, row by row.
    Pixels,
    /// MobileNetV4 conv small.
    Fast,
    /// DINOv2 small.
    Sharp,
}

/// A run of a picture's features that are alike in meaning and in size.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Part {
    pub name: PartName,
    pub length: usize,
    /// How much it counts beside other parts, until a project's photos say otherwise.
    pub gain: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum PartName {
    /// What the picture shows. It is always the first part.
    Main,
    /// Its texture: the means and deviations of earlier layers' channels.
    Statistics,
    /// What is where: channels averaged over a few coarse cells.
    Grid,
}

/// How a network shows that a picture is blank or mere noise: its deep channels hardly vary.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub struct Blank {
    /// The statistics end with the deviations of this many channels.
    pub deviations: usize,
    /// The most that their mean is for such a picture.
    pub below: f32,
}

/// The columns of the table that Rust needs. Every network must fill them all.
#[derive(Deserialize)]
struct Row {
    side: usize,
    parts: Vec<Part>,
    #[serde(deserialize_with = "Option::deserialize")]
    blank: Option<Blank>,
    served: Served,
}

#[derive(Deserialize)]
struct Served {
    version: String,
}

static TABLE: LazyLock<HashMap<FeatureKind, Row>> = LazyLock::new(|| {
    let mut table: HashMap<_, _> = serde_json::from_str(include_str!("../../data/networks.json"))
        .expect("each row of data/networks.json is whole, and names a kind of features");
    let pixels = Row {
        side: 64,
        parts: vec![Part { name: PartName::Main, length: 64 * 64 * 3, gain: 1.0 }],
        blank: None,
        served: Served { version: "pixels-2".into() },
    };
    table.insert(FeatureKind::Pixels, pixels);
    table
});

impl FeatureKind {
    fn row(self) -> &'static Row {
        TABLE.get(&self).expect("each network has a row in data/networks.json")
    }

    /// The width and height of the RGB square that the features are computed from.
    pub fn side(self) -> usize {
        self.row().side
    }

    /// The parts of the features, in their order.
    pub fn parts(self) -> &'static [Part] {
        &self.row().parts
    }

    /// How many values a picture becomes.
    pub fn length(self) -> usize {
        self.parts().iter().map(|part| part.length).sum()
    }

    /// How many values the main part has.
    pub fn main_length(self) -> usize {
        self.parts()[0].length
    }

    /// How many values each of a picture's [`Regions`](super::Regions) has: all before the grid.
    pub fn region_length(self) -> usize {
        let parts = self.parts().iter().take_while(|part| part.name != PartName::Grid);
        parts.map(|part| part.length).sum()
    }

    /// `None` for raw pixels.
    pub(crate) fn blank(self) -> Option<Blank> {
        self.row().blank
    }

    /// Where the deviations that [`Blank`] speaks of lie among the features.
    pub(crate) fn detail(self) -> Range<usize> {
        let end = self.region_length();
        end - self.blank().map_or(0, |blank| blank.deviations)..end
    }

    /// Changes when a picture's values do by more than rounding, which makes stored ones stale.
    pub fn version(self) -> &'static str {
        &self.row().served.version
    }
}
