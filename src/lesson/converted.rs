//! The converted set: a [`Dataset`] as one safetensors file, which `data/README.md` describes.

use std::collections::HashMap;

use bytes::Bytes;
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensorError, SafeTensors};

use super::error::same_size;
use super::{DataError, Dataset, Examples};

const CLASS_KEY: &str = "classes";
const TRAIN: [&str; 2] = ["train_set_x", "train_set_y"];
const TEST: [&str; 2] = ["test_set_x", "test_set_y"];

impl From<SafeTensorError> for DataError {
    fn from(error: SafeTensorError) -> Self {
        match error {
            SafeTensorError::TensorNotFound(name) => {
                Self::WrongContents(format!("it has no {name}"))
            }
            _ => Self::DamagedFile(error.to_string()),
        }
    }
}

/// Reads a converted set: the training and test photos, their labels, and the class names.
/// The photos stay where they are in `bytes`, so a large set is never copied.
pub fn load_dataset(bytes: impl Into<Bytes>) -> Result<Dataset, DataError> {
    let bytes = bytes.into();
    let tensors = SafeTensors::deserialize(&bytes)?;
    let read = |[photos_name, labels_name]: [&str; 2]| {
        let (photos, labels) = (tensors.tensor(photos_name)?, tensors.tensor(labels_name)?);
        let (Dtype::U8, Dtype::U8, &[count, height, width, 3]) =
            (photos.dtype(), labels.dtype(), photos.shape())
        else {
            let shape = photos.shape();
            return Err(DataError::WrongContents(format!(
                "it needs bytes of shape [photos, height, width, 3], and {photos_name} is {shape:?}"
            )));
        };
        same_size("Labels, one for each photo", count, labels.data().len())?;
        let [photos, labels] = [photos, labels].map(|tensor| bytes.slice_ref(tensor.data()));
        let photo_bytes = height.saturating_mul(width).saturating_mul(3);
        Ok((Examples::from_pixels(photos, labels, photo_bytes)?, (height, width)))
    };
    let ((train, size), (test, test_size)) = (read(TRAIN)?, read(TEST)?);
    same_size("Height of the test photos", size.0, test_size.0)?;

    let (_, header) = SafeTensors::read_metadata(&bytes)?;
    let classes = header.metadata().as_ref().and_then(|metadata| metadata.get(CLASS_KEY));
    let classes = classes
        .and_then(|names| serde_json::from_str(names).ok())
        .ok_or_else(|| DataError::WrongContents("it does not name its two classes".into()))?;
    Dataset::new(train, test, classes, size)
}

impl Dataset {
    /// The file that [`load_dataset`] reads.
    pub fn to_bytes(&self) -> Result<Vec<u8>, DataError> {
        let [height, width, channels] = self.photo_shape();
        let mut tensors = Vec::new();
        for ([photos, labels], examples) in [(TRAIN, self.train()), (TEST, self.test())] {
            let shape = vec![examples.count(), height, width, channels];
            tensors.push((photos, TensorView::new(Dtype::U8, shape, examples.pixels()?)?));
            let shape = vec![examples.count()];
            tensors.push((labels, TensorView::new(Dtype::U8, shape, examples.labels())?));
        }
        let classes = serde_json::json!(self.classes()).to_string();
        Ok(safetensors::serialize(tensors, Some(HashMap::from([(CLASS_KEY.into(), classes)])))?)
    }
}
