//! Each kind of features as an ONNX model from `square` to `features`.

use ndarray::{Array, arr0};

use super::checkpoint::Checkpoint;
use super::{FeatureError, FeatureKind, dinov2, mobilenet};
use crate::onnx::proto::{DataType, Graph, Model, ValueInfo};
use crate::onnx::{Builder, Precision};

/// The input: uint8 (side, side, 3).
pub const SQUARE: &str = "square";
/// The output: float (1, length). Also the metadata key of the features' version.
pub const FEATURES: &str = "features";
/// A network's second output: float (regions, values), as [`Regions`](super::Regions) describes.
pub const REGIONS: &str = "regions";

/// ImageNet's channel statistics, which both networks were trained with.
const MEAN: [f32; 3] = [0.485, 0.456, 0.406];
const DEVIATION: [f32; 3] = [0.229, 0.224, 0.225];

/// The names of what a network's graph computes.
pub(super) struct Outputs {
    /// Values of any shape, which are the features when they are put end to end.
    pub parts: Vec<String>,
    pub regions: String,
}

/// One kind's graph as a part of a larger one. Its names start with the kind, so that several kinds
/// can stand side by side.
pub struct Subgraph {
    /// Its `value_info` states the square's shape, and nothing else.
    pub graph: Graph,
    /// The name of its input, such as `fast_square`.
    pub square: String,
    /// The name of its output, such as `fast_features`.
    pub features: String,
    /// Who made the weights.
    pub credit: String,
}

impl Subgraph {
    /// `weights` is the file that [`convert`] made. `Pixels` needs none.
    pub fn new(kind: FeatureKind, weights: &[u8]) -> Result<Self, FeatureError> {
        let Model { graph, doc_string: credit, .. } = read(kind, weights)?;
        let mut graph = graph.needed_for(&[FEATURES], |_| false);
        graph.value_info = vec![square_input(kind.side())];
        let renamed = |name: &str| format!("{kind}_{name}");
        graph.rename(renamed);
        Ok(Self { graph, square: renamed(SQUARE), features: renamed(FEATURES), credit })
    }
}

/// Builds the file that the page is served from a network's published `model.safetensors`.
pub fn convert(
    kind: FeatureKind,
    safetensors: &[u8],
    precision: Precision,
) -> Result<Vec<u8>, FeatureError> {
    convert_for_side(kind, safetensors, precision, kind.side())
}

/// The same network for squares of another side, such as that of a published reference. Only other
/// runtimes can run it.
pub fn convert_for_side(
    kind: FeatureKind,
    safetensors: &[u8],
    precision: Precision,
    side: usize,
) -> Result<Vec<u8>, FeatureError> {
    Ok(build(kind, safetensors, precision, side)?.into_file())
}

/// Reads a file that [`convert`] made. `Pixels` has none, so its model is built here.
pub fn read(kind: FeatureKind, weights: &[u8]) -> Result<Model, FeatureError> {
    if kind == FeatureKind::Pixels {
        return Ok(pixels());
    }
    let model = Model::from_file(weights)?;
    let (found, expected) = (model.metadata(FEATURES).unwrap_or("no"), kind.version());
    if found != expected {
        return Err(FeatureError::WrongWeights { found: found.into(), expected });
    }
    Ok(model)
}

fn square_input(side: usize) -> ValueInfo {
    let shape = [side, side, 3].map(Into::into);
    ValueInfo::new(SQUARE, DataType::Uint8, shape.into())
}

fn features_output(kind: FeatureKind) -> ValueInfo {
    ValueInfo::new(FEATURES, DataType::Float, vec![1.into(), kind.length().into()])
}

fn build(
    kind: FeatureKind,
    safetensors: &[u8],
    precision: Precision,
    side: usize,
) -> Result<Model, FeatureError> {
    let mut graph = Builder::new("n").with_precision(precision);
    let (network, credit): (fn(&mut _, &Checkpoint, &str, _) -> _, _) = match kind {
        FeatureKind::Pixels => return Ok(pixels()),
        FeatureKind::Fast => (mobilenet::features, mobilenet::CREDIT),
        FeatureKind::Sharp => (dinov2::features, dinov2::CREDIT),
    };
    let (input, weights) = (normalised(&mut graph, side), Checkpoint::read(safetensors)?);
    let Outputs { parts, regions } = network(&mut graph, &weights, &input, side)?;
    let rows = Vec::from_iter(parts.iter().map(|part| graph.reshape(part, &[1, -1])));
    graph.concat(&rows, 1);
    graph.name_last(FEATURES);
    graph.reshape(&regions, &[-1, kind.region_length() as i64]);
    graph.name_last(REGIONS);
    let shape = vec!["regions".into(), kind.region_length().into()];
    let outputs = vec![features_output(kind), ValueInfo::new(REGIONS, DataType::Float, shape)];
    let graph = graph.finish(vec![square_input(side)], outputs);
    Ok(Model::new(graph, credit, &[(FEATURES, kind.version())]))
}

fn pixels() -> Model {
    let (kind, mut graph) = (FeatureKind::Pixels, Builder::new("n"));
    let bytes = graph.cast(SQUARE, DataType::Float);
    let shares = graph.op_by("Div", &bytes, &arr0(255.0));
    graph.reshape(&shares, &[1, -1]);
    graph.name_last(FEATURES);
    let graph = graph.finish(vec![square_input(kind.side())], vec![features_output(kind)]);
    Model::new(graph, "", &[(FEATURES, kind.version())])
}

/// (byte / 255 − mean) / deviation, as (row, column × channel). Runtimes broadcast a whole row much
/// faster than three channels.
fn normalised(graph: &mut Builder, side: usize) -> String {
    let per_channel = |value: fn(usize) -> f32| Array::from_shape_fn(side * 3, |at| value(at % 3));
    let values = graph.cast(SQUARE, DataType::Float);
    let rows = graph.reshape(&values, &[side as i64, -1]);
    let centred = graph.op_by("Sub", &rows, &per_channel(|c| 255.0 * MEAN[c]));
    graph.op_by("Mul", &centred, &per_channel(|c| 1.0 / (255.0 * DEVIATION[c])))
}
