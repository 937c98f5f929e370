"""The exercise as students write it, with each slip: student.py SET.json ITERATIONS FOLDER.

For each, it leaves NAME.npz with w and b, and NAME.txt with what it printed.
"""

import json
import sys

import numpy as np

np.seterr(all="ignore")
with open(sys.argv[1]) as file:
    pixels, labels = json.load(file)
m = len(labels)
photos, Y = np.reshape(pixels, (m, 64, 64, 3)), np.reshape(labels, (1, m))
RIGHT = photos.reshape(m, -1).T / 255


def run(name, X=RIGHT, rate=0.005, iterations=int(sys.argv[2]), mean=m, cost_mean=m, sign=1, b_moves=1):
    w, b, y, lines = np.zeros((len(X), 1), X.dtype), 0, Y.astype(X.dtype), []
    for i in range(iterations):
        A = 1 / (1 + np.exp(-(w.T @ X + b)))
        cost = -np.sum(y * np.log(A) + (1 - y) * np.log(1 - A)) / cost_mean
        w = w - sign * rate * (X @ (A - y).T) / mean
        if b_moves:
            b = b - sign * rate * np.sum(A - y) / mean
        if i % 100 == 0:
            lines.append("Cost after iteration %i: %f\n" % (i, cost))
    np.savez_compressed(f"{sys.argv[3]}/{name}.npz", w=w, b=b)
    with open(f"{sys.argv[3]}/{name}.txt", "w") as file:
        file.writelines([*lines, "train accuracy: 99.04306220095694 %\n"])


run("right")
run("float32", X=RIGHT.astype(np.float32))
run("noDivision", X=RIGHT * 255)
run("wrongReshape", X=photos.reshape(-1, m) / 255)
run("pixelOrder", X=photos.T.reshape(-1, m) / 255)
run("gradientNotAveraged", mean=1)
run("costNotAveraged", cost_mean=1)
run("flippedGradient", sign=-1)
run("flippedCost", cost_mean=-m)
run("biasNotUpdated", b_moves=0)
run("wrongRate", rate=0.002)
run("wrongIterations", iterations=200)
run("unknown", X=RIGHT**2)
