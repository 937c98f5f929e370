//! Runs a graph, stage by stage.

use std::collections::HashMap;

use rten::{Value, ValueOrView};
use rten_tensor::NdTensor;

use super::proto::Model;
use super::stages::{Input, Stage, stages};
use crate::features::network::SQUARE;
use crate::features::{FeatureError, FeatureKind};

/// A loaded graph whose one input is the RGB square of its kind of features.
pub struct Session {
    stages: Vec<Stage>,
    outputs: Vec<String>,
    kind: FeatureKind,
}

impl Session {
    pub fn load(kind: FeatureKind, model: Model) -> Result<Self, FeatureError> {
        let outputs = model.graph.output.iter().map(|output| output.name.clone()).collect();
        Ok(Self { stages: stages(&model.graph)?, outputs, kind })
    }

    /// The graph's outputs, in their order.
    pub fn run<const N: usize>(&self, square: &[u8]) -> Result<[Value; N], FeatureError> {
        // Entering rten's threads once saves doing so at every stage.
        rten::thread_pool().run(|| self.run_stages(square))
    }

    fn run_stages<const N: usize>(&self, square: &[u8]) -> Result<[Value; N], FeatureError> {
        let (kind, found) = (self.kind, square.len());
        // (row, column, channel)
        let square = NdTensor::try_from_data([kind.side(), kind.side(), 3], square.to_vec())
            .map_err(|_| FeatureError::WrongSquare { kind, found })?;
        let mismatch = || FeatureError::damaged("it has other inputs or outputs");
        let mut values = HashMap::from([(SQUARE, Value::from(square))]);
        for stage in &self.stages {
            let use_up = |input: &Input| input.is_last_use.then(|| values.remove(&*input.name))?;
            let used_up = Vec::from_iter(stage.inputs.iter().map(use_up));
            let inputs = stage.inputs.iter().zip(used_up).map(|(input, owned)| {
                owned.map(ValueOrView::from).or_else(|| Some(values.get(&*input.name)?.into()))
            });
            let outputs = stage.run(inputs.collect::<Option<_>>().ok_or_else(mismatch)?)?;
            values.extend(stage.outputs.iter().map(String::as_str).zip(outputs));
        }
        let outputs = Vec::from_iter(self.outputs.iter().filter_map(|name| values.remove(&**name)));
        outputs.try_into().map_err(|_| mismatch())
    }
}
