//! Between ONNX's tensors and the kernels' flat arrays.

use std::borrow::Cow;

use rten_tensor::prelude::*;
use rten_tensor::{Tensor, TensorView};

/// From (batch, channel, row, column), which is ONNX's order, to (batch, row, column, channel).
pub const CHANNELS_LAST: [usize; 4] = [0, 2, 3, 1];
/// The way back.
pub const CHANNELS_FIRST: [usize; 4] = [0, 3, 1, 2];

/// A picture's pixels or a matrix's rows, each with its channels side by side in memory.
pub struct Places<'a> {
    pub values: Cow<'a, [f32]>,
    /// Places down and across. A matrix's rows make one column.
    pub shape: [usize; 2],
    pub channels: usize,
    pub is_picture: bool,
}

impl<'a> Places<'a> {
    /// `tensor` is (row, channel) or (1, channel, row, column). Nothing is copied if a layer made it.
    pub fn of(tensor: &TensorView<'a>) -> Option<Self> {
        match *tensor.shape() {
            [rows, channels] => Self::new(tensor, [rows, 1], channels, false),
            [_, _, _, _] => Self::of_channels_last(&tensor.permuted(&CHANNELS_LAST)),
            _ => None,
        }
    }

    /// `tensor` is (1, row, column, channel).
    pub fn of_channels_last(tensor: &TensorView<'a>) -> Option<Self> {
        let [1, height, width, channels] = *tensor.shape() else { return None };
        Self::new(tensor, [height, width], channels, true)
    }

    fn new(
        tensor: &TensorView<'a>,
        shape: [usize; 2],
        channels: usize,
        is_picture: bool,
    ) -> Option<Self> {
        (!tensor.is_empty()).then(|| Self {
            values: tensor.to_slice(),
            shape,
            channels,
            is_picture,
        })
    }

    /// `values` at these places, as a picture or a matrix like this one. A picture gets ONNX's order
    /// of axes, but keeps its channels last in memory.
    pub fn tensor_like(&self, values: Vec<f32>, [height, width]: [usize; 2]) -> Tensor {
        let channels = values.len() / (height * width);
        if self.is_picture {
            Tensor::from_data(&[1, height, width, channels], values).into_permuted(&CHANNELS_FIRST)
        } else {
            Tensor::from_data(&[height, channels], values)
        }
    }
}
