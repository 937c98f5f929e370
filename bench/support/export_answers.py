"""Prints an exported model's probabilities in ONNX Runtime, as JSON.

    export_answers.py MODEL.onnx PHOTO...
"""

import json
import sys

import numpy as np
import onnxruntime as ort
from PIL import Image

session = ort.InferenceSession(sys.argv[1])
images = (np.asarray(Image.open(path).convert("RGB")) for path in sys.argv[2:])
print(json.dumps([session.run(["probabilities"], {"image": image})[0].tolist() for image in images]))
