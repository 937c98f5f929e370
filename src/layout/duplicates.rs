//! Which of several photos with the same stored copy stays.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct LabelledId {
    /// The photo's id, which is the hash of its stored copy.
    pub id: String,
    pub class: Option<String>,
    pub held_out: bool,
}

/// A photo to leave out. The numbers are indices.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Duplicate {
    pub photo: usize,
    pub kept: usize,
    /// The two are in different classes, which the user should hear of.
    pub two_labels: bool,
}

/// Of the photos with one id, the first stays. Training photos count as coming before held-out
/// ones, so that no photo is tested on after being trained on, and both before unlabelled ones.
pub fn duplicates(photos: &[LabelledId]) -> Vec<Duplicate> {
    let rank = |index: usize| (photos[index].class.is_none(), photos[index].held_out, index);
    let mut kept_by_id = HashMap::new();
    for (index, photo) in photos.iter().enumerate() {
        let kept = kept_by_id.entry(&photo.id).or_insert(index);
        *kept = std::cmp::min_by_key(*kept, index, |&each| rank(each));
    }
    let duplicate = |(index, photo): (usize, &LabelledId)| {
        let kept = kept_by_id[&photo.id];
        let two_labels = photo.class.is_some() && photo.class != photos[kept].class;
        (kept != index).then_some(Duplicate { photo: index, kept, two_labels })
    };
    photos.iter().enumerate().filter_map(duplicate).collect()
}
