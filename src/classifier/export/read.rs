//! Runs an exported file without ONNX Runtime.

use ndarray::ArrayView1;
use rten_tensor::Tensor;

use super::{ExportError, KIND, LABELS};
use crate::classifier::Answer;
use crate::classifier::model::best_class;
use crate::features::network::SQUARE;
use crate::features::{FeatureError, FeatureKind};
use crate::onnx::Session;
use crate::onnx::proto::Model;
use crate::photo::Picture;

/// A loaded `.onnx` file that [`to_onnx`](super::to_onnx) wrote.
pub struct ExportedModel {
    session: Session,
    labels: Vec<String>,
    kind: FeatureKind,
}

impl ExportedModel {
    pub fn load(file: &[u8]) -> Result<Self, ExportError> {
        let mut model = Model::from_file(file).map_err(|error| match error {
            FeatureError::DamagedWeights(cause) => ExportError::NotAnExport(cause),
            other => other.into(),
        })?;
        let lacks = |part| ExportError::NotAnExport(format!("it has no {part}"));
        let labels = model.metadata(LABELS).and_then(|list| serde_json::from_str(list).ok());
        let labels = labels.ok_or_else(|| lacks("class names"))?;
        let kind = model.metadata(KIND).and_then(|name| name.parse().ok());
        let kind = kind.ok_or_else(|| lacks("kind of features that this version knows"))?;

        // rten has no filtered resize, so `Picture::square` stands in for the graph's first part.
        let resize = model.graph.node.iter().position(|node| node.output == [SQUARE]);
        model.graph.node.drain(..=resize.ok_or_else(|| lacks("resize"))?);
        Ok(Self { session: Session::load(kind, model)?, labels, kind })
    }

    /// The class names, in the order of an answer's probabilities.
    pub fn labels(&self) -> &[String] {
        &self.labels
    }

    pub fn classify(&self, picture: &Picture) -> Result<Answer, ExportError> {
        let square = picture.square(self.kind.side() as u32);
        let [probabilities, unsure] = self.session.run(square.rgb())?;
        let probabilities =
            Tensor::<f32>::try_from(probabilities).map_err(FeatureError::damaged)?;
        // rten keeps booleans as integers.
        let unsure = Tensor::<i32>::try_from(unsure).map_err(FeatureError::damaged)?;
        let probabilities = probabilities.into_data();
        let (classes, labels) = (probabilities.len(), self.labels.len());
        if classes != labels {
            return Err(ExportError::WrongLabels { classes, labels });
        }
        let label = best_class(ArrayView1::from(&probabilities));
        Ok(Answer { label, probabilities, unsure: unsure.into_data() != [0] })
    }
}
