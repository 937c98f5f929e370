//! The lesson's single neuron as a model of two classes.

use ndarray::{Array2, array};

use super::ExportError;
use crate::classifier::Model;
use crate::features::FeatureKind;

impl Model {
    /// softmax(0, z) is (1 − σ(z), σ(z)). Like the lesson's neuron, it is never unsure.
    pub fn from_lesson(kind: FeatureKind, w: &[f64], b: f64) -> Result<Self, ExportError> {
        if w.len() != kind.main_length() {
            return Err(ExportError::WrongFeatures { kind, found: w.len() });
        }
        let mut weights = Array2::zeros((2, kind.length()));
        for (weight, &value) in weights.row_mut(1).iter_mut().zip(w) {
            *weight = value as f32;
        }
        let bias = array![0.0, b as f32];
        if !weights.iter().chain(&bias).all(|value| value.is_finite()) {
            return Err(ExportError::NotFinite);
        }
        let labels = vec!["non-cat".into(), "cat".into()];
        Ok(Self {
            labels,
            kinds: vec![kind],
            weights,
            bias,
            label_noise: 0.0,
            familiarity: None,
            threshold: 0.0,
        })
    }
}
