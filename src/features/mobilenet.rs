//! MobileNetV4 conv small, as timm defines it, with batch norm folded into the convolutions.

use ndarray::{Array2, Axis, arr0, linalg::kron};

use super::FeatureError;
use super::checkpoint::Checkpoint;
use super::network::Outputs;
use super::statistics::Statistics;
use crate::onnx::proto::{int, ints};
use crate::onnx::{Builder, WeightBits};

pub const CREDIT: &str = "Features: MobileNetV4 (Qin et al., 2024), from the weights \
    timm/mobilenetv4_conv_small.e2400_r224_in1k by Ross Wightman, Apache-2.0, converted by Whisker.";

const BATCH_NORM_EPSILON: f32 = 1e-5;

enum Block {
    /// Kernel size, output channels.
    Plain(usize, usize),
    /// A universal inverted bottleneck: the kernel sizes of the depthwise convolutions before and
    /// after the expansion (0 for none), expanded channels, output channels.
    Bottleneck(usize, usize, usize, usize),
}
use Block::{Bottleneck, Plain};

/// The first block of each stage halves the width and height.
const STAGES: [&[Block]; 4] = [
    &[Plain(3, 32), Plain(1, 32)],
    &[Plain(3, 96), Plain(1, 64)],
    &[
        Bottleneck(5, 5, 192, 96),
        Bottleneck(0, 3, 192, 96),
        Bottleneck(0, 3, 192, 96),
        Bottleneck(0, 3, 192, 96),
        Bottleneck(0, 3, 192, 96),
        Bottleneck(3, 0, 384, 96),
    ],
    &[
        Bottleneck(3, 3, 576, 128),
        Bottleneck(5, 5, 512, 128),
        Bottleneck(0, 5, 512, 128),
        Bottleneck(0, 5, 384, 128),
        Bottleneck(0, 3, 512, 128),
        Bottleneck(0, 3, 512, 128),
    ],
];

/// The stages that the grid is taken from, counted from 0, each with its cells along a side.
const GRID: [(usize, usize); 2] = [(2, 4), (3, 3)];

/// The main part is the values before the classifier. The statistics are each stage's channel means
/// and channel deviations. The grid is the late stages' channels, averaged over coarse cells.
pub fn features(
    graph: &mut Builder,
    weights: &Checkpoint,
    input: &str,
    side: usize,
) -> Result<Outputs, FeatureError> {
    let picture = graph.reshape(input, &[1, side as i64, side as i64, 3]);
    let value = Map { name: graph.transpose(&picture, &[0, 3, 1, 2]), channels: 3, side };
    let mut net = Network { graph, weights, value, is_early: true };
    net.conv("conv_stem", "bn1", Kernel::Standard(3, 32), 2)?.relu();
    let mut stages = Vec::new();
    for (stage, blocks) in STAGES.iter().enumerate() {
        net.is_early = stage < 3;
        for (index, block) in blocks.iter().enumerate() {
            let stride = if index == 0 { 2 } else { 1 };
            net.block(&format!("blocks.{stage}.{index}"), block, stride)?;
        }
        stages.push(net.value.clone());
    }
    net.block("blocks.4.0", &Plain(1, 960), 1)?;
    let last = net.value.clone();
    net.value.name = net.graph.op("GlobalAveragePool", &[&last.name]);
    net.head()?.relu();
    let main = std::mem::replace(&mut net.value, last).name;
    let head_by_region = net.head()?.value.clone();

    // The head is linear up to its ReLU, so with the whole picture's ReLU pattern the regions'
    // mean is the main part exactly.
    let positive = graph.op_by("Clip", &main, &arr0(f32::MIN_POSITIVE));
    let is_active = graph.op("Div", &[&main, &positive]);
    let gated = graph.op("Mul", &[&head_by_region.name, &is_active]);
    let regions_per_side = head_by_region.side;
    let mut regions = vec![Map { name: gated, ..head_by_region }.pooled(graph, regions_per_side)];
    let mut parts = vec![main];
    for stage in &stages {
        let statistics = Statistics::new(graph, &stage.name, &[2, 3], stage.side * stage.side);
        for name in statistics.terms {
            regions.push(Map { name, ..*stage }.pooled(graph, regions_per_side));
        }
        parts.extend(statistics.values);
    }
    parts.extend(GRID.map(|(stage, cells)| stages[stage].grid(graph, cells)));
    let regions = graph.concat(&regions, 0);
    Ok(Outputs { parts, regions: graph.transpose(&regions, &[1, 0]) })
}

/// A value of the shape (1, channels, side, side).
#[derive(Clone)]
struct Map {
    name: String,
    channels: usize,
    side: usize,
}

