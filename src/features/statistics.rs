//! Each channel's mean and standard deviation over a picture, which describe its texture.

use ndarray::arr0;

use crate::onnx::Builder;

/// Keeps a constant channel's terms from being 0 / 0.
const LEAST_DEVIATION: f32 = 1e-12;

pub struct Statistics {
    /// The means and the deviations.
    pub values: [String; 2],
    /// For each of the two, a term at every place in the picture, whose mean it is.
    pub terms: [String; 2],
}

impl Statistics {
    /// The statistics of the `count` places along `axes` of `input`.
    pub fn new(graph: &mut Builder, input: &str, axes: &[i64], count: usize) -> Self {
        let mean = graph.reduce("ReduceMean", input, axes);
        let centred = graph.op("Sub", &[input, &mean]);
        let length = graph.reduce("ReduceL2", &centred, axes);
        let deviation = graph.op_by("Div", &length, &arr0((count as f32).sqrt()));

        // σ is the mean of (x − μ)² / σ. With a `Sub` of their own, these terms leave the two nodes
        // above free to run as one layer.
        let centred = graph.op("Sub", &[input, &mean]);
        let squares = graph.op("Mul", &[&centred, &centred]);
        let divisor = graph.op_by("Clip", &deviation, &arr0(LEAST_DEVIATION));
        let deviation_terms = graph.op("Div", &[&squares, &divisor]);
        Self { values: [mean, deviation], terms: [input.into(), deviation_terms] }
    }
}
