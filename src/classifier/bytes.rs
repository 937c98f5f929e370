//! A model as bytes, to pass between workers and to cache. Only the build that wrote them reads them.

use ndarray::{Array, ArrayD, Dimension};
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};

use super::{ClassifierError, Model};

/// The metadata key of all that is not an array, as JSON.
const FIELDS: &str = "fields";

impl Model {
    /// A safetensors file.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let references =
            self.familiarity.iter().map(|rule| ("references", rule.references.view().into_dyn()));
        let head =
            [("weights", self.weights.view().into_dyn()), ("bias", self.bias.view().into_dyn())];
        let arrays = Vec::from_iter(head.into_iter().chain(references));
        let arrays =
            Vec::from_iter(arrays.iter().map(|(name, array)| (*name, array.as_standard_layout())));
        let tensors = arrays.iter().map(|(name, array)| {
            let bytes = bytemuck::cast_slice(array.as_slice().expect("it has no gaps"));
            let tensor = TensorView::new(Dtype::F32, array.shape().to_vec(), bytes);
            (*name, tensor.expect("the shape is the array's own"))
        });
        let fields = serde_json::to_string(self).expect("the fields are plain values");
        let metadata = [(FIELDS.to_string(), fields)].into_iter().collect();
        safetensors::serialize(tensors, Some(metadata)).expect("the tensors are valid")
    }

    /// Reads what [`Self::to_bytes`] wrote.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, ClassifierError> {
        let file = SafeTensors::deserialize(bytes).map_err(invalid)?;
        let (_, header) = SafeTensors::read_metadata(bytes).map_err(invalid)?;
        let fields = header.metadata().as_ref().and_then(|metadata| metadata.get(FIELDS));
        let mut model: Self =
            serde_json::from_str(fields.map_or("", String::as_str)).map_err(invalid)?;
        (model.weights, model.bias) = (tensor(&file, "weights")?, tensor(&file, "bias")?);
        let (classes, length) =
            (model.labels.len(), model.kinds.iter().map(|kind| kind.length()).sum());
        let mut fits =
            classes > 0 && model.bias.len() == classes && model.weights.dim() == (classes, length);
        if let Some(rule) = &mut model.familiarity {
            rule.references = tensor(&file, "references")?;
            fits &= model.kinds.contains(&rule.kind)
                && rule.references.ncols() == rule.kind.main_length();
        }
        if fits { Ok(model) } else { Err(invalid("its shapes disagree")) }
    }
}

fn tensor<D: Dimension>(file: &SafeTensors, name: &str) -> Result<Array<f32, D>, ClassifierError> {
    let tensor = file.tensor(name).map_err(invalid)?;
    let values: Vec<f32> =
        tensor.data().as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
    if tensor.dtype() != Dtype::F32 || !values.iter().all(|value| value.is_finite()) {
        return Err(invalid(format!("{name} does not hold finite f32 values")));
    }
    ArrayD::from_shape_vec(tensor.shape(), values)
        .and_then(ArrayD::into_dimensionality)
        .map_err(invalid)
}

fn invalid(reason: impl ToString) -> ClassifierError {
    ClassifierError::NotAClassifier(reason.to_string())
}
