//! Which photos to ask about: those that stand for the most doubtful photos which no labelled photo
//! stands for yet. This is greedy facility location, weighted by doubt.
//!
//! With no model every photo is equally in doubt, so typical photos come first. A class that has not
//! been met is like no labelled photo, so it soon has its turn.

use ndarray::{Array1, ArrayView2, Zip};
use serde::Deserialize;

/// Doubt falls by a factor of e with each such step in a guess's lead.
const LEAD_SCALE: f32 = 1.2;

/// What is known of a photo on the map.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    /// A person has labelled it, or is about to.
    Known,
    /// It is not to be asked about, and stands for no other.
    Aside,
    /// It has no guess, or is unlike all that the model was taught.
    Strange,
    /// Its guess has this [`lead`](super::lead).
    Guessed(f32),
}

impl Standing {
    fn doubt(self) -> Option<f32> {
        match self {
            Self::Known | Self::Aside => None,
            Self::Strange => Some(1.0),
            Self::Guessed(lead) => Some((-lead / LEAD_SCALE).exp()),
        }
    }
}

pub(super) fn most_useful(
    similarity: ArrayView2<f32>,
    standings: &[Standing],
    count: usize,
) -> Vec<usize> {
    let doubts = Array1::from_iter(standings.iter().map(|each| each.doubt().unwrap_or(0.0)));
    let mut open =
        Vec::from_iter((0..standings.len()).filter(|&at| standings[at].doubt().is_some()));
    // Each photo's similarity to the nearest one that is known.
    let mut cover = Array1::<f32>::zeros(standings.len());
    let add = |cover: &mut Array1<f32>, photo: usize| {
        cover.zip_mut_with(&similarity.row(photo), |best, &alike| *best = best.max(alike));
    };
    for photo in (0..standings.len()).filter(|&photo| standings[photo] == Standing::Known) {
        add(&mut cover, photo);
    }
    let mut picked = Vec::new();
    while picked.len() < count {
        let gain = |photo: usize| {
            let terms = Zip::from(similarity.row(photo)).and(&cover).and(&doubts);
            doubts[photo]
                * terms.fold(0.0, |sum, alike, best, doubt| sum + doubt * (alike - best).max(0.0))
        };
        let gains = open.iter().map(|&photo| gain(photo)).enumerate();
        let Some((best, _)) = gains.max_by(|a, b| a.1.total_cmp(&b.1)) else { break };
        let photo = open.remove(best);
        add(&mut cover, photo);
        picked.push(photo);
    }
    picked
}
