//! Steps through a graph's nodes while they continue one layer.

use std::collections::{HashMap, HashSet};

use crate::onnx::proto::{DataType, Graph, Node, Tensor};

/// What must be known of the whole graph to recognise a part of it.
pub struct GraphIndex<'a> {
    constants: HashMap<&'a str, &'a Tensor>,
    /// How often each value is read. Being an output of the graph counts once.
    readers: HashMap<&'a str, usize>,
    /// The values that cannot be negative.
    rectified: HashSet<&'a str>,
}

impl<'a> GraphIndex<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let outputs = graph.output.iter().map(|output| &output.name);
        let mut readers = HashMap::new();
        for name in graph.node.iter().flat_map(|node| &node.input).chain(outputs) {
            *readers.entry(name.as_str()).or_default() += 1;
        }
        let relus = graph.node.iter().filter(|node| node.op_type == "Relu");
        let rectified = relus.flat_map(|node| &node.output).map(String::as_str).collect();
        let constants = graph.initializer.iter().map(|it| (&*it.name, it)).collect();
        Self { constants, readers, rectified }
    }

    pub fn constant(&self, name: &str) -> Option<&'a Tensor> {
        self.constants.get(name).copied()
    }

    /// False for a graph whose weights were all left in f32.
    pub fn is_quantised(&self) -> bool {
        self.constants.values().any(|constant| constant.data_type == DataType::Int8 as i32)
    }

    fn readers(&self, name: &str) -> usize {
        self.readers.get(name).copied().unwrap_or_default()
    }
}

/// A place in the list of nodes. Taking a node into a layer makes the value before it vanish, so a
/// cursor moves on only if nothing else reads that value.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    graph: &'a GraphIndex<'a>,
    /// The last node that was taken.
    pub node: &'a Node,
    /// The nodes after it.
    pub rest: &'a [Node],
}

impl<'a> Cursor<'a> {
    /// A cursor that has taken the first of `nodes`.
    pub fn start(nodes: &'a [Node], graph: &'a GraphIndex<'a>) -> Option<Self> {
        let (node, rest) = nodes.split_first().filter(|(node, _)| node.output.len() == 1)?;
        Some(Self { graph, node, rest })
    }

    pub fn output(&self) -> &'a str {
        &self.node.output[0]
    }

    /// The name of one of the node's inputs, unless that is a constant.
    pub fn variable(&self, position: usize) -> Option<String> {
        self.node.input.get(position).filter(|name| self.graph.constant(name).is_none()).cloned()
    }

    /// One of the node's inputs, if it is a constant.
    pub fn constant(&self, position: usize) -> Option<&'a Tensor> {
        self.graph.constant(self.node.input.get(position)?)
    }

    /// Whether one of the node's inputs comes straight from a ReLU.
    pub fn is_rectified(&self, position: usize) -> bool {
        self.node.input.get(position).is_some_and(|name| self.graph.rectified.contains(&**name))
    }

    /// The next node, if it is this operator and it alone reads this one's output, at `position`.
    pub fn then(&self, op_type: &str, position: usize) -> Option<Self> {
        let next = Self::start(self.rest, self.graph)?;
        let reads_output = next.node.input.get(position).is_some_and(|name| name == self.output());
        let is_alone = self.graph.readers(self.output()) == 1;
        (next.node.op_type == op_type && reads_output && is_alone).then_some(next)
    }

    /// The end of the nodes from this one on, if they are those of `pattern` but for their names.
    /// The pattern has one input, which its first node reads first, and one output, from its last.
    pub fn through(&self, pattern: &Graph) -> Option<Self> {
        let pattern_index = GraphIndex::new(pattern);
        let (first, last) = (pattern.node.first()?, pattern.node.last()?);
        // From the pattern's names to the graph's.
        let mut names = HashMap::from([(&*first.input[0], &**self.node.input.first()?)]);
        let mut cursor = *self;
        for expected in &pattern.node {
            let node = cursor.node;
            let is_same_input = |(expected, found): (&String, &String)| match (
                pattern_index.constant(expected),
                self.graph.constant(found),
            ) {
                (Some(expected), Some(found)) => expected.has_values_of(found),
                _ => names.get(expected.as_str()) == Some(&found.as_str()),
            };
            let is_same = (&node.op_type, &node.attribute)
                == (&expected.op_type, &expected.attribute)
                && node.input.len() == expected.input.len()
                && expected.input.iter().zip(&node.input).all(is_same_input);
            if !is_same {
                return None;
            }
            if expected == last {
                break;
            }
            let made = &*expected.output[0];
            if self.graph.readers(cursor.output()) != pattern_index.readers(made) {
                return None;
            }
            names.insert(made, cursor.output());
            cursor = Self::start(cursor.rest, self.graph)?;
        }
        Some(cursor)
    }
}
