//! Recognises each kind of layer in the nodes that [`Builder`] writes for it.
//!
//! Nodes that are not recognised are left to rten, which gives the same result more slowly.

use ndarray::{ArrayD, Axis, Ix2, Ix4};

use super::cursor::{Cursor, GraphIndex};
use super::values::{CHANNELS_FIRST, CHANNELS_LAST};
use super::{Layer, Operation, Weights};
use crate::kernels::network::{
    Activation, Convolution, Dense, Depthwise, LayerNorm, Signs, Window,
};
use crate::onnx::Builder;
use crate::onnx::proto::{Node, Tensor};

/// Larger windows are patches of raw pixels, which one 16-bit scale would round too coarsely.
const LARGEST_WINDOW: usize = 5;
/// What `LayerNormalization` adds to the variance unless it says otherwise.
const USUAL_EPSILON: f32 = 1e-5;

/// An operation, the names of its inputs, and the last node that it stands for.
type Found<'a> = (Operation, Vec<String>, Cursor<'a>);

impl Layer {
    /// The layer that `nodes` start with, if any, and the nodes after it.
    pub fn take<'a>(nodes: &'a [Node], graph: &'a GraphIndex<'a>) -> Option<(Self, &'a [Node])> {
        let first = Cursor::start(nodes, graph)?;
        let alone = |operation| Some((operation, vec![first.variable(0)?], first));
        let (operation, inputs, last) = match first.node.op_type.as_str() {
            "Cast" => weighted(first),
            "LayerNormalization" => alone(Operation::LayerNorm(layer_norm(first)?)),
            // This kernel rounds its inputs, which a graph of exact weights must not do.
            "Reshape" if graph.is_quantised() => self_attention(first),
            "GlobalAveragePool" => alone(Operation::Mean),
            "ReduceMean" if reduces_places(first) => alone(Operation::Mean),
            "Sub" => distance(first),
            "Transpose" if first.node.ints("perm")? == CHANNELS_FIRST.map(|it| it as i64) => {
                alone(Operation::ChannelsFirst)
            }
            _ => None,
        }?;
        Some((Self { operation, inputs, output: last.output().into() }, last.rest))
    }
}

/// Cast(integers) → Mul(scales) → Conv, or MatMul → Add(bias). Then perhaps Relu or Gelu, and then
/// perhaps Add(shortcut).
fn weighted(cast: Cursor) -> Option<Found> {
    let (integers, scaled) = (cast.constant(0)?, cast.then("Mul", 0)?);
    let scales = scaled.constant(1)?.floats()?;
    let (weights, input, mut last) = if let Some(conv) = scaled.then("Conv", 1) {
        (convolution(conv, integers, &scales)?, conv.variable(0)?, conv)
    } else {
        let product = scaled.then("MatMul", 1)?;
        let sum = product.then("Add", 0)?;
        (dense(integers, &scales, sum.constant(1)?)?, product.variable(0)?, sum)
    };

    let mut activation = Activation::None;
    if let Some(relu) = last.then("Relu", 0) {
        (activation, last) = (Activation::Relu, relu);
    } else if let Some(gelu) = last.then("Gelu", 0).filter(|it| it.node.attribute.is_empty()) {
        (activation, last) = (Activation::Gelu, gelu);
    }
    let mut inputs = vec![input];
    if let Some(sum) = last.then("Add", 0)
        && let Some(shortcut) = sum.variable(1)
    {
        inputs.push(shortcut);
        last = sum;
    }
    Some((Operation::Weighted(weights, activation), inputs, last))
}

/// `integers` is (input, output).
fn dense(integers: &Tensor, scales: &ArrayD<f32>, bias: &Tensor) -> Option<Weights> {
    let (integers, bias) =
        (integers.quantised()?.into_dimensionality::<Ix2>().ok()?, bias.floats()?);
    let outputs = integers.ncols();
    if scales.shape() != [1, outputs] || bias.shape() != [outputs] {
        return None;
    }
    Some(Weights::Dense(Dense::new(integers.t(), scales.as_slice()?, bias.as_slice()?)))
}

