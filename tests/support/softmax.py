"""The classifier as docs/classifier.md describes it, in NumPy and scikit-learn.

Reads a job from the JSON file that is named, and prints the probabilities of its queries.
"""

import json
import sys

import numpy as np
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression

with open(sys.argv[1]) as file:
    job = json.load(file)
labels, settings = np.array(job["labels"]), job["settings"]
rows = np.fromfile(job["features"], np.float32).reshape(-1, job["length"]).astype(float)
training = slice(len(labels))


def scaled(part):
    deviation = part[training].std(axis=0)
    standard = (part - part[training].mean(axis=0)) / (deviation + deviation.mean() / 2)
    return standard / np.sqrt((standard[training] ** 2).sum(axis=1).mean())


main, texture = np.hsplit(rows, [job["mainLength"]])
parts = [scaled(main)] + ([settings["texture"] * scaled(texture)] if texture.size else [])
x = np.hstack(parts) / np.hypot(1, settings["texture"])

# With two classes scikit-learn keeps one row of weights, the difference of the two.
binary = labels.max() == 1
c = (2 if binary else 1) / settings["strength"]
model = LogisticRegression(C=c, class_weight="balanced", solver="newton-cg", tol=1e-10)
logits = model.fit(x[training], labels).decision_function(x[len(labels) :])
if binary:
    logits = np.column_stack([-logits, logits]) / 2

calibration = settings["calibration"]
calibrated = calibration["sharpness"] * logits - calibration["lift"] * np.log(job["shots"])
print(json.dumps(softmax(calibrated, axis=1).tolist()))
