//! The photos' features, and all that can be worked out before their labels are known.

use serde::Deserialize;

use super::error::{ClassifierError, check_features};
use super::groups::{Member, group};
use super::parts::{GrowingPart, ScaledPart};
use crate::features::FeatureKind;
use crate::photo::Fingerprint;

/// The most photos, for training and held out together.
pub const MOST_PHOTOS: usize = 50_000;

/// What is known of a photo beside its label and what it shows.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct PhotoFacts {
    /// The hash of its stored copy.
    pub id: String,
    pub path: String,
    /// Shared by the frames of one recording or video.
    #[serde(default)]
    pub recording: Option<String>,
    pub held_out: bool,
}

/// Takes features one photo at a time, so that they are never in memory twice.
pub struct ExamplesBuilder {
    kinds: Vec<FeatureKind>,
    facts: Vec<PhotoFacts>,
    order: Vec<usize>,
    parts: Vec<GrowingPart>,
    fingerprints: Vec<Fingerprint>,
}

impl ExamplesBuilder {
    /// Makes room for these photos. Kinds after the first are used only if they clearly help.
    pub fn new(kinds: &[FeatureKind], facts: Vec<PhotoFacts>) -> Result<Self, ClassifierError> {
        if facts.len() > MOST_PHOTOS {
            return Err(ClassifierError::TooManyPhotos { limit: MOST_PHOTOS, found: facts.len() });
        }
        let training = facts.iter().filter(|photo| !photo.held_out).count();
        if training < 2 {
            return Err(ClassifierError::TooFewClasses { found: training });
        }
        if kinds.is_empty() || (1..kinds.len()).any(|at| kinds[..at].contains(&kinds[at])) {
            return Err(ClassifierError::WrongKinds);
        }
        let order = sorted_by(facts.len(), |at| (facts[at].held_out, &facts[at].id));
        let parts =
            kinds.iter().flat_map(|&kind| kind.parts().iter().map(move |&part| (kind, part)));
        let parts = parts.map(|(kind, part)| GrowingPart::new(kind, part, training));
        let parts = parts.collect();
        Ok(Self { kinds: kinds.to_vec(), facts, order, parts, fingerprints: Vec::new() })
    }

    /// The photos' numbers, in the order in which [`Self::push`] takes them.
    pub fn order(&self) -> &[usize] {
        &self.order
    }

    /// Adds the next photo. `features` holds its values of each kind, one kind after the other.
    pub fn push(
        &mut self,
        features: &[f32],
        fingerprint: Fingerprint,
    ) -> Result<(), ClassifierError> {
        check_features(features, self.parts.iter().map(|each| each.part.length).sum())?;
        let (given, expected) = (self.fingerprints.len(), self.facts.len());
        if given == expected {
            return Err(ClassifierError::WrongCount { expected, found: given + 1 });
        }
        let mut rest = features;
        for each in &mut self.parts {
            let values;
            (values, rest) = rest.split_at(each.part.length);
            each.push(values);
        }
        self.fingerprints.push(fingerprint);
        Ok(())
    }

    /// Scales the features and finds the near-duplicates.
    pub fn finish(self) -> Result<Examples, ClassifierError> {
        let Self { kinds, facts, order, parts, fingerprints } = self;
        let (expected, found) = (facts.len(), fingerprints.len());
        if found != expected {
            return Err(ClassifierError::WrongCount { expected, found });
        }
        let members = order.iter().zip(&fingerprints).map(|(&photo, fingerprint)| Member {
            id: &facts[photo].id,
            name: &facts[photo].path,
            recording: facts[photo].recording.as_deref(),
            fingerprint,
            held_out: facts[photo].held_out,
        });
        let groups = group(&Vec::from_iter(members));
        Ok(Examples {
            kinds,
            training: facts.iter().filter(|photo| !photo.held_out).count(),
            photos: order,
            parts: parts.into_iter().map(GrowingPart::finish).collect(),
            group: groups.group,
            copy_of: groups.copy_of,
        })
    }
}

/// Photos ready to [`train`](Self::train) on. Keep them while only labels change.
///
/// Rows are sorted by the photos' ids, so nothing depends on the order in which photos came, and
/// any run of rows is as good as a random sample.
pub struct Examples {
    pub(super) kinds: Vec<FeatureKind>,
    /// How many rows are for training. The held-out rows follow them.
    pub(super) training: usize,
    /// The caller's number for the photo in each row.
    pub(super) photos: Vec<usize>,
    pub(super) parts: Vec<ScaledPart>,
    /// Each row's near-duplicate group. A group may span classes.
    pub(super) group: Vec<usize>,
    /// For a held-out row, the training row that it is a copy of.
    pub(super) copy_of: Vec<Option<usize>>,
}

/// The numbers below `count`, in the order of their keys.
pub(super) fn sorted_by<Key: Ord>(count: usize, key: impl Fn(usize) -> Key) -> Vec<usize> {
    let mut order = Vec::from_iter(0..count);
    order.sort_by_key(|&index| key(index));
    order
}

/// The place of each number in a permutation.
pub(super) fn inverted(order: &[usize]) -> Vec<usize> {
    sorted_by(order.len(), |place| order[place])
}
