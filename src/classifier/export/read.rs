//! Runs an exported file without ONNX Runtime.

use rten_tensor::Tensor;

use super::{ExportError, KIND, LABELS, PROBABILITIES, THRESHOLD, UNSURE};
use crate::classifier::Answer;
use crate::features::FeatureKind;
use crate::features::network::SQUARE;
use crate::onnx::proto::Model;
use crate::onnx::{self, OnnxError, Session};
use crate::photo::Picture;

/// A loaded `.onnx` file that Whisker exported, in this release or an earlier one.
pub struct ExportedModel {
    session: Session,
    labels: Vec<String>,
    features: String,
    /// The side of each square that the session takes.
    sides: Vec<usize>,
    /// Files of the first release see only the centre square.
    crops_centre: bool,
    threshold: f32,
}

impl ExportedModel {
    pub fn load(file: &[u8]) -> Result<Self, ExportError> {
        let model = Model::from_file(file)?;
        let lacks = |part| ExportError::NotAnExport(format!("it has no {part}"));
        let labels = model.metadata(LABELS).and_then(|list| serde_json::from_str(list).ok());
        let labels = labels.ok_or_else(|| lacks("class names"))?;
        let features = model.metadata(KIND).unwrap_or_default().to_string();
        let kind = features.split('+').next().and_then(|name| name.parse().ok());
        let kind: FeatureKind =
            kind.ok_or_else(|| lacks("kind of features that this version knows"))?;

        let threshold = model.metadata(THRESHOLD).and_then(|text| text.parse().ok()).unwrap_or(0.0);

        let mut first_steps = model.graph.node.iter().take_while(|node| node.op_type != "Resize");
        let crops_centre = first_steps.any(|node| node.op_type == "Slice");
        // rten has no filtered resize, so `Picture::square` stands in for the graph's first part.
        let graph = model.graph.needed_for(&[PROBABILITIES, UNSURE], |name| name.ends_with(SQUARE));
        // Files of the first release do not state their square's side.
        let released_side = if kind == FeatureKind::Pixels { 64 } else { 224 };
        let sides = graph.input.iter().map(|square| square.first_size().unwrap_or(released_side));
        Ok(Self {
            session: Session::load(&graph)?,
            labels,
            features,
            sides: sides.collect(),
            crops_centre,
            threshold,
        })
    }

    /// The class names, in the order of an answer's probabilities.
    pub fn labels(&self) -> &[String] {
        &self.labels
    }

    /// The name of its kind of features, or of several joined by `+`.
    pub fn features(&self) -> &str {
        &self.features
    }

    /// The square that its first kind of features is given of this picture.
    pub fn seen(&self, picture: &Picture) -> Picture {
        self.square(picture, self.sides.first().copied().unwrap_or(1))
    }

    fn square(&self, picture: &Picture, side: usize) -> Picture {
        let resize = if self.crops_centre { Picture::centre_square } else { Picture::square };
        resize(picture, side as u32)
    }

    pub fn classify(&self, picture: &Picture) -> Result<Answer, ExportError> {
        let square = |&side: &usize| onnx::square(side, self.square(picture, side).rgb());
        let outputs = self.session.run(self.sides.iter().filter_map(square).collect())?;
        let [probabilities, unsure] = outputs.try_into().expect("the session has two outputs");
        let probabilities = onnx::floats(probabilities)?;
        // rten keeps booleans as integers.
        let unsure = Tensor::<i32>::try_from(unsure).map_err(OnnxError::new)?;
        let (classes, labels) = (probabilities.len(), self.labels.len());
        if classes != labels {
            return Err(ExportError::WrongLabels { classes, labels });
        }
        Ok(Answer::new(probabilities, self.threshold, unsure.into_data() == [0]))
    }
}
