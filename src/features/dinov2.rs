//! DINOv2 small, as transformers defines it, for one square picture.

use ndarray::{Array1, Array2, ArrayView2, Axis, concatenate, s};

use super::FeatureError;
use super::checkpoint::Checkpoint;
use super::network::Outputs;
use super::statistics::Statistics;
use crate::onnx::proto::float;
use crate::onnx::{Builder, WeightBits};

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
        // The first perceptron sees a few very large values. With 8-bit inputs, it alone would add
        // as much error as half of the other layers together.
        let bits = if layer == 0 { WeightBits::Eight } else { WeightBits::Seven };
        let layer = format!("encoder.layer.{layer}");
        let attended = net.attention(&layer, &tokens)?;
        tokens = net.graph.op("Add", &[&attended, &tokens]);
        let mixed = net.perceptron(&layer, &tokens, bits)?;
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

/// A dense layer's weights.
struct Linear {
    /// (output, input)
    matrix: Array2<f32>,
    bias: Array1<f32>,
}

struct Network<'a> {
    graph: &'a mut Builder,
    weights: &'a Checkpoint<'a>,
    /// Patches along a side.
    grid: usize,
}

impl Network<'_> {
    fn embed(&mut self, input: &str) -> Result<String, FeatureError> {
        let projection = "embeddings.patch_embeddings.projection";
        let shape = (WIDTH, 3, PATCH, PATCH);
        let filters = self.weights.tensor(&format!("{projection}.weight"), shape)?;
        let class = self.weights.tensor("embeddings.cls_token", (1, 1, WIDTH))?;
        let trained = (1, 1 + TRAINED_GRID * TRAINED_GRID, WIDTH);
        let positions = self.weights.tensor("embeddings.position_embeddings", trained)?;

        // Patches do not overlap, so their convolution is a dense layer on each one's pixels.
        let [grid, patch] = [self.grid, PATCH].map(|size| size as i64);
        let pixels = self.graph.reshape(input, &[grid, patch, grid, patch * 3]);
        let pixels = self.graph.transpose(&pixels, &[0, 2, 1, 3]);
        let pixels = self.graph.reshape(&pixels, &[grid * grid, -1]);
        let filters = filters.permuted_axes([0, 2, 3, 1]);
        let matrix = filters.to_shape((WIDTH, PATCH * PATCH * 3)).expect("it has as many values");
        let bias = self.weights.vector(projection, "bias", WIDTH)?;
        // Rounding the first layer more coarsely would disturb every later one, to save little.
        let patches =
            self.dense(&pixels, &Linear { matrix: matrix.into_owned(), bias }, WeightBits::Twelve);

        let offsets = resample_positions(positions.slice(s![0, 1.., ..]), self.grid);
        let patches = self.graph.op_by("Add", &patches, &offsets);
        let class = &class.slice(s![0, .., ..]) + &positions.slice(s![0, ..1, ..]);
        let class = self.graph.floats(&class);
        Ok(self.graph.concat(&[class, patches], 0))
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
        let part = |name: &str, gain: f32| {
            let name = format!("{layer}.attention.attention.{name}");
            self.linear(&name, WIDTH, Array1::from_elem(WIDTH, gain))
        };
        let query_gain = (HEAD_WIDTH as f32).sqrt().recip();
        let parts = [part("query", query_gain)?, part("key", 1.0)?, part("value", 1.0)?];
        // As one layer, the three round their common input once.
        let stacked = "the three have one shape";
        let all = Linear {
            matrix: concatenate(Axis(0), &parts.each_ref().map(|it| it.matrix.view()))
                .expect(stacked),
            bias: concatenate(Axis(0), &parts.each_ref().map(|it| it.bias.view())).expect(stacked),
        };
        let gain = self.weights.vector(layer, "layer_scale1.lambda1", WIDTH)?;
        let output = self.linear(&format!("{layer}.attention.output.dense"), WIDTH, gain)?;

        let tokens = self.norm(&format!("{layer}.norm1"), tokens)?;
        let tokens = self.dense(&tokens, &all, WeightBits::Seven);
        let mixed = self.graph.self_attention(&tokens, WIDTH, HEADS);
        Ok(self.dense(&mixed, &output, WeightBits::Seven))
    }

    fn perceptron(
        &mut self,
        layer: &str,
        tokens: &str,
        bits: WeightBits,
    ) -> Result<String, FeatureError> {
        let first = self.linear(&format!("{layer}.mlp.fc1"), WIDTH, Array1::ones(4 * WIDTH))?;
        let gain = self.weights.vector(layer, "layer_scale2.lambda1", WIDTH)?;
        let second = self.linear(&format!("{layer}.mlp.fc2"), 4 * WIDTH, gain)?;

        let tokens = self.norm(&format!("{layer}.norm2"), tokens)?;
        let hidden = self.dense(&tokens, &first, bits);
        let hidden = self.graph.op("Gelu", &[&hidden]);
        Ok(self.dense(&hidden, &second, bits))
    }

    /// A published layer, with the `gain` of each output folded into its weights and its bias.
    fn linear(&self, name: &str, inputs: usize, gain: Array1<f32>) -> Result<Linear, FeatureError> {
        let outputs = gain.len();
        let matrix = self.weights.tensor(&format!("{name}.weight"), (outputs, inputs))?;
        let bias = self.weights.vector(name, "bias", outputs)? * &gain;
        Ok(Linear { matrix: matrix * gain.insert_axis(Axis(1)), bias })
    }

    /// x·W + b.
    fn dense(&mut self, x: &str, layer: &Linear, bits: WeightBits) -> String {
        let matrix = self.graph.weights(&layer.matrix.t(), Axis(1), bits);
        let product = self.graph.op("MatMul", &[x, &matrix]);
        self.graph.op_by("Add", &product, &layer.bias)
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
