//! The fitted model: all that an answer needs, and nothing of how it was trained.

use ndarray::{Array1, Array2, ArrayD, ArrayView1, Axis, Dimension};
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use serde::Serialize;

use super::error::{ClassifierError, check_features};
use super::likeness::{mean_of_highest, profile};
use crate::regression::softmax::softmax;

/// A linear head on raw features, with scaling and calibration folded in, and its "not sure" rule.
#[derive(Debug, Clone, PartialEq)]
pub struct Classifier {
    /// Classes × features. The probabilities are softmax(weights·x + bias).
    pub weights: Array2<f32>,
    pub bias: Array1<f32>,
    /// Some training photos' leading features, one photo a row, with mean 0 and length 1.
    pub references: Array2<f32>,
    /// How many of the most alike references a photo is compared with.
    pub neighbours: usize,
    /// A photo whose mean correlation with those is below this is "not sure".
    pub threshold: f32,
}

/// What a [`Classifier`] makes of one photo.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Answer {
    /// The likeliest class.
    pub label: usize,
    pub probabilities: Vec<f32>,
    /// The photo is unlike the training photos, so the probabilities mean little.
    pub unsure: bool,
}

impl Classifier {
    /// Classifies one photo from its features.
    pub fn answer(&self, features: &[f32]) -> Result<Answer, ClassifierError> {
        check_features(features, self.weights.ncols())?;
        let logits = self.weights.dot(&ArrayView1::from(features)) + &self.bias;
        let label = best_class(logits.view());
        let likeness = self.references.dot(&profile(&features[..self.references.ncols()]));
        Ok(Answer {
            label,
            probabilities: softmax(logits.insert_axis(Axis(1))).into_iter().collect(),
            unsure: mean_of_highest(likeness.to_vec(), self.neighbours) < self.threshold,
        })
    }

    /// A safetensors file with one f32 tensor for each field.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (neighbours, threshold) = ([self.neighbours as f32], [self.threshold]);
        let fields = [
            ("weights", self.weights.view().into_dyn()),
            ("bias", self.bias.view().into_dyn()),
            ("references", self.references.view().into_dyn()),
            ("neighbours", ArrayView1::from(&neighbours).into_dyn()),
            ("threshold", ArrayView1::from(&threshold).into_dyn()),
        ];
        let fields = fields.each_ref().map(|(name, array)| (*name, array.as_standard_layout()));
        let tensors = fields.iter().map(|(name, array)| {
            let bytes = bytemuck::cast_slice(array.as_slice().expect("it has no gaps"));
            let tensor = TensorView::new(Dtype::F32, array.shape().to_vec(), bytes);
            (*name, tensor.expect("the shape is the array's own"))
        });
        safetensors::serialize(tensors, None).expect("the tensors are valid")
    }

    /// Reads what [`Self::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ClassifierError> {
        let file = SafeTensors::deserialize(bytes).map_err(invalid)?;
        let scalar = |name| -> Result<f32, ClassifierError> {
            let values: Array1<f32> = tensor(&file, name)?;
            values.first().copied().ok_or_else(|| invalid(format!("{name} is empty")))
        };
        let model = Self {
            weights: tensor(&file, "weights")?,
            bias: tensor(&file, "bias")?,
            references: tensor(&file, "references")?,
            neighbours: scalar("neighbours")? as usize,
            threshold: scalar("threshold")?,
        };
        let fits = !model.bias.is_empty()
            && model.bias.len() == model.weights.nrows()
            && (1..=model.weights.ncols()).contains(&model.references.ncols())
            && (1..=model.references.nrows()).contains(&model.neighbours);
        if fits { Ok(model) } else { Err(invalid("its shapes disagree")) }
    }
}

/// The first of the highest scores.
pub(super) fn best_class(scores: ArrayView1<f32>) -> usize {
    (0..scores.len()).fold(0, |best, class| if scores[class] > scores[best] { class } else { best })
}

fn tensor<D: Dimension>(
    file: &SafeTensors,
    name: &str,
) -> Result<ndarray::Array<f32, D>, ClassifierError> {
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
