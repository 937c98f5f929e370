//! Each kind of features as an ONNX model from `square` to `features`.

use ndarray::{Array, arr0};

use super::checkpoint::Checkpoint;
use super::{FeatureError, FeatureKind, dinov2, mobilenet};
use crate::onnx::proto::{DataType, Model, ValueInfo, ints};
use crate::onnx::{Builder, Precision};

/// The input: uint8 (side, side, 3).
pub const SQUARE: &str = "square";
/// The output: float (1, length). Also the metadata key of the features' version.
pub const FEATURES: &str = "features";

/// ImageNet's channel statistics, which both networks were trained with.
const MEAN: [f32; 3] = [0.485, 0.456, 0.406];
const DEVIATION: [f32; 3] = [0.229, 0.224, 0.225];

/// Builds the file that the page is served from a network's published `model.safetensors`.
pub fn convert(
    kind: FeatureKind,
    safetensors: &[u8],
    precision: Precision,
) -> Result<Vec<u8>, FeatureError> {
    Ok(build(kind, safetensors, precision)?.into_file())
}

/// Reads a file that [`convert`] made. `Pixels` has none, so its model is built here.
pub fn read(kind: FeatureKind, weights: &[u8]) -> Result<Model, FeatureError> {
    if kind == FeatureKind::Pixels {
        return build(kind, &[], Precision::Exact);
    }
    let model = Model::from_file(weights)?;
    let (found, expected) = (model.metadata(FEATURES).unwrap_or("no"), kind.version());
    if found != expected {
        return Err(FeatureError::WrongWeights { found: found.into(), expected });
    }
    Ok(model)
}

fn square_input(kind: FeatureKind) -> ValueInfo {
    let shape = [kind.side(), kind.side(), 3].map(Into::into);
    ValueInfo::new(SQUARE, DataType::Uint8, shape.into())
}

fn build(
    kind: FeatureKind,
    safetensors: &[u8],
    precision: Precision,
) -> Result<Model, FeatureError> {
    let mut graph = Builder::new("n").with_precision(precision);
    let (features, credit) = match kind {
        FeatureKind::Pixels => {
            let bytes = graph.cast(SQUARE, DataType::Float);
            (graph.op_by("Div", &bytes, &arr0(255.0)), "")
        }
        FeatureKind::Fast => {
            let (input, weights) = (normalised(&mut graph), Checkpoint::read(safetensors)?);
            let features = mobilenet::features(&mut graph, &weights, &input)?;
            (features, mobilenet::CREDIT)
        }
        FeatureKind::Sharp => {
            let (input, weights) = (normalised(&mut graph), Checkpoint::read(safetensors)?);
            let features = dinov2::features(&mut graph, &weights, &input)?;
            (features, dinov2::CREDIT)
        }
    };
    graph.reshape(&features, &[1, kind.length() as i64]);
    graph.name_last(FEATURES);
    let shape = vec![1.into(), kind.length().into()];
    let output = ValueInfo::new(FEATURES, DataType::Float, shape);
    let graph = graph.finish(vec![square_input(kind)], vec![output]);
    Ok(Model::new(graph, credit, &[(FEATURES, kind.version())]))
}

/// (byte / 255 − mean) / deviation, as (1, channel, row, column).
fn normalised(graph: &mut Builder) -> String {
    let per_channel =
        |value: fn(usize) -> f32| Array::from_shape_fn((1, 3, 1, 1), |at| value(at.1));
    let planes = graph.op_with("Transpose", &[SQUARE], [ints("perm", &[2, 0, 1])]);
    let planes = graph.cast(&planes, DataType::Float);
    let centred = graph.op_by("Sub", &planes, &per_channel(|c| 255.0 * MEAN[c]));
    graph.op_by("Mul", &centred, &per_channel(|c| 1.0 / (255.0 * DEVIATION[c])))
}
