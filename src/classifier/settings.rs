//! What training chose for a project.

use serde::Serialize;

use super::calibration::Calibration;
use super::candidate::{Candidate, WHITENING};
use crate::features::{FeatureKind, PartName};

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    /// The kinds of features that the model takes.
    pub kinds: Vec<FeatureKind>,
    pub parts: Vec<PartShare>,
    /// λ.
    pub l2_penalty: f32,
    /// μ.
    pub whitening: f32,
    pub calibration: Calibration,
}

/// How much one part of the features counts. The shares add up to 1.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct PartShare {
    pub kind: FeatureKind,
    pub name: PartName,
    pub share: f32,
}

impl Settings {
    pub(super) fn of(candidate: &Candidate, calibration: Calibration) -> Self {
        let parts = candidate.parts.iter().zip(&candidate.gains).map(|(scaled, gain)| PartShare {
            kind: scaled.kind,
            name: scaled.part.name,
            share: gain * gain,
        });
        Self {
            kinds: candidate.kinds.to_vec(),
            parts: parts.collect(),
            l2_penalty: candidate.l2_penalty(),
            whitening: WHITENING,
            calibration,
        }
    }
}
