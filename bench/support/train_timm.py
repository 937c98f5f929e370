"""Trains on class folders as timm's and scikit-learn's users would: python train_timm.py WEIGHTS PHOTOS OUT.

It fits once, with no search and no validation, and prints the seconds that its imports took.
"""

import os
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from time import perf_counter

start = perf_counter()
import timm
import torch
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from torchvision.datasets import ImageFolder

print(perf_counter() - start)

weights, folder, out = sys.argv[1:]
BATCH = 16
network = timm.create_model(
    "mobilenetv4_conv_small.e2400_r224_in1k", pretrained=True, pretrained_cfg_overlay={"file": weights}, num_classes=0
)
network = network.eval().to(memory_format=torch.channels_last)
photos = ImageFolder(folder, timm.data.create_transform(**timm.data.resolve_model_data_config(network)))


@torch.inference_mode()
def features_from(first):
    batch = torch.stack([photos[index][0] for index in range(first, min(first + BATCH, len(photos)))])
    return network(batch.to(memory_format=torch.channels_last))


# A batch for each core keeps them all busy, while decoding too.
torch.set_num_threads(1)
with ThreadPoolExecutor(os.cpu_count()) as pool:
    features = torch.cat(list(pool.map(features_from, range(0, len(photos), BATCH)))).numpy()
model = make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000)).fit(features, photos.targets)
with open(out, "wb") as file:
    pickle.dump(model, file)
