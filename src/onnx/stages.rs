//! Cuts a graph at the layers that Whisker runs itself, since rten takes no operators from outside.

use std::collections::HashSet;

use prost::Message;
use rten::{ModelOptions, Value, ValueOrView, op_registry};

use super::OnnxError;
use super::layer::{GraphIndex, Layer};
use super::proto::{Graph, Model, Node, ValueInfo};

enum Work {
    Layer(Box<Layer>),
    Operators(Box<rten::Model>),
}

/// A part of a graph, from named values to named values.
pub struct Stage {
    work: Work,
    pub inputs: Vec<Input>,
    pub outputs: Vec<String>,
}

pub struct Input {
    pub name: String,
    /// No later stage reads it, so this one may use it up.
    pub is_last_use: bool,
}

/// The stages of a graph, in order.
pub fn stages(graph: &Graph) -> Result<Vec<Stage>, OnnxError> {
    let index = GraphIndex::new(graph);
    // Each layer with the operators before it. The last part has no layer.
    let mut parts = vec![(Vec::new(), None)];
    let mut nodes = &graph.node[..];
    while let (Some((node, rest)), Some(part)) = (nodes.split_first(), parts.last_mut()) {
        match Layer::take(nodes, &index) {
            Some((layer, after)) => {
                (part.1, nodes) = (Some(layer), after);
                parts.push((Vec::new(), None));
            }
            None => {
                part.0.push(node.clone());
                nodes = rest;
            }
        }
    }

    // From the end, so that each stage knows what those after it read.
    let mut wanted = HashSet::from_iter(graph.output.iter().map(|it| it.name.clone()));
    let mut stages = Vec::new();
    for (nodes, layer) in parts.into_iter().rev() {
        if let Some(layer) = layer {
            let (inputs, outputs) = (layer.inputs.clone(), vec![layer.output.clone()]);
            stages.push(Stage::new(Work::Layer(layer.into()), inputs, outputs, &mut wanted));
        }
        if !nodes.is_empty() {
            stages.push(Stage::of_operators(nodes, &index, &mut wanted)?);
        }
    }
    stages.reverse();
    Ok(stages)
}

impl Stage {
    fn new(
        work: Work,
        inputs: Vec<String>,
        outputs: Vec<String>,
        wanted: &mut HashSet<String>,
    ) -> Self {
        let input = |name: &String| Input {
            is_last_use: inputs.iter().filter(|&other| other == name).count() == 1
                && !wanted.contains(name),
            name: name.clone(),
        };
        let stage = Self { work, inputs: inputs.iter().map(input).collect(), outputs };
        wanted.extend(inputs);
        stage
    }

    fn of_operators(
        nodes: Vec<Node>,
        index: &GraphIndex,
        wanted: &mut HashSet<String>,
    ) -> Result<Self, OnnxError> {
        let made = Vec::from_iter(nodes.iter().flat_map(|node| node.output.clone()));
        let (mut inputs, mut initializer) = (Vec::new(), Vec::new());
        let mut known = HashSet::<&String>::from_iter(&made);
        for name in nodes.iter().flat_map(|node| &node.input).filter(|&name| known.insert(name)) {
            match index.constant(name) {
                Some(constant) => initializer.push(constant.clone()),
                None => inputs.push(name.clone()),
            }
        }
        let outputs = Vec::from_iter(made.into_iter().filter(|name| wanted.contains(name)));
        let [input, output] =
            [&inputs, &outputs].map(|names| names.iter().map(ValueInfo::untyped).collect());
        let graph = Graph { node: nodes, initializer, input, output, ..Graph::default() };
        // Only the operators named here are linked into the module.
        let operators = op_registry!(
            Add,
            Cast,
            Clip,
            Concat,
            Conv,
            Div,
            Gelu,
            GlobalAveragePool,
            LayerNormalization,
            Less,
            MatMul,
            Mul,
            ReduceL2,
            ReduceMean,
            Relu,
            Reshape,
            Slice,
            Softmax,
            Sub,
            TopK,
            Transpose
        );
        let model = ModelOptions::with_ops(operators)
            .prepack_weights(true)
            .load(Model::new(graph, "", &[]).encode_to_vec())
            .map_err(OnnxError::new)?;
        Ok(Self::new(Work::Operators(model.into()), inputs, outputs, wanted))
    }

    /// From a value for each of `inputs` to one for each of `outputs`.
    pub fn run(&self, inputs: Vec<ValueOrView>) -> Result<Vec<Value>, OnnxError> {
        match &self.work {
            Work::Operators(model) => {
                let inputs = model.input_ids().iter().copied().zip(inputs).collect();
                model.run(inputs, model.output_ids(), None).map_err(OnnxError::new)
            }
            Work::Layer(layer) => {
                let views = inputs.iter().map(|value| value.as_view().try_into());
                let views: Vec<_> = views.collect::<Result<_, _>>().map_err(OnnxError::new)?;
                let output = layer.run(&views);
                Ok(vec![output.ok_or_else(|| OnnxError::new("its shapes disagree"))?.into()])
            }
        }
    }
}
