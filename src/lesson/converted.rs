//! The converted set: a [`Dataset`] as one safetensors file, which `data/README.md` describes.

use std::collections::HashMap;

use bytes::Bytes;
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensorError};
use serde::Deserialize;

use super::{DataError, Dataset, Examples};
use crate::dataset::error::same_size;
#[cfg(target_arch = "wasm32")]
use crate::wasm::parse_json;

const CLASS_KEY: &str = "classes";
const TRAIN: [&str; 2] = ["train_set_x", "train_set_y"];
const TEST: [&str; 2] = ["test_set_x", "test_set_y"];

#[cfg(not(target_arch = "wasm32"))]
fn parse_json<T: serde::de::DeserializeOwned>(text: &str) -> Option<T> {
    serde_json::from_str(text).ok()
}

/// The file's header. The safetensors crate would read it too, but with a JSON parser of its own.
#[derive(Deserialize)]
struct Header {
    train_set_x: Option<Tensor>,
    train_set_y: Option<Tensor>,
    test_set_x: Option<Tensor>,
    test_set_y: Option<Tensor>,
    #[serde(rename = "__metadata__")]
    metadata: Option<Metadata>,
}

#[derive(Deserialize)]
struct Tensor {
    dtype: String,
    shape: Vec<usize>,
    data_offsets: (usize, usize),
}

#[derive(Deserialize)]
struct Metadata {
    classes: Option<String>,
}

impl From<SafeTensorError> for DataError {
    fn from(error: SafeTensorError) -> Self {
        Self::DamagedFile(error.to_string())
    }
}

/// A file is the length of its header, the header, and the tensors' bytes.
fn split_header(file: &Bytes) -> Option<(Header, Bytes)> {
    let (length, rest) = file.split_first_chunk()?;
    let (header, body) = rest.split_at_checked(u64::from_le_bytes(*length).try_into().ok()?)?;
    Some((parse_json(str::from_utf8(header).ok()?)?, file.slice_ref(body)))
}

/// One split's photos and labels, and the photos' height and width.
fn read_split(
    body: &Bytes,
    [photos_name, labels_name]: [&str; 2],
    [photos, labels]: [Option<Tensor>; 2],
) -> Result<(Examples, (usize, usize)), DataError> {
    let missing = |name| DataError::WrongContents(format!("it has no {name}"));
    let photos = photos.ok_or_else(|| missing(photos_name))?;
    let labels = labels.ok_or_else(|| missing(labels_name))?;
    let ("U8", "U8", &[count, height, width, 3]) =
        (&photos.dtype[..], &labels.dtype[..], &photos.shape[..])
    else {
        let shape = &photos.shape;
        return Err(DataError::WrongContents(format!(
            "it needs bytes of shape [photos, height, width, 3], and {photos_name} is {shape:?}"
        )));
    };
    let bytes_of = |Tensor { data_offsets: (start, end), .. }| match body.get(start..end) {
        Some(bytes) => Ok(body.slice_ref(bytes)),
        None => Err(DataError::DamagedFile("a tensor lies outside it".into())),
    };
    let (photos, labels) = (bytes_of(photos)?, bytes_of(labels)?);
    same_size("Labels, one for each photo", count, labels.len())?;
    let photo_bytes = height.saturating_mul(width).saturating_mul(3);
    Ok((Examples::from_pixels(photos, labels, photo_bytes)?, (height, width)))
}

/// Reads a converted set: the training and test photos, their labels, and the class names.
/// The photos stay where they are in `bytes`, so a large set is never copied.
pub fn load_dataset(bytes: impl Into<Bytes>) -> Result<Dataset, DataError> {
    let (header, body) = split_header(&bytes.into())
        .ok_or_else(|| DataError::DamagedFile("its header cannot be read".into()))?;
    let (train, size) = read_split(&body, TRAIN, [header.train_set_x, header.train_set_y])?;
    let (test, test_size) = read_split(&body, TEST, [header.test_set_x, header.test_set_y])?;
    same_size("Height of the test photos", size.0, test_size.0)?;
    let classes = (header.metadata.and_then(|metadata| parse_json(&metadata.classes?)))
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
