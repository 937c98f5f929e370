/// Why a data set, or the file that holds it, was refused.
#[derive(Debug, Clone, PartialEq, thiserror::Error, strum::AsRefStr)]
#[non_exhaustive]
pub enum DataError {
    #[error("The set is empty: it has {examples} examples of {width} values.")]
    EmptySet { examples: usize, width: usize },
    #[error("{what}: expected {expected}, found {found}.")]
    WrongShape { what: &'static str, expected: usize, found: usize },
    #[error("Labels must be 0 or 1, but the label of example {index} is {label}.")]
    BadLabel { index: usize, label: f64 },
    #[error("{what} must hold finite numbers, but value {index} is {value}.")]
    NotFinite { what: &'static str, index: usize, value: f64 },
    #[error("The lesson tells 2 classes apart, but this set has {found}.")]
    NotTwoClasses { found: usize },
    #[error("{what} is {found}, and the limit is {limit}.")]
    TooLarge { what: &'static str, found: u64, limit: u64 },
    #[error("This is not an HDF5 (.h5) file.")]
    NotHdf5,
    /// It holds the reader's own words, which mean something only to a programmer.
    #[error("The file is cut short or damaged. Download or copy it again.")]
    DamagedFile(String),
    #[error("This is not a course-style data set: {0}.")]
    WrongContents(String),
    #[error(
        "The {missing} photos are missing. Both files are needed: the training and the test one."
    )]
    MissingSplit { missing: &'static str },
    #[error("These are features of photos, not the photos themselves.")]
    NotPhotos,
}

pub(crate) fn same_size(
    what: &'static str,
    expected: usize,
    found: usize,
) -> Result<(), DataError> {
    if expected == found { Ok(()) } else { Err(DataError::WrongShape { what, expected, found }) }
}

pub(crate) fn within_limit(what: &'static str, found: u64, limit: u64) -> Result<(), DataError> {
    if found <= limit { Ok(()) } else { Err(DataError::TooLarge { what, found, limit }) }
}

pub(crate) fn all_finite(
    what: &'static str,
    values: impl IntoIterator<Item = f64>,
) -> Result<(), DataError> {
    let bad = values.into_iter().enumerate().find(|(_, value)| !value.is_finite());
    bad.map_or(Ok(()), |(index, value)| Err(DataError::NotFinite { what, index, value }))
}

/// The rules that every labelled set obeys, however it is stored.
pub(crate) fn check_set(
    examples: usize,
    width: usize,
    labels: impl ExactSizeIterator<Item = f64>,
) -> Result<(), DataError> {
    if examples == 0 || width == 0 {
        return Err(DataError::EmptySet { examples, width });
    }
    same_size("Labels, one for each example", examples, labels.len())?;
    let bad = labels.enumerate().find(|&(_, label)| label != 0.0 && label != 1.0);
    bad.map_or(Ok(()), |(index, label)| Err(DataError::BadLabel { index, label }))
}
