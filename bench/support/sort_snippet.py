"""Runs the documented Python script on all cores: python sort_snippet.py SNIPPET PHOTOS, beside model.onnx.

It prints the seconds that the photos took once every process was ready, and each photo's label.
"""

import json
import os
import sys
from multiprocessing import Barrier, Pool
from pathlib import Path
from time import perf_counter

script = {"print": lambda *_: None}


def start(snippet, ready):
    import onnxruntime as ort

    # One process to a core, so one thread to a process.
    options = ort.SessionOptions()
    options.intra_op_num_threads = 1
    session = ort.InferenceSession
    ort.InferenceSession = lambda model: session(model, options)
    # The script's last line classifies photo.jpg, which warms it up.
    exec(Path(snippet).read_text(), script)
    ready.wait()


def label_of(path):
    return script["classify"](path)[0]


if __name__ == "__main__":
    snippet, folder = sys.argv[1:]
    paths = sorted(map(str, Path(folder).rglob("*.jpg")))
    ready = Barrier(os.cpu_count() + 1)
    with Pool(os.cpu_count(), start, (snippet, ready)) as pool:
        ready.wait(timeout=120)
        began = perf_counter()
        labels = pool.map(label_of, paths, chunksize=1)
        print(json.dumps({"seconds": perf_counter() - began, "labels": labels}))
