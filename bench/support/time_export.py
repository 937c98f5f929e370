"""Times an exported model in ONNX Runtime, as examples/time_export.rs does in Rust."""

import sys
from time import perf_counter

import numpy as np
import onnxruntime as ort

path, (width, height, answers) = sys.argv[1], map(int, sys.argv[2:])
image = np.resize(np.arange(251, dtype=np.uint8), (height, width, 3))
options = ort.SessionOptions()
options.intra_op_num_threads = 1

start = perf_counter()
session = ort.InferenceSession(path, options)
print((perf_counter() - start) * 1e3)
for _ in range(answers):
    start = perf_counter()
    session.run(None, {"image": image})
    print((perf_counter() - start) * 1e3)
