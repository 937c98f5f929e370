"""The lesson's formulas in NumPy. The page shows each function beside its Rust twin."""

import numpy as np


def flatten(photos):
    """(m, 64, 64, 3) bytes become X, (12288, m), with one photo in each column."""
    m = photos.shape[0]
    return photos.reshape(m, -1).T / 255


def score(w, b, X):
    """w is (n, 1) and X is (n, m), so Z is (1, m)."""
    return w.T @ X + b


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


def softmax(scores):
    # Taking off the largest score changes nothing, and keeps e^z from overflowing.
    powers = np.exp(scores - np.max(scores))
    return powers / np.sum(powers)


def loss(z, y):
    """-y ln a - (1 - y) ln(1 - a), where a = sigmoid(z).

    Written in z, it stays finite when a rounds to 0 or 1.
    """
    return np.logaddexp(0, z) - y * z


def cost(w, b, X, Y):
    return np.mean(loss(score(w, b, X), Y))


def squared_error(z, y):
    return (sigmoid(z) - y) ** 2


def descend(parameter, learning_rate, gradient):
    return parameter - learning_rate * gradient


def descend_with_l2(w, learning_rate, dw, l2, m):
    return descend(w, learning_rate, dw + l2 / m * w)


def chain_rule(w, b, x, y):
    """One photo: x is (n, 1), and y is 0 or 1."""
    a = sigmoid(score(w, b, x))

    da = -y / a + (1 - y) / (1 - a)
    dz = da * a * (1 - a)  # This comes to a - y.
    dw = x * dz
    db = dz
    return da, dz, dw, db


def nudge(w, b, X, Y, place, step):
    """The slope of the cost along one weight, found without calculus."""
    nudged = w.copy()
    nudged[place] += step
    return (cost(nudged, b, X, Y) - cost(w, b, X, Y)) / step


def propagate(w, b, X, Y):
    m = X.shape[1]
    Z = score(w, b, X)  # (1, m)
    A = sigmoid(Z)      # (1, m)
    dZ = A - Y          # (1, m)
    dw = X @ dZ.T / m   # (n, m) @ (m, 1) is (n, 1)
    db = np.sum(dZ) / m
    return dw, db, np.mean(loss(Z, Y))
