"""Prepares a graph for ONNX Runtime in each precision that it offers, and prints the files as JSON.

    peer_graphs.py MODEL.onnx FOLDER OUTPUT...

Only what the named outputs need is kept.
"""

import json
import logging
import sys
from pathlib import Path

import numpy as np
import onnx
import onnxruntime as ort
from onnxruntime.quantization import CalibrationDataReader, QuantType, quantize_dynamic, quantize_static

logging.disable(logging.WARNING)
source, folder, *outputs = sys.argv[1:]
names = ["f32", "dynamic int8", "dynamic uint8", "static int8"]
files = {name: str(Path(folder, f"{name.replace(' ', '-')}.onnx")) for name in names}

# The quantiser wants plain f32 weights, which folding the constants gives.
(given,) = onnx.load(source).graph.input
onnx.utils.extract_model(source, files["f32"], [given.name], outputs)
options = ort.SessionOptions()
options.graph_optimization_level = ort.GraphOptimizationLevel.ORT_ENABLE_BASIC
options.optimized_model_filepath = files["f32"]
ort.InferenceSession(Path(files["f32"]).read_bytes(), options)


class OnePicture(CalibrationDataReader):
    """Only the speed of the result is used, so any picture will do."""

    def __init__(self):
        shape = [size.dim_value or 224 for size in given.type.tensor_type.shape.dim]
        self.pictures = iter([{given.name: np.random.default_rng(0).integers(0, 256, shape, np.uint8)}])

    def get_next(self):
        return next(self.pictures, None)


quantize_dynamic(files["f32"], files["dynamic int8"], weight_type=QuantType.QInt8, op_types_to_quantize=["MatMul", "Gemm"])
quantize_dynamic(files["f32"], files["dynamic uint8"], weight_type=QuantType.QUInt8)
quantize_static(
    files["f32"],
    files["static int8"],
    OnePicture(),
    activation_type=QuantType.QUInt8,
    op_types_to_quantize=["Conv", "MatMul", "Gemm", "Relu", "Add", "GlobalAveragePool"],
)
print(json.dumps(files))