impl Map {
    /// (channel, cell): the means over `cells` × `cells` equal squares.
    fn pooled(&self, graph: &mut Builder, cells: usize) -> String {
        let [channels, cells, step] = [self.channels, cells, self.side / cells].map(|it| it as i64);
        let squares = graph.reshape(&self.name, &[channels, cells, step, cells, step]);
        let means = graph.reduce("ReduceMean", &squares, &[2, 4]);
        graph.reshape(&means, &[channels, cells * cells])
    }

    /// (channel, cell): PyTorch's `adaptive_avg_pool2d`, whose cells overlap if they do not divide
    /// the side.
    fn grid(&self, graph: &mut Builder, cells: usize) -> String {
        let along_a_side = Array2::from_shape_fn((self.side, cells), |(place, cell)| {
            let span = cell * self.side / cells..((cell + 1) * self.side).div_ceil(cells);
            if span.contains(&place) { (span.len() as f32).recip() } else { 0.0 }
        });
        let planes = graph.reshape(&self.name, &[self.channels as i64, -1]);
        graph.op_by("MatMul", &planes, &kron(&along_a_side, &along_a_side))
    }
}

#[derive(Clone, Copy)]
enum Kernel {
    /// Size, output channels.
    Standard(usize, usize),
    /// Size.
    Depthwise(usize),
}

/// The network so far.
struct Network<'a> {
    graph: &'a mut Builder,
    weights: &'a Checkpoint<'a>,
    value: Map,
    is_early: bool,
}

impl Network<'_> {
    fn head(&mut self) -> Result<&mut Self, FeatureError> {
        self.conv("conv_head", "norm_head", Kernel::Standard(1, 1280), 1)
    }

    fn block(&mut self, name: &str, block: &Block, stride: usize) -> Result<(), FeatureError> {
        match *block {
            Plain(size, outputs) => {
                let (conv, norm) = (format!("{name}.conv"), format!("{name}.bn1"));
                self.conv(&conv, &norm, Kernel::Standard(size, outputs), stride)?.relu();
            }
            Bottleneck(before, after, expanded, outputs) => {
                let shortcut = self.value.name.clone();
                if before > 0 {
                    self.part(name, "dw_start", Kernel::Depthwise(before), 1)?;
                }
                self.part(name, "pw_exp", Kernel::Standard(1, expanded), 1)?.relu();
                if after > 0 {
                    self.part(name, "dw_mid", Kernel::Depthwise(after), stride)?.relu();
                }
                self.part(name, "pw_proj", Kernel::Standard(1, outputs), 1)?;
                if stride == 1 {
                    self.value.name = self.graph.op("Add", &[&self.value.name, &shortcut]);
                }
            }
        }
        Ok(())
    }

    fn part(
        &mut self,
        block: &str,
        part: &str,
        kernel: Kernel,
        stride: usize,
    ) -> Result<&mut Self, FeatureError> {
        let (conv, norm) = (format!("{block}.{part}.conv"), format!("{block}.{part}.bn"));
        self.conv(&conv, &norm, kernel, stride)
    }

    /// A convolution and the batch norm after it, as one operator.
    fn conv(
        &mut self,
        conv: &str,
        norm: &str,
        kernel: Kernel,
        stride: usize,
    ) -> Result<&mut Self, FeatureError> {
        let (size, outputs, groups) = match kernel {
            Kernel::Standard(size, outputs) => (size, outputs, 1),
            Kernel::Depthwise(size) => (size, self.value.channels, self.value.channels),
        };
        let shape = (outputs, self.value.channels / groups, size, size);
        let mut filters = self.weights.tensor(&format!("{conv}.weight"), shape)?;
        let field = |name| self.weights.vector(norm, name, outputs);
        let gain = field("weight")? / (field("running_var")? + BATCH_NORM_EPSILON).sqrt();
        let bias = field("bias")? - field("running_mean")? * &gain;
        for (mut channel, &gain) in filters.outer_iter_mut().zip(&gain) {
            channel *= gain;
        }

        // Rounding errors grow through the layers, and the early and depthwise ones are small.
        let bits = if self.is_early || groups > 1 { WeightBits::Twelve } else { WeightBits::Eight };
        let filters = self.graph.weights(&filters, Axis(0), bits);
        let bias = self.graph.floats(&bias);
        let attributes = [
            ints("kernel_shape", &[size as i64; 2]),
            ints("strides", &[stride as i64; 2]),
            ints("pads", &[size as i64 / 2; 4]),
            int("group", groups as i64),
        ];
        self.value.name =
            self.graph.op_with("Conv", &[&self.value.name, &filters, &bias], attributes);
        (self.value.channels, self.value.side) = (outputs, self.value.side / stride);
        Ok(self)
    }

    fn relu(&mut self) {
        self.value.name = self.graph.op("Relu", &[&self.value.name]);
    }
}
