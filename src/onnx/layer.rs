//! A convolution or linear layer whose weights are stored rounded, run by [`crate::kernels::linear`].

use std::collections::HashMap;

use half::f16;
use ndarray::{ArrayD, Axis, Ix2, Ix4};
use rten_tensor::prelude::*;
use rten_tensor::{Tensor, TensorView};

use super::proto::{self, DataType, Node};
use crate::kernels::linear::{Depthwise, FIXED_POINT_IS_FASTER, Full, Kernel, Windows};

pub type Constants<'a> = HashMap<&'a str, &'a proto::Tensor>;

/// (batch, channel, row, column) to (batch, row, column, channel), and back.
const CHANNELS_LAST: [usize; 4] = [0, 2, 3, 1];
const CHANNELS_FIRST: [usize; 4] = [0, 3, 1, 2];

enum Weights {
    Full(Full),
    Depthwise(Depthwise),
}

pub struct Layer {
    weights: Weights,
    kernel: Kernel,
    /// 0 if a `Relu` follows.
    floor: f32,
    /// The input, then the shortcut if one is added to the result.
    pub inputs: Vec<String>,
    pub output: String,
}

impl Layer {
    /// The layer that starts with `cast` and goes on in `nodes`, as `Builder` writes one, and the
    /// nodes after it.
    pub fn take<'a>(
        cast: &'a Node,
        mut nodes: &'a [Node],
        constants: &Constants,
    ) -> Option<(Self, &'a [Node])> {
        let constant = |name: &String| values_of(constants.get(name.as_str())?);
        let taps = constant(cast.input.first().filter(|_| cast.op_type == "Cast")?)?;
        let mut value = cast.output.first()?;
        // Takes the next node if it is this operator on the latest value.
        let mut follow = |op_type: &str, place: usize| {
            let node = nodes.first().filter(|node| node.op_type == op_type)?;
            value = node.output.first().filter(|_| node.input.get(place) == Some(value))?;
            nodes = &nodes[1..];
            Some(node)
        };
        let scales = constant(follow("Mul", 0)?.input.get(1)?)?;
        let (node, (weights, kernel)) = if let Some(node) = follow("Conv", 1) {
            let bias = match node.input.get(2) {
                Some(name) => constant(name)?,
                None => ArrayD::zeros(taps.shape().get(..1)?),
            };
            (node, convolution(node, taps, &scales, &bias)?)
        } else if FIXED_POINT_IS_FASTER {
            let (node, sum) = (follow("MatMul", 1)?, follow("Add", 0)?);
            (node, linear(taps, &scales, &constant(sum.input.get(1)?)?)?)
        } else {
            return None;
        };
        let mut inputs = vec![node.input[0].clone()];
        let floor = if follow("Relu", 0).is_some() { 0.0 } else { f32::MIN };
        if let Some(sum) = follow("Add", 0) {
            inputs.push(sum.input.get(1)?.clone());
        }
        Some((Self { weights, kernel, floor, inputs, output: value.clone() }, nodes))
    }

    /// Takes (row, channel) or (1, channel, row, column). `None` if the shapes do not fit.
    pub fn run(&self, inputs: &[TensorView]) -> Option<Tensor> {
        // Results keep their channels last in memory, so from layer to layer nothing is copied.
        let mut inputs = inputs.iter().map(|value| match value.ndim() {
            4 => value.permuted(&CHANNELS_LAST),
            _ => value.clone(),
        });
        let (input, shortcut) = (inputs.next()?, inputs.next());
        let size = match *input.shape() {
            [1, height, width, _] => [height, width],
            [rows, _] => [rows, 1],
            _ => return None,
        };
        let picture = input.to_slice();
        let windows = Windows::new(&picture, size, self.kernel)?;
        let mut values = match &self.weights {
            Weights::Full(full) => full.apply(&windows, self.floor),
            Weights::Depthwise(depthwise) => depthwise.apply(&windows, self.floor),
        };
        if let Some(shortcut) = shortcut {
            let shortcut = Some(shortcut.to_slice()).filter(|it| it.len() == values.len())?;
            values.iter_mut().zip(&*shortcut).for_each(|(value, earlier)| *value += earlier);
        }
        let [height, width] = windows.shape;
        let outputs = values.len() / (height * width);
        Some(if input.ndim() == 4 {
            Tensor::from_data(&[1, height, width, outputs], values).into_permuted(&CHANNELS_FIRST)
        } else {
            Tensor::from_data(&[height, outputs], values)
        })
    }
}

