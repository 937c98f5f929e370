//! Builds a graph one operator at a time. A value is its name.

use half::f16;
use ndarray::{ArrayD, ArrayRef, Axis, Dimension, IxDyn, RemoveAxis};
use serde::Deserialize;

use super::proto::{Attribute, DataType, Graph, Node, Tensor, ValueInfo, int, ints};

/// How a network's weights are stored. Quantised weights are multiplied in integers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Precision {
    /// One byte for most weights, and two in the layers that rounding hurts most.
    #[default]
    Served,
    /// The published f32 values.
    Exact,
}

/// The size of quantised weights. Each variant's value is the largest integer of that size.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WeightBits {
    /// Stored in a byte. A dense layer with such weights has its inputs rounded to 8 bits.
    Seven = 63,
    /// Stored in a byte.
    Eight = 127,
    /// Stored in an f16, which holds these integers exactly.
    Twelve = 2047,
}

pub struct Builder {
    graph: Graph,
    prefix: &'static str,
    precision: Precision,
}

impl Builder {
    /// Every name starts with `prefix`, so that graphs with different prefixes can be joined.
    pub fn new(prefix: &'static str) -> Self {
        let graph = Graph { name: "whisker".into(), ..Graph::default() };
        Self { graph, prefix, precision: Precision::Exact }
    }

    pub fn with_precision(self, precision: Precision) -> Self {
        Self { precision, ..self }
    }

    fn fresh_name(&self) -> String {
        let count = self.graph.node.len() + self.graph.initializer.len();
        format!("{}{count}", self.prefix)
    }

    pub fn op(&mut self, op_type: &str, inputs: &[&str]) -> String {
        self.op_with(op_type, inputs, [])
    }

    pub fn op_with(
        &mut self,
        op_type: &str,
        inputs: &[&str],
        attributes: impl Into<Vec<Attribute>>,
    ) -> String {
        let output = self.fresh_name();
        self.graph.node.push(Node {
            input: inputs.iter().map(|&name| name.into()).collect(),
            output: vec![output.clone()],
            op_type: op_type.into(),
            attribute: attributes.into(),
        });
        output
    }

    /// An operator whose second input is a constant.
    pub fn op_by<D: Dimension>(
        &mut self,
        op_type: &str,
        input: &str,
        constant: &ArrayRef<f32, D>,
    ) -> String {
        let constant = self.floats(constant);
        self.op(op_type, &[input, &constant])
    }

    pub fn cast(&mut self, input: &str, to: DataType) -> String {
        self.op_with("Cast", &[input], [int("to", to as i64)])
    }

    pub fn reshape(&mut self, input: &str, shape: &[i64]) -> String {
        let shape = self.integers(shape);
        self.op("Reshape", &[input, &shape])
    }

    /// `input[start..end]` along `axis`.
    pub fn slice(&mut self, input: &str, axis: i64, start: i64, end: i64) -> String {
        let [start, end, axis] = [start, end, axis].map(|value| self.integers(&[value]));
        self.op("Slice", &[input, &start, &end, &axis])
    }

    pub fn concat(&mut self, inputs: &[String], axis: i64) -> String {
        let inputs: Vec<&str> = inputs.iter().map(String::as_str).collect();
        self.op_with("Concat", &inputs, [int("axis", axis)])
    }

    /// One of the `Reduce…` operators, keeping the reduced axes with size one.
    pub fn reduce(&mut self, op_type: &str, input: &str, axes: &[i64]) -> String {
        let axes = self.integers(axes);
        self.op(op_type, &[input, &axes])
    }

    pub fn transpose(&mut self, input: &str, order: &[i64]) -> String {
        self.op_with("Transpose", &[input], [ints("perm", order)])
    }

