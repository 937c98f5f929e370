"""Gradient descent with L2 in NumPy: descent.py SET.json RATE ITERATIONS L2 COUNT."""

import json
import sys

import numpy as np


def columns(pixels, labels):
    return np.reshape(pixels, (len(labels), -1)).T / 255, np.array(labels)


def cost(a, y):
    return -np.mean(y * np.log(a) + (1 - y) * np.log(1 - a))


with open(sys.argv[1]) as file:
    (x, y), (x_test, y_test) = (columns(*split) for split in json.load(file))
rate, iterations, l2, m = float(sys.argv[2]), int(sys.argv[3]), float(sys.argv[4]), int(sys.argv[5])
x, y = x[:, :m], y[:m]

w, b, train, test = np.zeros(len(x)), 0.0, [], []
for _ in range(iterations):
    a, a_test = (1 / (1 + np.exp(-(w @ each + b))) for each in (x, x_test))
    train.append(cost(a, y))
    test.append(cost(a_test, y_test))
    w = w - rate * (x @ (a - y) / m + l2 / m * w)
    b = b - rate * np.mean(a - y)

json.dump({"train": train, "test": test, "w": list(w), "b": b, "best": int(np.argmin(test))}, sys.stdout)
