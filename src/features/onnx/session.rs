//! Runs a graph with rten.

use prost::Message;
use rten::{ModelOptions, Value, op_registry};
use rten_tensor::NdTensorView;

use super::lowering::lower;
use super::proto::Model;
use crate::features::{FeatureError, FeatureKind};

/// A loaded graph whose one input is the RGB square of its kind of features.
pub struct Session {
    model: rten::Model,
    kind: FeatureKind,
}

impl Session {
    pub fn load(kind: FeatureKind, mut model: Model) -> Result<Self, FeatureError> {
        model.graph = lower(model.graph, kind.side());
        let bytes = model.encode_to_vec();
        drop(model);
        // Only the operators named here are linked into the module.
        let operators = op_registry!(
            Add,
            Cast,
            Clip,
            Gather,
            Concat,
            Conv,
            Div,
            Gelu,
            GlobalAveragePool,
            LayerNormalization,
            Less,
            MatMul,
            Mul,
            ReduceL2,
            ReduceMean,
            Reshape,
            Slice,
            Softmax,
            Sub,
            TopK,
            Transpose
        );
        let model = ModelOptions::with_ops(operators)
            .prepack_weights(true)
            .load(bytes)
            .map_err(FeatureError::damaged)?;
        Ok(Self { model, kind })
    }

    /// The graph's outputs, in their order.
    pub fn run<const N: usize>(&self, square: &[u8]) -> Result<[Value; N], FeatureError> {
        let (kind, found) = (self.kind, square.len());
        // (row, column, channel)
        let square = NdTensorView::try_from_data([kind.side(), kind.side(), 3], square)
            .map_err(|_| FeatureError::WrongSquare { kind, found })?;
        let (&[input], Ok(outputs)) = (self.model.input_ids(), self.model.output_ids().try_into())
        else {
            return Err(FeatureError::damaged("it has other inputs or outputs"));
        };
        self.model.run_n(vec![(input, square.into())], outputs, None).map_err(FeatureError::damaged)
    }
}
