use crate::features::{FeatureError, FeatureKind};
use crate::onnx::OnnxError;

#[derive(Debug, PartialEq, thiserror::Error, strum::AsRefStr)]
pub enum ExportError {
    #[error("The model has {classes} classes, but there are {labels} names.")]
    WrongLabels { classes: usize, labels: usize },
    #[error(
        "A model with {found} weights a class does not fit the {kind} features of a \
         {side}×{side} picture, which is the only size that an export of them takes.",
        side = kind.side()
    )]
    WrongFeatures { kind: FeatureKind, found: usize },
    #[error("The model's weights are too large to export. Train it at a lower learning rate.")]
    NotFinite,
    #[error("This is not a model that Whisker exported: {0}.")]
    NotAnExport(String),
    #[error(transparent)]
    #[strum(transparent)]
    Features(#[from] FeatureError),
}

impl From<OnnxError> for ExportError {
    fn from(error: OnnxError) -> Self {
        Self::NotAnExport(error.to_string())
    }
}