    /// softmax(Q·Kᵀ)·V in each head. `tokens` is (token, 3 × `width`): the queries, the keys and the
    /// values. The result is (token, `width`).
    pub fn self_attention(&mut self, tokens: &str, width: usize, heads: usize) -> String {
        let [width, heads] = [width, heads].map(|size| size as i64);
        let split = self.reshape(tokens, &[-1, 3 * heads, width / heads]);
        let mut part = |index: i64, order: [i64; 3]| {
            // (token, head, head width)
            let part = self.slice(&split, 1, index * heads, (index + 1) * heads);
            self.transpose(&part, &order)
        };
        let (queries, keys, values) = (part(0, [1, 0, 2]), part(1, [1, 2, 0]), part(2, [1, 0, 2]));
        // (head, token, token)
        let scores = self.op("MatMul", &[&queries, &keys]);
        let weights = self.op("Softmax", &[&scores]);
        let mixed = self.op("MatMul", &[&weights, &values]);
        let mixed = self.transpose(&mixed, &[1, 0, 2]);
        self.reshape(&mixed, &[-1, width])
    }

    /// The `count` highest values along the last axis.
    pub fn highest(&mut self, input: &str, count: usize) -> String {
        let count = self.integers(&[count as i64]);
        let values = self.op("TopK", &[input, &count]);
        if let Some(node) = self.graph.node.last_mut() {
            node.output.push(format!("{values}_places"));
        }
        values
    }

    fn constant(&mut self, data_type: DataType, shape: &[usize], bytes: Vec<u8>) -> String {
        let constant = Tensor {
            dims: shape.iter().map(|&size| size as i64).collect(),
            data_type: data_type as i32,
            name: self.fresh_name(),
            raw_data: bytes.into(),
        };
        // Weights that two operators use are stored once.
        if let Some(stored) = self.graph.initializer.iter().find(|it| it.has_values_of(&constant)) {
            return stored.name.clone();
        }
        let name = constant.name.clone();
        self.graph.initializer.push(constant);
        name
    }

    pub fn floats<D: Dimension>(&mut self, values: &ArrayRef<f32, D>) -> String {
        let bytes = values.iter().flat_map(|value| value.to_le_bytes());
        self.constant(DataType::Float, values.shape(), bytes.collect())
    }

    pub fn integers(&mut self, values: &[i64]) -> String {
        let bytes = values.iter().flat_map(|value| value.to_le_bytes());
        self.constant(DataType::Int64, &[values.len()], bytes.collect())
    }

    /// Weights that are served as integers, with one scale for each output channel along `outputs`.
    pub fn weights<D: RemoveAxis>(
        &mut self,
        values: &ArrayRef<f32, D>,
        outputs: Axis,
        bits: WeightBits,
    ) -> String {
        if self.precision == Precision::Exact {
            return self.floats(values);
        }
        let mut shape = vec![1; values.ndim()];
        shape[outputs.index()] = values.len_of(outputs);
        let mut scales = ArrayD::zeros(IxDyn(&shape));
        for (scale, channel) in scales.iter_mut().zip(values.axis_iter(outputs)) {
            // The floor keeps a dead channel's weights from being subnormal, which is slow.
            *scale =
                channel.fold(1e-20_f32, |top, value| top.max(value.abs())) / f32::from(bits as i16);
        }
        let integers = (&values.view().into_dyn() / &scales).round();
        let (data_type, bytes) = match bits {
            WeightBits::Seven | WeightBits::Eight => {
                (DataType::Int8, integers.iter().map(|&it| it as i8 as u8).collect())
            }
            WeightBits::Twelve => {
                let bytes = integers.iter().flat_map(|&it| f16::from_f32(it).to_le_bytes());
                (DataType::Float16, bytes.collect())
            }
        };
        let integers = self.constant(data_type, values.shape(), bytes);
        // Runtimes fold these two at load. `DequantizeLinear` would invite their own rounding.
        let integers = self.cast(&integers, DataType::Float);
        self.op_by("Mul", &integers, &scales)
    }

    /// Gives the latest operator's output a public name.
    pub fn name_last(&mut self, name: &str) {
        if let Some(node) = self.graph.node.last_mut() {
            node.output = vec![name.into()];
        }
    }

    /// Appends another graph's operators and constants.
    pub fn append(&mut self, other: Graph) {
        self.graph.node.extend(other.node);
        self.graph.initializer.extend(other.initializer);
        self.graph.value_info.extend(other.value_info);
    }

    pub fn finish(self, input: Vec<ValueInfo>, output: Vec<ValueInfo>) -> Graph {
        Graph { input, output, ..self.graph }
    }
}
