//! A network's weights as they were published.

use ndarray::{Array, Array1, Dimension, IntoDimension};
use safetensors::{Dtype, SafeTensors};

use super::FeatureError;

pub struct Checkpoint<'a>(SafeTensors<'a>);

impl<'a> Checkpoint<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self, FeatureError> {
        SafeTensors::deserialize(bytes).map(Self).map_err(wrong)
    }

    /// The tensor called `name`, which must have exactly this shape.
    pub fn tensor<D: Dimension>(
        &self,
        name: &str,
        shape: impl IntoDimension<Dim = D>,
    ) -> Result<Array<f32, D>, FeatureError> {
        let shape = shape.into_dimension();
        let view = self.0.tensor(name).map_err(wrong)?;
        let (dtype, found, expected) = (view.dtype(), view.shape(), shape.slice());
        if dtype != Dtype::F32 || found != expected {
            return Err(wrong(format!("{name} is {dtype} {found:?}, not F32 {expected:?}")));
        }
        let (words, _) = view.data().as_chunks();
        let values = words.iter().map(|&word| f32::from_le_bytes(word));
        Array::from_shape_vec(shape, values.collect()).map_err(wrong)
    }

    /// The vector `field` of `layer`.
    pub fn vector(
        &self,
        layer: &str,
        field: &str,
        length: usize,
    ) -> Result<Array1<f32>, FeatureError> {
        self.tensor(&format!("{layer}.{field}"), length)
    }
}

fn wrong(cause: impl ToString) -> FeatureError {
    FeatureError::WrongCheckpoint(cause.to_string())
}
