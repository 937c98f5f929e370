"""DINOv2's halfway statistics in NumPy, from the published weights, with layer scale unfolded.

    dinov2.py MODEL.safetensors < the RGB bytes of a square
"""

import json
import sys

import numpy as np
from safetensors.numpy import load_file
from scipy.special import erf, softmax

weights = load_file(sys.argv[1])


def standardised(x):
    return (x - x.mean(1, keepdims=True)) / np.sqrt(x.var(1, keepdims=True) + 1e-6)


def norm(x, name):
    return standardised(x) * weights[f"{name}.weight"] + weights[f"{name}.bias"]


def linear(x, name):
    matrix = weights[f"{name}.weight"]
    return x @ matrix.reshape(len(matrix), -1).T + weights[f"{name}.bias"]


def layer(x, name):
    y = norm(x, f"{name}.norm1")
    q, k, v = (
        linear(y, f"{name}.attention.attention.{part}").reshape(-1, 6, 64).swapaxes(0, 1)
        for part in ["query", "key", "value"]
    )
    y = (softmax(q @ k.swapaxes(1, 2) / 8, axis=2) @ v).swapaxes(0, 1).reshape(x.shape)
    x = x + linear(y, f"{name}.attention.output.dense") * weights[f"{name}.layer_scale1.lambda1"]
    y = linear(norm(x, f"{name}.norm2"), f"{name}.mlp.fc1")
    y = linear(y * (1 + erf(y / np.sqrt(2))) / 2, f"{name}.mlp.fc2")
    return x + y * weights[f"{name}.layer_scale2.lambda1"]


pixels = np.frombuffer(sys.stdin.buffer.read(), np.uint8)
grid = round((len(pixels) / 3) ** 0.5) // 14

# PyTorch's bicubic resampling (a = -0.75) of 37 positions. Taps outside count for the edge.
gap = abs((np.arange(grid)[:, None] + 0.5) * 37 / grid - 0.5 - np.arange(37))
cubic = np.select([gap <= 1, gap < 2], [(gap - 1) * (1.25 * gap**2 - gap - 1), -0.75 * (gap - 1) * (gap - 2) ** 2])
cubic[[0, -1], [0, -1]] += 1 - cubic[[0, -1]].sum(1)
positions = weights["embeddings.position_embeddings"][0]

picture = pixels.reshape(grid, 14, grid, 14, 3)
x = ((picture / 255 - [0.485, 0.456, 0.406]) / [0.229, 0.224, 0.225]).transpose(0, 2, 4, 1, 3)
x = linear(x.reshape(grid**2, -1), "embeddings.patch_embeddings.projection")
x = np.vstack([weights["embeddings.cls_token"][0] + positions[0], x + np.kron(cubic, cubic) @ positions[1:]])
for index in range(6):
    x = layer(x, f"encoder.layer.{index}")
patches = standardised(x[1:])
print(json.dumps([*patches.mean(0), *patches.std(0)]))
