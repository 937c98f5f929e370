use crate::features::{FeatureError, FeatureKind};

#[derive(Debug, PartialEq, thiserror::Error, strum::AsRefStr)]
pub enum ExportError {
    #[error("The model has {classes} classes, but there are {labels} names.")]
    WrongLabels { classes: usize, labels: usize },
    #[error("A model with {found} weights a class was not trained on the {kind} features.")]
    WrongFeatures { kind: FeatureKind, found: usize },
    #[error("The model's weights are too large to export. Train it at a lower learning rate.")]
    NotFinite,
    #[error("This is not a model that Whisker exported: {0}.")]
    NotAnExport(String),
    #[error(transparent)]
    #[strum(transparent)]
    Features(#[from] FeatureError),
}
