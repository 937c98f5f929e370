//! From a square of pixels to its features.

use std::collections::HashSet;
use std::sync::OnceLock;

use rten::Value;

use super::network::{self, FEATURES, REGIONS};
use super::{FeatureError, FeatureKind};
use crate::onnx::proto::Graph;
use crate::onnx::{self, OnnxError, Session};

/// Computes one kind of features. Loading takes longer than a picture does, so keep it.
pub struct Extractor {
    kind: FeatureKind,
    /// Gives the inputs of `regions_graph`, then the features.
    session: Session,
    /// The operators that only [`Self::regions`] needs. They are loaded when it is first called.
    regions_graph: Graph,
    regions_session: OnceLock<Result<Session, OnnxError>>,
}

/// Where in the picture its features come from.
#[derive(Clone, Debug, PartialEq)]
pub struct Regions {
    /// The picture is cut into `side` × `side` equal regions.
    pub side: usize,
    /// One row of [`FeatureKind::region_length`] values for each region, from the top left. The
    /// mean of the rows is the features' main part followed by their statistics.
    pub values: Vec<f32>,
}

impl Extractor {
    /// `weights` is the file that [`convert`](super::convert) made. `Pixels` needs none.
    pub fn new(kind: FeatureKind, weights: &[u8]) -> Result<Self, FeatureError> {
        let graph = network::read(kind, weights)?.graph;
        let nodes = graph.needed_for(&[FEATURES], |_| false).node;
        let computed = HashSet::<_>::from_iter(nodes.into_iter().flat_map(|node| node.output));
        let regions_graph = graph.needed_for(&[REGIONS], |name| computed.contains(name));
        let kept = regions_graph.input.iter().map(|input| input.name.as_str());
        let outputs = Vec::from_iter(kept.chain([FEATURES]));
        let session = Session::load(&graph.needed_for(&outputs, |_| false))?;
        Ok(Self { kind, session, regions_graph, regions_session: OnceLock::new() })
    }

    pub fn kind(&self) -> FeatureKind {
        self.kind
    }

    /// `square` is RGB bytes, row by row, [`FeatureKind::side`] pixels each way.
    pub fn extract(&self, square: &[u8]) -> Result<Vec<f32>, FeatureError> {
        last_output(self.run(square)?, |length| length == self.kind.length())
    }

    /// The features of `square` region by region. `Pixels` has none.
    pub fn regions(&self, square: &[u8]) -> Result<Regions, FeatureError> {
        if self.regions_graph.node.is_empty() {
            return Err(FeatureError::NoRegions(self.kind));
        }
        let session = self.regions_session.get_or_init(|| Session::load(&self.regions_graph));
        let outputs = session.as_ref().map_err(OnnxError::new)?.run(self.run(square)?)?;
        let row = self.kind.region_length();
        let values = last_output(outputs, |length| length.is_multiple_of(row))?;
        Ok(Regions { side: (values.len() / row).isqrt(), values })
    }

    fn run(&self, square: &[u8]) -> Result<Vec<Value>, FeatureError> {
        let wrong_size = FeatureError::WrongSquare { kind: self.kind, found: square.len() };
        let square = onnx::square(self.kind.side(), square).ok_or(wrong_size)?;
        Ok(self.session.run(vec![square])?)
    }
}

fn last_output(
    mut outputs: Vec<Value>,
    has_right_length: impl Fn(usize) -> bool,
) -> Result<Vec<f32>, FeatureError> {
    let values = outputs.pop().map(onnx::floats).transpose()?.unwrap_or_default();
    if !has_right_length(values.len()) || !values.iter().all(|value| value.is_finite()) {
        return Err(OnnxError::new("it gives impossible features").into());
    }
    Ok(values)
}
