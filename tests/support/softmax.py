"""The classifier as docs/classifier.md describes it, in NumPy and scikit-learn.

Reads a job from the JSON file that is named, and prints the probabilities of its queries.
"""

import json
import sys

import numpy as np
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression
from sklearn.utils.class_weight import compute_sample_weight

with open(sys.argv[1]) as file:
    job = json.load(file)
labels, settings = np.array(job["labels"]), job["settings"]
rows = np.fromfile(job["features"], np.float32).reshape(-1, sum(job["lengths"])).astype(float)
training = slice(len(labels))


def scaled(part):
    deviation = part[training].std(axis=0)
    standard = (part - part[training].mean(axis=0)) / (deviation + deviation.mean() / 4)
    return standard / np.sqrt((standard[training] ** 2).sum(axis=1).mean())


parts = np.hsplit(rows, np.cumsum(job["lengths"])[:-1])
x = np.hstack([np.sqrt(used["share"]) * scaled(part) for used, part in zip(settings["parts"], parts)])

# Whitening multiplies by (λI + μS)^−½, where S is the scatter within classes.
weights = compute_sample_weight("balanced", labels)
means = np.array([x[training][labels == label].mean(axis=0) for label in range(labels.max() + 1)])
within = np.sqrt(weights)[:, None] * (x[training] - means[labels])
scatter, mixtures = np.linalg.eigh(within @ within.T)
real = scatter > 1e-9
axes = within.T @ mixtures[:, real] / np.sqrt(scatter[real])
outside = settings["l2Penalty"] ** -0.5
along = (settings["l2Penalty"] + settings["whitening"] * scatter[real]) ** -0.5
x = outside * x + (x @ axes * (along - outside)) @ axes.T

# With two classes scikit-learn keeps one row of weights, the difference of the two.
binary = labels.max() == 1
model = LogisticRegression(C=2 if binary else 1, solver="newton-cg", tol=1e-10)
logits = model.fit(x[training], labels, weights).decision_function(x[len(labels) :])
if binary:
    logits = np.column_stack([-logits, logits]) / 2

calibration = settings["calibration"]
calibrated = logits / calibration["temperature"] - calibration["lift"] * np.log(job["groups"])
noise = calibration["labelNoise"]
probabilities = (1 - noise) * softmax(calibrated, axis=1) + noise / calibrated.shape[1]
print(json.dumps(probabilities.tolist()))