fn convolution(
    node: &Node,
    taps: ArrayD<f32>,
    scales: &ArrayD<f32>,
    bias: &ArrayD<f32>,
) -> Option<(Weights, Kernel)> {
    let attribute = |name| node.attribute.iter().find(|it| it.name == name);
    // An attribute that is the same along both axes.
    let uniform = |name, usual| match attribute(name).map(|it| &it.ints[..]) {
        Some([first, rest @ ..]) if rest.iter().all(|it| it == first) => u8::try_from(*first).ok(),
        Some(_) => None,
        None => Some(usual),
    };
    let taps = taps.into_dimensionality::<Ix4>().ok()?;
    let (outputs, inputs, size, width) = taps.dim();
    let groups = usize::try_from(attribute("group").map_or(Some(1), |it| it.i)?).ok()?;
    let kernel = Kernel {
        size,
        stride: uniform("strides", 1).filter(|&stride| stride > 0)?.into(),
        padding: uniform("pads", 0)?.into(),
        channels: inputs.checked_mul(groups)?,
    };
    let is_plain = width == size && uniform("dilations", 1) == Some(1);
    if !is_plain || bias.shape() != [outputs] || scales.shape() != [outputs, 1, 1, 1] {
        return None;
    }
    let weights = if groups == 1 {
        let runs = taps.permuted_axes(CHANNELS_LAST);
        let runs = runs.to_shape((outputs, size, size * inputs)).ok()?;
        Weights::Full(Full::new(kernel, runs.view(), scales.as_slice()?, bias.as_slice()?))
    } else if (groups, inputs) == (outputs, 1) {
        let taps = (taps * scales).into_dimensionality::<Ix4>().ok()?;
        Weights::Depthwise(Depthwise::new(taps.index_axis(Axis(1), 0), bias.as_slice()?)?)
    } else {
        return None;
    };
    Some((weights, kernel))
}

fn linear(
    matrix: ArrayD<f32>,
    scales: &ArrayD<f32>,
    bias: &ArrayD<f32>,
) -> Option<(Weights, Kernel)> {
    let matrix = matrix.into_dimensionality::<Ix2>().ok()?;
    let ((inputs, outputs), runs) = (matrix.dim(), matrix.t().insert_axis(Axis(1)));
    if bias.shape() != [outputs] || scales.shape() != [1, outputs] {
        return None;
    }
    let kernel = Kernel::pointwise(inputs);
    Some((Weights::Full(Full::new(kernel, runs, scales.as_slice()?, bias.as_slice()?)), kernel))
}

fn values_of(tensor: &proto::Tensor) -> Option<ArrayD<f32>> {
    let bytes = &tensor.raw_data;
    let values: Vec<f32> = match tensor.data_type {
        kind if kind == DataType::Int8 as i32 => {
            bytes.iter().map(|&it| (it as i8).into()).collect()
        }
        kind if kind == DataType::Float16 as i32 => {
            bytes.as_chunks().0.iter().map(|&it| f16::from_le_bytes(it).into()).collect()
        }
        kind if kind == DataType::Float as i32 => {
            bytes.as_chunks().0.iter().map(|&it| f32::from_le_bytes(it)).collect()
        }
        _ => return None,
    };
    let shape = Vec::from_iter(tensor.dims.iter().map(|&size| size as usize));
    ArrayD::from_shape_vec(shape, values).ok().filter(|values| !values.is_empty())
}
