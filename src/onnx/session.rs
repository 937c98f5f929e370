//! Runs a graph, stage by stage.

use std::collections::HashMap;
use std::panic::resume_unwind;
use std::thread;

use rten::{Value, ValueOrView};
use rten_tensor::{NdTensor, Tensor};

use super::OnnxError;
use super::proto::{Graph, ValueInfo};
use super::stages::{Input, Stage, stages};

/// A loaded graph.
pub struct Session {
    stages: Vec<Stage>,
    inputs: Vec<String>,
    outputs: Vec<String>,
}

impl Session {
    pub fn load(graph: &Graph) -> Result<Self, OnnxError> {
        let names = |values: &[ValueInfo]| values.iter().map(|it| it.name.clone()).collect();
        let (inputs, outputs) = (names(&graph.input), names(&graph.output));
        Ok(Self { stages: stages(graph)?, inputs, outputs })
    }

    /// From a value for each of the graph's inputs to one for each of its outputs, in their order.
    pub fn run(&self, inputs: Vec<Value>) -> Result<Vec<Value>, OnnxError> {
        // Entering rten's threads once saves doing so at every stage.
        let run = || rten::thread_pool().run(|| self.run_stages(inputs));
        if cfg!(target_arch = "wasm32") || rayon::current_thread_index().is_none() {
            return run();
        }
        // A thread of another pool would take up its pool's next jobs while it waits, one inside
        // the other, until its stack overflows.
        thread::scope(|scope| scope.spawn(run).join()).unwrap_or_else(|cause| resume_unwind(cause))
    }

    fn run_stages(&self, inputs: Vec<Value>) -> Result<Vec<Value>, OnnxError> {
        let mismatch = || OnnxError::new("it has other inputs or outputs");
        let mut values: HashMap<_, _> =
            self.inputs.iter().map(String::as_str).zip(inputs).collect();
        for stage in &self.stages {
            let use_up = |input: &Input| input.is_last_use.then(|| values.remove(&*input.name))?;
            let used_up = Vec::from_iter(stage.inputs.iter().map(use_up));
            let inputs = stage.inputs.iter().zip(used_up).map(|(input, owned)| {
                owned.map(ValueOrView::from).or_else(|| Some(values.get(&*input.name)?.into()))
            });
            let outputs = stage.run(inputs.collect::<Option<_>>().ok_or_else(mismatch)?)?;
            values.extend(stage.outputs.iter().map(String::as_str).zip(outputs));
        }
        self.outputs.iter().map(|name| values.remove(&**name).ok_or_else(mismatch)).collect()
    }
}

/// RGB bytes as a uint8 (side, side, 3) input. `None` if there are not that many.
pub fn square(side: usize, rgb: &[u8]) -> Option<Value> {
    NdTensor::try_from_data([side, side, 3], rgb.to_vec()).ok().map(Value::from)
}

/// A float output's values, row by row.
pub fn floats(output: Value) -> Result<Vec<f32>, OnnxError> {
    Ok(Tensor::<f32>::try_from(output).map_err(OnnxError::new)?.into_data())
}
