use super::FeatureKind;
use crate::onnx::OnnxError;

#[derive(Debug, PartialEq, thiserror::Error, strum::AsRefStr)]
pub enum FeatureError {
    #[error("These are not the published weights of the network: {0}.")]
    WrongCheckpoint(String),
    #[error("The network's file is damaged or incomplete: {0}.")]
    DamagedWeights(String),
    #[error("The network's file gives {found} features, not {expected}.")]
    WrongWeights { found: String, expected: &'static str },
    #[error(
        "The {kind} features take {side}×{side} RGB pixels, which is {expected} bytes, not {found}.",
        side = kind.side(),
        expected = kind.side() * kind.side() * 3
    )]
    WrongSquare { kind: FeatureKind, found: usize },
    #[error("The {0} features come from no network, so they have no regions.")]
    NoRegions(FeatureKind),
}

impl From<OnnxError> for FeatureError {
    fn from(error: OnnxError) -> Self {
        Self::DamagedWeights(error.to_string())
    }
}
