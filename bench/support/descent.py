"""The lesson's descent in NumPy, from bytes in memory: descent.py SET FORM ITERATIONS ROUNDS.

FORM is `course`, which steps w as the exercise does; `recycled`, which is `course` with Whisker's reuse of
earlier products; `gram`, which steps one number for each photo; `tuned`, which is `gram` with as few NumPy
calls in a step as we could find; or `recycled-gram`, which is `tuned` with that reuse.
"""

import json
import resource
import sys
import time
from functools import partial

import numpy as np
from threadpoolctl import threadpool_info

RATE = 0.005


def read_tensors(path):
    data = np.fromfile(path, np.uint8)
    start = 8 + int(data[:8].view("<u8")[0])
    header = json.loads(data[8:start].tobytes())
    del header["__metadata__"]
    return {name: data[start:][slice(*t["data_offsets"])].reshape(t["shape"]) for name, t in header.items()}


def cost(z, y):
    return np.mean(np.logaddexp(0, z) - y * z)


def plain(matrix):
    return matrix.dot


def recycling(matrix, most=64):
    """Multiplies only what the recent vectors do not span, and nothing if that is as small as rounding."""
    basis, products, known = np.empty((most, matrix.shape[1])), np.empty((most, len(matrix))), 0

    def multiply(vector):
        nonlocal known
        shares = basis[:known] @ vector
        rest = vector - shares @ basis[:known]
        if rest @ rest <= 2.0**-82 * (shares @ shares):
            return shares @ products[:known]
        if known == most:
            known = 0
            return multiply(vector)
        rest -= (basis[:known] @ rest) @ basis[:known]
        length = np.linalg.norm(rest)
        basis[known] = rest / length
        products[known] = matrix @ basis[known]
        known += 1
        return np.append(shares, length) @ products[:known]

    return multiply


def course(x, y, iterations, multiplier=plain):
    w, b, costs = np.zeros(len(x)), 0.0, []
    scores, sums = multiplier(x.T), multiplier(x)
    for iteration in range(iterations):
        z = scores(w) + b
        if iteration % 100 == 0:
            costs.append(cost(z, y))
        dz = 1 / (1 + np.exp(-z)) - y
        w -= RATE / len(y) * sums(dz)
        b -= RATE * dz.mean()
    return w, b, costs


def gram(x, y, iterations):
    """w is always X·alpha, so z = XᵀX·alpha + b."""
    k = x.T @ x
    alpha, b, costs, step = np.zeros(len(y)), 0.0, [], RATE / len(y)
    for iteration in range(iterations):
        z = k @ alpha + b
        if iteration % 100 == 0:
            costs.append(cost(z, y))
        dz = 1 / (1 + np.exp(-z)) - y
        alpha -= step * dz
        b -= step * dz.sum()
    return x @ alpha, b, costs


def tuned(x, y, iterations, multiplier=plain):
    """b is always the sum of alpha, so adding 1 to XᵀX takes its place."""
    minus_k, step = multiplier(-(x.T @ x + 1)), RATE / len(y)
    alpha, costs, step_y = np.zeros(len(y)), [], step * y
    for iteration in range(iterations):
        minus_z = minus_k(alpha)
        if iteration % 100 == 0:
            costs.append(cost(-minus_z, y))
        alpha += step_y - step / (1 + np.exp(minus_z))
    return x @ alpha, alpha.sum(), costs


def train(tensors, descend, iterations):
    x, x_test = (tensors[f"{s}_set_x"].reshape(len(tensors[f"{s}_set_y"]), -1).T / 255.0 for s in ("train", "test"))
    y, y_test = (tensors[f"{s}_set_y"].astype(float) for s in ("train", "test"))
    w, b, costs = descend(x, y, iterations)
    accuracies = [100 - np.mean(np.abs((w @ x + b > 0) - y)) * 100 for x, y in ((x, y), (x_test, y_test))]
    return {"costs": costs, "b": b, "accuracies": accuracies}


descend = {
    "course": course,
    "recycled": partial(course, multiplier=recycling),
    "gram": gram,
    "tuned": tuned,
    "recycled-gram": partial(tuned, multiplier=recycling),
}[sys.argv[2]]
tensors, times = read_tensors(sys.argv[1]), []
for _ in range(int(sys.argv[4])):
    started = time.perf_counter()
    result = train(tensors, descend, int(sys.argv[3]))
    times.append(1000 * (time.perf_counter() - started))
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
blas = ", ".join(f"{i['internal_api']} {i.get('architecture')}, {i['num_threads']} threads" for i in threadpool_info())
json.dump({**result, "times": times, "bytes": peak, "note": blas}, sys.stdout)
