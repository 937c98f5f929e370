//! DINOv2 small, as transformers defines it, for one square picture.

use ndarray::{Array1, Array2, ArrayView2, Axis, s};

use super::FeatureError;
use super::checkpoint::Checkpoint;
use super::network::Outputs;
use super::statistics::Statistics;
use crate::onnx::proto::{float, ints};
use crate::onnx::{Builder, Steps};

pub const CREDIT: &str = "Features: DINOv2 (Oquab et al., 2023), from the weights \
    facebook/dinov2-small by Meta AI, Apache-2.0, converted by Whisker.";

const LAYERS: usize = 12;
const WIDTH: usize = 384;
const HEADS: usize = 6;
const HEAD_WIDTH: usize = WIDTH / HEADS;
const NORM_EPSILON: f32 = 1e-6;
const PATCH: usize = 14;
/// Patches along a side at the 518 pixels that the positions were trained for.
const TRAINED_GRID: usize = 37;

/// The main part is the class token and the mean of the patch tokens. The statistics are the patch
/// tokens' means and deviations halfway through the layers.
pub fn features(
    graph: &mut Builder,
    weights: &Checkpoint,
    input: &str,
    side: usize,
) -> Result<Outputs, FeatureError> {
    let mut net = Network { graph, weights, grid: side / PATCH };
    // (token, width)
    let mut tokens = net.embed(input)?;
    let mut halfway = tokens.clone();
    for layer in 0..LAYERS {
        if layer == LAYERS / 2 {
            halfway.clone_from(&tokens);
        }
        let layer = format!("encoder.layer.{layer}");
        let attended = net.attention(&layer, &tokens)?;
        tokens = net.graph.op("Add", &[&attended, &tokens]);
        let mixed = net.perceptron(&layer, &tokens)?;
        tokens = net.graph.op("Add", &[&mixed, &tokens]);
    }
    let tokens = net.norm("layernorm", &tokens)?;
    let (patches, statistics) = (net.patches(&tokens), net.statistics(&halfway));
    let class = graph.slice(&tokens, 0, 0, 1);
    let mean = graph.reduce("ReduceMean", &patches, &[0]);

    // The class token belongs to no place, so every region has the same share of it.
    let everywhere = Array2::ones(((side / PATCH).pow(2), 1));
    let class_by_region = graph.op_by("Mul", &class, &everywhere);
    Ok(Outputs {
        parts: [[class, mean], statistics.values].concat(),
        regions: graph.concat(&[[class_by_region, patches], statistics.terms].concat(), 1),
    })
}

struct Network<'a> {
    graph: &'a mut Builder,
    weights: &'a Checkpoint<'a>,
    /// Patches along a side.
    grid: usize,
}

