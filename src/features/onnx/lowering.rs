//! Rewrites a graph's convolutions as the matrix products that rten runs fastest in wasm.
//!
//! rten's depthwise convolution and its `Relu` are scalar loops there, and take half of
//! MobileNet's time. With one row for each pixel and one column for each channel, a convolution is
//! a `Gather` of whole rows and a `MatMul`, and every loop is SIMD. The file keeps plain `Conv`
//! operators, which other runtimes prefer.

use std::collections::HashMap;

use ndarray::{Array2, arr0};

use super::Builder;
use super::proto::{Graph, Node, ints};

/// With fewer channels than this, rows are too short to gather quickly.
const FEWEST_CHANNELS: usize = 8;
/// Windows are gathered a band of pixels at a time, so that they stay in the processor's cache.
const BAND_VALUES: usize = 50_000;
/// rten multiplies matrices this many rows at a time.
const TILE_ROWS: usize = 8;

/// `side` is the width and height of the graph's input.
pub fn lower(graph: Graph, side: usize) -> Graph {
    let dims = graph.initializer.iter();
    let mut lowering = Lowering {
        graph: Builder::new("lowered"),
        dims: dims.map(|it| (it.name.clone(), it.dims.clone())).collect(),
        sides: graph.input.iter().map(|it| (it.name.clone(), side)).collect(),
        rows: HashMap::new(),
    };
    for node in graph.node {
        if lowering.rewrite(&node).is_none() {
            lowering.keep(node);
        }
    }
    let mut lowered = lowering.graph.finish(graph.input, graph.output);
    lowered.initializer.extend(graph.initializer);
    lowered
}

struct Lowering {
    graph: Builder,
    /// The shapes of the constants.
    dims: HashMap<String, Vec<i64>>,
    /// The width and height of each (1, channel, row, column) value.
    sides: HashMap<String, usize>,
    /// For such a value, its twin as (pixel, channel).
    rows: HashMap<String, String>,
}

/// A square convolution that pads by half its size.
struct Conv {
    size: usize,
    stride: usize,
    inputs: usize,
    is_depthwise: bool,
}

impl Lowering {
    /// Copies an operator, following shapes through the few that come before a convolution.
    fn keep(&mut self, node: Node) {
        if let (Some(input), Some(output)) = (node.input.first(), node.output.first()) {
            let side = self.sides.get(input).copied();
            let side = match node.op_type.as_str() {
                "GlobalAveragePool" => Some(1),
                "Conv" => side.zip(self.conv(&node)).map(|(side, conv)| side.div_ceil(conv.stride)),
                _ => side,
            };
            self.sides.extend(side.map(|side| (output.clone(), side)));
            let dims = self.dims.get(input).cloned();
            self.dims.extend(dims.map(|dims| (output.clone(), dims)));
        }
        self.graph.push(node);
    }

    /// Writes an operator's faster form, if it has one.
    fn rewrite(&mut self, node: &Node) -> Option<()> {
        let (input, output) = (node.input.first()?, node.output.first()?);
        let mut side = *self.sides.get(input)?;
        let rows = match (node.op_type.as_str(), &node.input[1..]) {
            ("Conv", [taps, bias]) => {
                let conv = self.conv(node).filter(|conv| conv.inputs >= FEWEST_CHANNELS)?;
                let rows = self.as_rows(input, conv.inputs);
                let rows = self.convolve(&conv, &rows, side, taps);
                side = side.div_ceil(conv.stride);
                // The reshape stops rten from fusing the bias into the product, a scalar loop too.
                let rows = self.graph.reshape(&rows, &[(side * side) as i64, -1]);
                self.graph.op("Add", &[&rows, bias])
            }
            ("Add", [other]) => {
                let pair = [self.rows.get(input)?, self.rows.get(other)?];
                self.graph.op("Add", &pair.map(String::as_str))
            }
            ("Relu", []) => {
                let twin = self.rows.get(input);
                let clipped = self.graph.op_by("Clip", twin.unwrap_or(input), &arr0(0.0));
                if twin.is_none() {
                    self.graph.name_last(output);
                    self.sides.insert(output.clone(), side);
                    return Some(());
                }
                clipped
            }
            _ => return None,
        };
        // rten skips these two unless an operator that was not rewritten reads the value.
        let planes = self.transpose(&rows);
        self.graph.reshape(&planes, &[1, -1, side as i64, side as i64]);
        self.graph.name_last(output);
        self.sides.insert(output.clone(), side);
        self.rows.insert(output.clone(), rows);
        Some(())
    }

