//! Puts a resize before each network's graph, and the classifier after them.

use ndarray::{Array2, Axis, arr0, s};

use super::{ExportError, KIND, LABELS, PROBABILITIES, THRESHOLD, UNSURE};
use crate::classifier::Model;
use crate::classifier::familiarity::{Familiarity, LEAST_SIMILARITY, LEAST_SPREAD};
use crate::features::network::{FEATURES, Subgraph};
use crate::onnx::Builder;
use crate::onnx::proto::{self, DataType, ValueInfo, float, int, ints, text};

const IMAGE: &str = "image";

impl Model {
    /// `weights` has the served file of each of its kinds of features, in their order.
    pub(crate) fn to_onnx(&self, weights: &[&[u8]]) -> Result<Vec<u8>, ExportError> {
        let mut graph = Builder::new("export");
        let mut logits = graph.floats(&self.bias.view().insert_axis(Axis(0)));
        let (mut checks, mut credits) = (Vec::new(), Vec::new());
        for (place, &kind) in self.kinds.iter().enumerate() {
            let network = Subgraph::new(kind, weights.get(place).unwrap_or(&&[][..]))?;
            square(&mut graph, kind.side() as i64);
            graph.name_last(&network.square);
            graph.append(network.graph);
            credits.push(network.credit);
            let weights = self.weights.slice(s![.., self.columns_of(kind)]);
            let share = graph.op_by("MatMul", &network.features, &weights.t());
            logits = graph.op("Add", &[&share, &logits]);
            if let Some(rule) = self.familiarity.as_ref().filter(|rule| rule.kind == kind) {
                checks.extend(familiarity(&mut graph, &network.features, rule));
            }
        }
        let shares = graph.op("Softmax", &[&logits]);
        let shares = graph.op_by("Mul", &shares, &arr0(1.0 - self.label_noise));
        let shares = graph.op_by("Add", &shares, &arr0(self.label_noise / self.bias.len() as f32));
        graph.reshape(&shares, &[-1]);
        graph.name_last(PROBABILITIES);
        checks.push((graph.highest(&shares, 1), self.threshold));
        unsure(&mut graph, checks);

        let image = vec!["height".into(), "width".into(), 3.into()];
        let graph = graph.finish(
            vec![ValueInfo::new(IMAGE, DataType::Uint8, image)],
            vec![
                ValueInfo::new(PROBABILITIES, DataType::Float, vec![self.labels.len().into()]),
                ValueInfo::new(UNSURE, DataType::Bool, vec![1.into()]),
            ],
        );
        let kinds = Vec::from_iter(self.kinds.iter().map(|kind| kind.to_string())).join("+");
        let versions = Vec::from_iter(self.kinds.iter().map(|kind| kind.version())).join("+");
        let (labels, threshold) =
            (serde_json::json!(self.labels).to_string(), self.threshold.to_string());
        let metadata =
            [(LABELS, &*labels), (KIND, &kinds), (FEATURES, &versions), (THRESHOLD, &threshold)];
        Ok(proto::Model::new(graph, &credits.join(" "), &metadata).into_file())
    }
}

/// `Picture::square`: a filtered bicubic resize of the whole frame.
fn square(graph: &mut Builder, side: i64) {
    // (1, channel, column, row): ONNX Runtime resizes the last axis first and rounds to bytes
    // between the passes, and `Picture::square` takes the vertical pass first.
    let planes = graph.op_with("Transpose", &[IMAGE], [ints("perm", &[2, 1, 0])]);
    let first = graph.integers(&[0]);
    let planes = graph.op("Unsqueeze", &[&planes, &first]);
    let sizes = graph.integers(&[1, 3, side, side]);
    let bicubic = [
        text("mode", "cubic"),
        int("antialias", 1),
        float("cubic_coeff_a", -0.5),
        int("exclude_outside", 1),
    ];
    let resized = graph.op_with("Resize", &[&planes, "", "", &sizes], bicubic);
    let resized = graph.reshape(&resized, &[3, side, side]);
    graph.op_with("Transpose", &[&resized], [ints("perm", &[2, 1, 0])]);
}

/// A (1, 1) value, and the least that it must be for a sure answer.
type Check = (String, f32);

/// The two measures of `Familiarity::recognises`.
fn familiarity(graph: &mut Builder, features: &str, rule: &Familiarity) -> [Check; 2] {
    let main = graph.slice(features, 1, 0, rule.kind.main_length() as i64);
    let mean = graph.reduce("ReduceMean", &main, &[1]);
    let centred = graph.op("Sub", &[&main, &mean]);
    let spread = graph.reduce("ReduceL2", &centred, &[1]);
    let spread = graph.op_by("Clip", &spread, &arr0(LEAST_SPREAD));
    let direction = graph.op("Div", &[&centred, &spread]);
    let similarities = graph.op_by("MatMul", &direction, &rule.references.t());
    let nearest = graph.highest(&similarities, rule.neighbours());
    let similarity = graph.reduce("ReduceMean", &nearest, &[1]);

    let columns = rule.kind.detail();
    let deviations = graph.slice(features, 1, columns.start as i64, columns.end as i64);
    let detail = graph.reduce("ReduceMean", &deviations, &[1]);
    [(similarity, LEAST_SIMILARITY), (detail, rule.least_detail)]
}

/// True if any check falls short.
fn unsure(graph: &mut Builder, checks: Vec<Check>) {
    let (values, least): (Vec<_>, Vec<_>) = checks.into_iter().unzip();
    let values = graph.concat(&values, 1);
    let least = graph.floats(&Array2::from_shape_fn((1, least.len()), |(_, check)| least[check]));
    let shortfalls = graph.op("Sub", &[&least, &values]);
    let worst = graph.highest(&shortfalls, 1);
    let (worst, zero) = (graph.reshape(&worst, &[1]), graph.floats(&arr0(0.0)));
    graph.op("Less", &[&zero, &worst]);
    graph.name_last(UNSURE);
}