/// `integers` is (output, input, row, column).
fn convolution(conv: Cursor, integers: &Tensor, scales: &ArrayD<f32>) -> Option<Weights> {
    let integers = integers.quantised()?.into_dimensionality::<Ix4>().ok()?;
    let (outputs, inputs, size, width) = integers.dim();
    let bias = conv.constant(2)?.floats()?;
    let groups = usize::try_from(conv.node.int("group").unwrap_or(1)).ok()?;
    let window = Window {
        size,
        stride: along_every_axis(conv.node, "strides", 1).filter(|&stride| stride > 0)?,
        padding: along_every_axis(conv.node, "pads", 0)?,
        channels: inputs.checked_mul(groups)?,
    };
    let is_plain = width == size && along_every_axis(conv.node, "dilations", 1) == Some(1);
    let shapes_agree = scales.shape() == [outputs, 1, 1, 1] && bias.shape() == [outputs];
    if !is_plain || size > LARGEST_WINDOW || !shapes_agree {
        return None;
    }
    if groups == 1 {
        let filters = integers.permuted_axes(CHANNELS_LAST);
        let filters = filters.to_shape((outputs, size * size * inputs)).ok()?;
        let signs = if conv.is_rectified(0) { Signs::Rectified } else { Signs::Any };
        let layer =
            Convolution::new(window, filters.view(), scales.as_slice()?, bias.as_slice()?, signs);
        Some(Weights::Convolution(window, layer))
    } else if (groups, inputs) == (outputs, 1) {
        let filters = (integers.mapv(f32::from) * scales).into_dimensionality::<Ix4>().ok()?;
        let layer = Depthwise::new(window, filters.index_axis(Axis(1), 0), bias.as_slice()?)?;
        Some(Weights::Depthwise(window, layer))
    } else {
        None
    }
}

/// An attribute that has one value for each axis, if they are all the same.
fn along_every_axis(node: &Node, name: &str, usual: usize) -> Option<usize> {
    let Some(values) = node.ints(name) else { return Some(usual) };
    let first = values.first().filter(|&first| values.iter().all(|value| value == first))?;
    u8::try_from(*first).ok().map(usize::from)
}

fn layer_norm(norm: Cursor) -> Option<LayerNorm> {
    let vector = |position| Some(norm.constant(position)?.floats()?.into_iter().collect());
    let gain: Vec<f32> = vector(1)?;
    let bias = if norm.node.input.len() > 2 { vector(2)? } else { vec![0.0; gain.len()] };
    let epsilon = norm.node.float("epsilon").unwrap_or(USUAL_EPSILON);
    let is_plain = norm.node.int("axis").is_none() && bias.len() == gain.len();
    is_plain.then_some(LayerNorm { gain, bias, epsilon })
}

/// Exactly what [`Builder::self_attention`] writes. Its first node tells the sizes.
fn self_attention(reshape: Cursor) -> Option<Found> {
    let [-1, all_heads, head_width] = reshape.constant(1)?.int64s()?[..] else { return None };
    let size = |value: i64| u8::try_from(value).ok().filter(|&it| it > 0).map(usize::from);
    let heads = size(all_heads / 3)?;
    let width = heads * size(head_width)?;
    let mut pattern = Builder::new("pattern");
    pattern.self_attention("tokens", width, heads);
    let last = reshape.through(&pattern.finish(Vec::new(), Vec::new()))?;
    Some((Operation::SelfAttention { width, heads }, vec![reshape.variable(0)?], last))
}

/// Sub(centres) → ReduceL2 over the places.
fn distance(sub: Cursor) -> Option<Found> {
    let length = sub.then("ReduceL2", 0).filter(|&length| reduces_places(length))?;
    Some((Operation::Distance, vec![sub.variable(0)?, sub.variable(1)?], length))
}

/// True for a reduction over a matrix's rows, or over a picture's rows and columns.
fn reduces_places(reduce: Cursor) -> bool {
    let axes = reduce.constant(1).and_then(Tensor::int64s);
    reduce.node.attribute.is_empty() && matches!(axes.as_deref(), Some([0] | [2, 3]))
}