impl Network<'_> {
    fn embed(&mut self, input: &str) -> Result<String, FeatureError> {
        let (graph, weights) = (&mut *self.graph, self.weights);
        let projection = "embeddings.patch_embeddings.projection";
        let taps = weights.tensor(&format!("{projection}.weight"), (WIDTH, 3, PATCH, PATCH))?;
        let bias = weights.vector(projection, "bias", WIDTH)?;
        let class = weights.tensor("embeddings.cls_token", (1, 1, WIDTH))?;
        let trained = (1, 1 + TRAINED_GRID * TRAINED_GRID, WIDTH);
        let positions = weights.tensor("embeddings.position_embeddings", trained)?;

        // Rounding the first layer would disturb every later one, to save little.
        let taps = graph.weights(&taps, Axis(0), Steps::Fine);
        let patch = [PATCH as i64; 2];
        let attributes = [ints("kernel_shape", &patch), ints("strides", &patch)];
        let patches = graph.op_with("Conv", &[input, &taps], attributes);
        let patches = graph.reshape(&patches, &[WIDTH as i64, -1]);
        let patches = graph.transpose(&patches, &[1, 0]);
        let offsets = resample_positions(positions.slice(s![0, 1.., ..]), self.grid) + bias;
        let patches = graph.op_by("Add", &patches, &offsets);
        let class = graph.floats(&(&class.slice(s![0, .., ..]) + &positions.slice(s![0, ..1, ..])));
        Ok(graph.concat(&[class, patches], 0))
    }

    /// The tokens after the class token.
    fn patches(&mut self, tokens: &str) -> String {
        self.graph.slice(tokens, 0, 1, 1 + self.grid.pow(2) as i64)
    }

    /// Each channel's mean and standard deviation over the patches, once each is standardised.
    fn statistics(&mut self, tokens: &str) -> Statistics {
        let patches = self.patches(tokens);
        let ones = self.graph.floats(&Array1::ones(WIDTH));
        let epsilon = [float("epsilon", NORM_EPSILON)];
        let patches = self.graph.op_with("LayerNormalization", &[&patches, &ones], epsilon);
        Statistics::new(self.graph, &patches, &[0], self.grid.pow(2))
    }

    fn attention(&mut self, layer: &str, tokens: &str) -> Result<String, FeatureError> {
        let tokens = self.norm(&format!("{layer}.norm1"), tokens)?;
        let mut heads = |name: &str, gain: f32, order: [i64; 3]| {
            let name = format!("{layer}.attention.attention.{name}");
            let all = self.linear(&name, &tokens, WIDTH, Array1::from_elem(WIDTH, gain))?;
            // (token, head, head width)
            let shape = [-1, HEADS as i64, HEAD_WIDTH as i64];
            let split = self.graph.reshape(&all, &shape);
            Ok::<_, FeatureError>(self.graph.transpose(&split, &order))
        };
        let queries = heads("query", (HEAD_WIDTH as f32).sqrt().recip(), [1, 0, 2])?;
        let keys = heads("key", 1.0, [1, 2, 0])?;
        let values = heads("value", 1.0, [1, 0, 2])?;

        let graph = &mut *self.graph;
        // (head, token, token)
        let scores = graph.op("MatMul", &[&queries, &keys]);
        let shares = graph.op("Softmax", &[&scores]);
        let mixed = graph.op("MatMul", &[&shares, &values]);
        let mixed = graph.transpose(&mixed, &[1, 0, 2]);
        let mixed = graph.reshape(&mixed, &[-1, WIDTH as i64]);
        let gain = self.weights.vector(layer, "layer_scale1.lambda1", WIDTH)?;
        self.linear(&format!("{layer}.attention.output.dense"), &mixed, WIDTH, gain)
    }

    fn perceptron(&mut self, layer: &str, tokens: &str) -> Result<String, FeatureError> {
        let tokens = self.norm(&format!("{layer}.norm2"), tokens)?;
        let unchanged = Array1::ones(4 * WIDTH);
        let hidden = self.linear(&format!("{layer}.mlp.fc1"), &tokens, WIDTH, unchanged)?;
        let hidden = self.graph.op("Gelu", &[&hidden]);
        let gain = self.weights.vector(layer, "layer_scale2.lambda1", WIDTH)?;
        self.linear(&format!("{layer}.mlp.fc2"), &hidden, 4 * WIDTH, gain)
    }

    /// (x·W + b) × `gain`, with the gain of each output folded into W and b.
    fn linear(
        &mut self,
        name: &str,
        x: &str,
        inputs: usize,
        gain: Array1<f32>,
    ) -> Result<String, FeatureError> {
        let outputs = gain.len();
        let matrix = self.weights.tensor(&format!("{name}.weight"), (outputs, inputs))?;
        let bias = self.weights.vector(name, "bias", outputs)? * &gain;
        let matrix = matrix.reversed_axes() * &gain;
        let matrix = self.graph.weights(&matrix, Axis(1), Steps::Coarse);
        let product = self.graph.op("MatMul", &[x, &matrix]);
        Ok(self.graph.op_by("Add", &product, &bias))
    }

    fn norm(&mut self, name: &str, x: &str) -> Result<String, FeatureError> {
        let gain = self.graph.floats(&self.weights.vector(name, "weight", WIDTH)?);
        let bias = self.graph.floats(&self.weights.vector(name, "bias", WIDTH)?);
        let epsilon = [float("epsilon", NORM_EPSILON)];
        Ok(self.graph.op_with("LayerNormalization", &[x, &gain, &bias], epsilon))
    }
}

/// The trained grid of positions on our smaller one, by PyTorch's bicubic `interpolate`.
fn resample_positions(trained: ArrayView2<f32>, grid: usize) -> Array2<f32> {
    const A: f32 = -0.75;
    let cubic = |x: f32| match x.abs() {
        x if x <= 1.0 => ((A + 2.0) * x - (A + 3.0)) * x * x + 1.0,
        x if x < 2.0 => A * (((x - 5.0) * x + 8.0) * x - 4.0),
        _ => 0.0,
    };
    // The four trained places around a new one, with their weights.
    let taps = |to: usize| {
        let centre = (to as f32 + 0.5) * TRAINED_GRID as f32 / grid as f32 - 0.5;
        [-1.0, 0.0, 1.0, 2.0].map(|offset| {
            let from = centre.floor() + offset;
            (from.clamp(0.0, TRAINED_GRID as f32 - 1.0) as usize, cubic(centre - from))
        })
    };
    // A matrix product would round differently on each processor, and the file's hash is pinned.
    let mut positions = Array2::zeros((grid * grid, WIDTH));
    for (patch, mut position) in positions.outer_iter_mut().enumerate() {
        for (row, down) in taps(patch / grid) {
            for (column, across) in taps(patch % grid) {
                position.scaled_add(down * across, &trained.row(row * TRAINED_GRID + column));
            }
        }
    }
    positions
}
