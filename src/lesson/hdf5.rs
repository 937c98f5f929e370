//! The course's own files: HDF5 with `train_set_x` and `train_set_y`, or the same for `test`.

use hdf5_pure::{DType, File};
use serde::Serialize;

use super::{DataError, Dataset, Examples};
use crate::dataset::error::{same_size, within_limit};

/// Compression lets a small file claim any size, so sizes are checked before anything is read.
const MAX_PIXEL_BYTES: u64 = 1 << 30;
const MAX_CLASSES: u64 = 256;

/// Labelled photos of one size: row by row, R, G, B.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Split {
    #[serde(serialize_with = "as_bytes")]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Uint8Array"))]
    pub pixels: Vec<u8>,
    #[serde(serialize_with = "as_bytes")]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Uint8Array"))]
    pub labels: Vec<u8>,
    pub count: usize,
    pub height: usize,
    pub width: usize,
}

fn as_bytes<S: serde::Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytes)
}

/// One `.h5` file, with at least one of its two splits. Every label has a class name.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct CourseFile {
    pub classes: Vec<String>,
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub train: Option<Split>,
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub test: Option<Split>,
}

impl From<hdf5_pure::Error> for DataError {
    fn from(error: hdf5_pure::Error) -> Self {
        Self::DamagedFile(error.to_string())
    }
}

fn element_count(shape: &[u64]) -> u64 {
    shape.iter().fold(1, |product, &side| product.saturating_mul(side))
}

impl CourseFile {
    pub fn read(bytes: Vec<u8>) -> Result<Self, DataError> {
        if !hdf5_pure::is_hdf5_bytes(&bytes) {
            return Err(DataError::NotHdf5);
        }
        let file = File::from_bytes(bytes)?;
        let names = file.root().datasets()?;
        let has = |name: &str| names.iter().any(|found| found == name);
        let split = |split: &str| {
            let [photos, labels] = ["x", "y"].map(|part| format!("{split}_set_{part}"));
            match (has(&photos), has(&labels)) {
                (false, _) => Ok(None),
                (true, false) => Err(DataError::WrongContents(format!("it has no {labels}"))),
                (true, true) => read_split(&file, &photos, &labels).map(Some),
            }
        };
        let (train, test) = (split("train")?, split("test")?);
        let labels = train.iter().chain(&test).flat_map(|split| &split.labels);
        let Some(&highest) = labels.max() else {
            return Err(DataError::WrongContents("it has no train_set_x or test_set_x".into()));
        };
        let classes = match has("list_classes") {
            true => read_classes(&file)?,
            false => (0..=highest.max(1)).map(|label| label.to_string()).collect(),
        };
        if usize::from(highest) >= classes.len() {
            let named = classes.len();
            let problem = format!("a label is {highest}, but it names only {named} classes");
            return Err(DataError::WrongContents(problem));
        }
        Ok(Self { classes, train, test })
    }
}

fn read_split(file: &File, photos_name: &str, labels_name: &str) -> Result<Split, DataError> {
    let (photos, labels) = (file.dataset(photos_name)?, file.dataset(labels_name)?);
    let (shape, kind) = (photos.shape()?, photos.dtype()?);
    let (&[count, height, width, 3], DType::U8) = (&shape[..], &kind) else {
        return Err(DataError::WrongContents(format!(
            "{photos_name} must hold bytes of shape [photos, height, width, 3], and holds {kind} of shape {shape:?}"
        )));
    };
    within_limit("The photos' size in bytes", element_count(&shape), MAX_PIXEL_BYTES)?;
    let [count, height, width] = [count, height, width].map(|side| side as usize);
    if element_count(&shape) == 0 {
        let width = height.saturating_mul(width).saturating_mul(3);
        return Err(DataError::EmptySet { examples: count, width });
    }
    let label_count = element_count(&labels.shape()?).try_into().unwrap_or(usize::MAX);
    same_size("Labels, one for each photo", count, label_count)?;
    let labels =
        labels.read_f64()?.into_iter().map(|label| match f64::from(label as u8) == label {
            true => Ok(label as u8),
            false => {
                Err(DataError::WrongContents(format!("a label is {label}, not one of 0 to 255")))
            }
        });
    let (labels, pixels) = (labels.collect::<Result<Vec<_>, _>>()?, photos.read_u8()?);
    same_size("Labels, one for each photo", count, labels.len())?;
    same_size("Bytes of the photos", count * height * width * 3, pixels.len())?;
    Ok(Split { pixels, labels, count, height, width })
}

fn read_classes(file: &File) -> Result<Vec<String>, DataError> {
    let classes = file.dataset("list_classes")?;
    within_limit("The number of classes", element_count(&classes.shape()?), MAX_CLASSES)?;
    Ok(match classes.dtype()? {
        DType::String | DType::VariableLengthString => classes.read_string()?,
        _ => classes.read_i64()?.iter().map(i64::to_string).collect(),
    })
}

impl Dataset {
    /// Joins the training file and the test file, in either order.
    pub fn from_course_files(files: Vec<CourseFile>) -> Result<Self, DataError> {
        let (mut train, mut test, mut classes) = (Vec::new(), Vec::new(), None);
        for file in files {
            let names = <[String; 2]>::try_from(file.classes)
                .map_err(|names| DataError::NotTwoClasses { found: names.len() })?;
            if let Some(earlier) =
                classes.replace(names.clone()).filter(|earlier| *earlier != names)
            {
                let problem = format!("one file has the classes {earlier:?} and another {names:?}");
                return Err(DataError::WrongContents(problem));
            }
            train.extend(file.train);
            test.extend(file.test);
        }
        let missing = if train.is_empty() { "training" } else { "test" };
        let (Some(classes), Some(training), Some(testing)) = (classes, train.pop(), test.pop())
        else {
            return Err(DataError::MissingSplit { missing });
        };
        if !(train.is_empty() && test.is_empty()) {
            return Err(DataError::WrongContents("two of the files hold the same split".into()));
        }
        let size = (training.height, training.width);
        same_size("Height of the test photos", size.0, testing.height)?;
        let examples = |split: Split| {
            Examples::from_pixels(split.pixels, split.labels, split.height * split.width * 3)
        };
        Self::new(examples(training)?, examples(testing)?, classes, size)
    }
}
