/// Why a classifier cannot be trained, read or asked.
#[derive(Debug, Clone, PartialEq, thiserror::Error, strum::AsRefStr)]
pub enum ClassifierError {
    #[error("A photo needs {expected} feature values, but there are {found}.")]
    WrongLength { expected: usize, found: usize },
    #[error("A photo's features hold a value that is not a number or is far too large.")]
    NotFinite,
    #[error("{expected} photos were announced, but {found} were given.")]
    WrongCount { expected: usize, found: usize },
    #[error("There are {photos} photos but {labels} labels.")]
    WrongLabelCount { photos: usize, labels: usize },
    #[error("Training takes up to {limit} photos, but there are {found}.")]
    TooManyPhotos { limit: usize, found: usize },
    #[error("Training takes up to {limit} classes, but there are {found}.")]
    TooManyClasses { limit: usize, found: usize },
    #[error("Training needs photos of at least 2 classes, but has {found}.")]
    TooFewClasses { found: usize },
    #[error("A photo is labelled with class {class}, but there are only {classes} classes.")]
    UnknownClass { class: usize, classes: usize },
    #[error("The class “{0}” has no photos to train on.")]
    EmptyClass(String),
    #[error("Training needs at least one kind of features, and takes each kind only once.")]
    WrongKinds,
    #[error("The accuracy to ask for must be above 0 and below 1, but it is {0}.")]
    WrongAccuracy(f32),
    #[error("The model has {classes} classes, but there are {names} names.")]
    WrongNames { classes: usize, names: usize },
    #[error("These bytes are not a Whisker classifier: {0}.")]
    NotAClassifier(String),
}

/// Beyond any network's outputs, and small enough that sums of squares stay finite.
const LARGEST_FEATURE: f32 = 1e12;

pub(super) fn check_features(features: &[f32], expected: usize) -> Result<(), ClassifierError> {
    if features.len() != expected {
        return Err(ClassifierError::WrongLength { expected, found: features.len() });
    }
    let usable = features.iter().fold(true, |usable, x| usable & (x.abs() < LARGEST_FEATURE));
    if usable { Ok(()) } else { Err(ClassifierError::NotFinite) }
}
