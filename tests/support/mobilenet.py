"""MobileNetV4's stage statistics and grid in NumPy, from the published weights, with batch norm unfolded.

    mobilenet.py MODEL.safetensors < 224x224 RGB bytes
"""

import json
import sys

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from safetensors.numpy import load_file

weights = load_file(sys.argv[1])


def layer(x, conv, norm, stride=1, relu=True):
    taps = weights[f"{conv}.weight"]
    reach = taps.shape[2] // 2
    padded = np.pad(x, [(0, 0), (reach, reach), (reach, reach)])
    windows = sliding_window_view(padded, taps.shape[2:], (1, 2))[:, ::stride, ::stride]
    if taps.shape[1] == 1:
        y = np.einsum("cyxij,cij->cyx", windows, taps[:, 0])
    else:
        y = np.tensordot(taps, windows, ([1, 2, 3], [0, 3, 4]))
    fields = ["running_mean", "running_var", "weight", "bias"]
    mean, variance, gain, bias = (weights[f"{norm}.{field}"][:, None, None] for field in fields)
    y = (y - mean) / np.sqrt(variance + 1e-5) * gain + bias
    return np.maximum(y, 0) if relu else y


def block(x, name, stride):
    if f"{name}.conv.weight" in weights:
        return layer(x, f"{name}.conv", f"{name}.bn1", stride)
    y = x
    for part in ["dw_start", "pw_exp", "dw_mid", "pw_proj"]:
        if f"{name}.{part}.conv.weight" in weights:
            step = stride if part == "dw_mid" else 1
            y = layer(y, f"{name}.{part}.conv", f"{name}.{part}.bn", step, part in ["pw_exp", "dw_mid"])
    return x + y if x.shape == y.shape else y


picture = np.frombuffer(sys.stdin.buffer.read(), np.uint8).reshape(224, 224, 3)
x = ((picture / 255 - [0.485, 0.456, 0.406]) / [0.229, 0.224, 0.225]).transpose(2, 0, 1)
x = layer(x, "conv_stem", "bn1", 2)
statistics, grid = [], []
for stage, blocks in enumerate([2, 2, 6, 6]):
    for index in range(blocks):
        x = block(x, f"blocks.{stage}.{index}", 2 if index == 0 else 1)
    statistics += [*x.mean((1, 2)), *x.std((1, 2))]
    if stage >= 2:
        # PyTorch's adaptive pooling of 14 places to 4, and of 7 to 3.
        spans = [(0, 4), (3, 7), (7, 11), (10, 14)] if stage == 2 else [(0, 3), (2, 5), (4, 7)]
        grid += [plane[a:b, c:d].mean() for plane in x for a, b in spans for c, d in spans]
print(json.dumps(statistics + grid))
