"""Runs the NumPy that the page shows: page_formulas.py SET.json ITERATIONS PHOTO PLACE STEP."""

import json
import sys

import numpy as np

sys.dont_write_bytecode = True
sys.path.insert(0, "www/learn/ideas")
import lesson

with open(sys.argv[1]) as file:
    pixels, labels = json.load(file)
iterations, photo, place, step = *map(int, sys.argv[2:5]), float(sys.argv[5])
m = len(labels)
X, Y = lesson.flatten(np.reshape(pixels, (m, 64, 64, 3))), np.reshape(labels, (1, m))

w, b, costs = np.zeros((len(X), 1)), 0.0, []
for iteration in range(iterations):
    dw, db, cost = lesson.propagate(w, b, X, Y)
    if iteration % 100 == 0:
        costs.append(cost)
    w, b = lesson.descend(w, 0.005, dw), lesson.descend(b, 0.005, db)

x, y = X[:, [photo]], Y[0, photo]
z = lesson.score(w, b, x).item()
da, dz, one_dw, one_db = lesson.chain_rule(w, b, x, y)
dw, db, _ = lesson.propagate(w, b, X, Y)
found = {
    "costs": costs,
    "w": w.ravel(),
    "b": b,
    "graph": [z, lesson.sigmoid(z), lesson.loss(z, y), da.item(), dz.item(), one_dw[place, 0], one_db.item()],
    "batch": [*dw.ravel(), db, lesson.cost(w, b, X, Y)],
    "slopes": [lesson.nudge(w, b, x, y, place, step), lesson.nudge(w, b, X, Y, place, step)],
    "softmax": lesson.softmax(np.array([np.log(2), 0, 0])),
    "squaredError": lesson.squared_error(np.log(3), 0),
    "l2": lesson.descend_with_l2(2, 0.1, 3, 10, 5),
}
json.dump(found, sys.stdout, default=list)
