//! Puts a resize before the features' graph and the classifier after it.

use ndarray::arr0;

use super::{ExportError, KIND, LABELS, PROBABILITIES, UNSURE};
use crate::classifier::Classifier;
use crate::classifier::likeness::LEAST_SPREAD;
use crate::features::FeatureKind;
use crate::features::network::{FEATURES, Subgraph};
use crate::onnx::Builder;
use crate::onnx::proto::{DataType, Model, ValueInfo, float, int, ints, text};

const IMAGE: &str = "image";

/// `weights` is the served file of the features that `classifier` was trained on.
pub fn to_onnx(
    classifier: &Classifier,
    labels: &[String],
    kind: FeatureKind,
    weights: &[u8],
) -> Result<Vec<u8>, ExportError> {
    let (classes, found) = classifier.weights.dim();
    if found != kind.length() {
        return Err(ExportError::WrongFeatures { kind, found });
    }
    if labels.len() != classes {
        return Err(ExportError::WrongLabels { classes, labels: labels.len() });
    }
    let network = Subgraph::new(kind, weights)?;
    let mut graph = Builder::new("export");
    square(&mut graph, kind.side() as i64);
    graph.name_last(&network.square);
    graph.append(network.graph);
    probabilities(&mut graph, &network.features, classifier);
    unsure(&mut graph, &network.features, classifier);

    let image = vec!["height".into(), "width".into(), 3.into()];
    let graph = graph.finish(
        vec![ValueInfo::new(IMAGE, DataType::Uint8, image)],
        vec![
            ValueInfo::new(PROBABILITIES, DataType::Float, vec![classes.into()]),
            ValueInfo::new(UNSURE, DataType::Bool, vec![1.into()]),
        ],
    );
    let (labels, name) = (serde_json::Value::from(labels).to_string(), kind.to_string());
    let metadata = [(LABELS, &*labels), (KIND, &*name), (FEATURES, kind.version())];
    Ok(Model::new(graph, &network.credit, &metadata).into_file())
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

fn probabilities(graph: &mut Builder, features: &str, classifier: &Classifier) {
    let products = graph.op_by("MatMul", features, &classifier.weights.t());
    let logits = graph.op_by("Add", &products, &classifier.bias);
    let shares = graph.op("Softmax", &[&logits]);
    graph.reshape(&shares, &[-1]);
    graph.name_last(PROBABILITIES);
}

/// The rule of `Classifier::answer`: too little likeness to the nearest references.
fn unsure(graph: &mut Builder, features: &str, classifier: &Classifier) {
    let leading = graph.slice(features, 1, 0, classifier.references.ncols() as i64);
    let mean = graph.reduce("ReduceMean", &leading, &[1]);
    let centred = graph.op("Sub", &[&leading, &mean]);
    let spread = graph.reduce("ReduceL2", &centred, &[1]);
    let spread = graph.op_by("Clip", &spread, &arr0(LEAST_SPREAD));
    let profile = graph.op("Div", &[&centred, &spread]);
    let likeness = graph.op_by("MatMul", &profile, &classifier.references.t());
    let nearest = graph.highest(&likeness, classifier.neighbours);
    let likeness = graph.reduce("ReduceMean", &nearest, &[1]);
    let likeness = graph.reshape(&likeness, &[1]);
    graph.op_by("Less", &likeness, &arr0(classifier.threshold));
    graph.name_last(UNSURE);
}