    fn conv(&self, node: &Node) -> Option<Conv> {
        let attribute = |name| node.attribute.iter().find(|it| it.name == name);
        let &[outputs, per_group, size @ (1 | 3 | 5), width] =
            &self.dims.get(node.input.get(1)?)?[..]
        else {
            return None;
        };
        let &[stride @ (1 | 2), across] = &attribute("strides")?.ints[..] else {
            return None;
        };
        let groups = attribute("group")?.i?;
        let is_depthwise = groups == outputs && per_group == 1;
        let is_plain =
            (width, across) == (size, stride) && attribute("pads")?.ints == [size / 2; 4];
        let inputs = u16::try_from(if is_depthwise { groups } else { per_group }).ok()?;
        (is_plain && (is_depthwise || groups == 1)).then_some(Conv {
            size: size as usize,
            stride: stride as usize,
            inputs: inputs.into(),
            is_depthwise,
        })
    }

    fn as_rows(&mut self, planes: &str, channels: usize) -> String {
        self.rows.get(planes).cloned().unwrap_or_else(|| {
            let planes = self.graph.reshape(planes, &[channels as i64, -1]);
            self.transpose(&planes)
        })
    }

    fn transpose(&mut self, matrix: &str) -> String {
        self.graph.op_with("Transpose", &[matrix], [ints("perm", &[1, 0])])
    }

    fn convolve(&mut self, conv: &Conv, rows: &str, side: usize, taps: &str) -> String {
        let graph = &mut self.graph;
        let (area, inputs) = (conv.size * conv.size, conv.inputs);
        // (tap, input channel, output channel), which rten works out at load.
        let taps = graph.op_with("Transpose", &[taps], [ints("perm", &[2, 3, 1, 0])]);
        let window = if conv.is_depthwise { vec![area, inputs] } else { vec![area * inputs] };
        let taps = graph.reshape(&taps, &[window[0] as i64, -1]);
        if (conv.size, conv.stride, conv.is_depthwise) == (1, 1, false) {
            return graph.op("MatMul", &[rows, &taps]);
        }

        let padding = graph.floats(&Array2::zeros((1, inputs)));
        let padded = graph.concat(&[rows.into(), padding], 0);
        let ones = graph.floats(&Array2::ones((1, area)));
        let shape: Vec<i64> = [-1].into_iter().chain(window.iter().map(|&it| it as i64)).collect();
        let band = (BAND_VALUES / (area * inputs)).max(1).next_multiple_of(TILE_ROWS);
        let mut bands = Vec::new();
        for pixels in window_pixels(conv, side).chunks(band * area) {
            let pixels = graph.integers(pixels);
            let windows = graph.op("Gather", &[&padded, &pixels]);
            let windows = graph.reshape(&windows, &shape);
            bands.push(if conv.is_depthwise {
                let products = graph.op("Mul", &[&windows, &taps]);
                graph.op("MatMul", &[&ones, &products])
            } else {
                graph.op("MatMul", &[&windows, &taps])
            });
        }
        graph.concat(&bands, 0)
    }
}

/// For each output pixel, the input pixels under the kernel. Padding is the one after the last.
fn window_pixels(conv: &Conv, side: usize) -> Vec<i64> {
    let (reach, side) = (conv.size as i64 / 2, side as i64);
    let centres = || (0..side).step_by(conv.stride);
    let mut pixels = Vec::new();
    for (row, column) in centres().flat_map(|row| centres().map(move |column| (row, column))) {
        for y in row - reach..=row + reach {
            for x in column - reach..=column + reach {
                let is_inside = (0..side).contains(&y) && (0..side).contains(&x);
                pixels.push(if is_inside { y * side + x } else { side * side });
            }
        }
    }
    pixels
}
