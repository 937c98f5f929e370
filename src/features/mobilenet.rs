//! MobileNetV4 conv small, as timm defines it, with batch norm folded into the convolutions.

use ndarray::Axis;

use super::FeatureError;
use super::checkpoint::Checkpoint;
use crate::onnx::proto::{int, ints};
use crate::onnx::{Builder, Steps};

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

/// The values before the classifier, then each stage's channel means and channel deviations.
pub fn features(
    graph: &mut Builder,
    weights: &Checkpoint,
    input: &str,
) -> Result<String, FeatureError> {
    let mut net = Network {
        graph,
        weights,
        value: input.into(),
        channels: 3,
        is_early: true,
        side: super::FeatureKind::Fast.side(),
    };
    net.conv("conv_stem", "bn1", Kernel::Full(3, 32), 2)?.relu();
    let mut parts = Vec::new();
    for (stage, blocks) in STAGES.iter().enumerate() {
        net.is_early = stage < 3;
        for (index, block) in blocks.iter().enumerate() {
            let stride = if index == 0 { 2 } else { 1 };
            net.block(&format!("blocks.{stage}.{index}"), block, stride)?;
        }
        parts.extend(net.graph.mean_and_deviation(&net.value, &[2, 3], net.side * net.side));
    }
    net.block("blocks.4.0", &Plain(1, 960), 1)?;
    net.value = net.graph.op("GlobalAveragePool", &[&net.value]);
    net.conv("conv_head", "norm_head", Kernel::Full(1, 1280), 1)?.relu();
    parts.insert(0, net.value);
    Ok(graph.concat(&parts, 1))
}

#[derive(Clone, Copy)]
enum Kernel {
    /// Size, output channels.
    Full(usize, usize),
    /// Size.
    Depthwise(usize),
}

/// The network so far. `value` is (1, channels, side, side).
struct Network<'a> {
    graph: &'a mut Builder,
    weights: &'a Checkpoint<'a>,
    value: String,
    channels: usize,
    side: usize,
    is_early: bool,
}

impl Network<'_> {
    fn block(&mut self, name: &str, block: &Block, stride: usize) -> Result<(), FeatureError> {
        match *block {
            Plain(size, outputs) => {
                let (conv, norm) = (format!("{name}.conv"), format!("{name}.bn1"));
                self.conv(&conv, &norm, Kernel::Full(size, outputs), stride)?.relu();
            }
            Bottleneck(before, after, expanded, outputs) => {
                let shortcut = self.value.clone();
                if before > 0 {
                    self.part(name, "dw_start", Kernel::Depthwise(before), 1)?;
                }
                self.part(name, "pw_exp", Kernel::Full(1, expanded), 1)?.relu();
                if after > 0 {
                    self.part(name, "dw_mid", Kernel::Depthwise(after), stride)?.relu();
                }
                self.part(name, "pw_proj", Kernel::Full(1, outputs), 1)?;
                if stride == 1 {
                    self.value = self.graph.op("Add", &[&self.value, &shortcut]);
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
            Kernel::Full(size, outputs) => (size, outputs, 1),
            Kernel::Depthwise(size) => (size, self.channels, self.channels),
        };
        let shape = (outputs, self.channels / groups, size, size);
        let mut taps = self.weights.tensor(&format!("{conv}.weight"), shape)?;
        let field = |name| self.weights.vector(norm, name, outputs);
        let gain = field("weight")? / (field("running_var")? + BATCH_NORM_EPSILON).sqrt();
        let bias = field("bias")? - field("running_mean")? * &gain;
        for (mut channel, &gain) in taps.outer_iter_mut().zip(&gain) {
            channel *= gain;
        }

        // Rounding errors grow through the layers, and the early and depthwise ones are small.
        let steps = if self.is_early || groups > 1 { Steps::Fine } else { Steps::Coarse };
        let taps = self.graph.weights(&taps, Axis(0), steps);
        let bias = self.graph.floats(&bias);
        let attributes = [
            ints("kernel_shape", &[size as i64; 2]),
            ints("strides", &[stride as i64; 2]),
            ints("pads", &[size as i64 / 2; 4]),
            int("group", groups as i64),
        ];
        self.value = self.graph.op_with("Conv", &[&self.value, &taps, &bias], attributes);
        (self.channels, self.side) = (outputs, self.side / stride);
        Ok(self)
    }

    fn relu(&mut self) {
        self.value = self.graph.op("Relu", &[&self.value]);
    }
}
