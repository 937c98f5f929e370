"""Writes five slightly changed copies of each photo: change_photos.py CLASS_FOLDERS OUT."""

import sys
from pathlib import Path

import numpy as np
from PIL import Image, ImageEnhance

source, out = map(Path, sys.argv[1:])
random = np.random.default_rng(0)


def changed(image):
    """Turned by up to 3°, cropped by up to 12%, lit differently by up to 12%, and grainy."""
    width, height = image.size
    kept = random.uniform(0.88, 0.96)
    left, top = random.uniform(0.2, 0.8, 2) * (1 - kept)
    box = (left * width, top * height, (left + kept) * width, (top + kept) * height)
    image = image.rotate(random.uniform(-3, 3), Image.BILINEAR).resize(image.size, box=box)
    image = ImageEnhance.Brightness(image).enhance(random.uniform(0.88, 1.12))
    grainy = np.asarray(image) + random.normal(0, 3, (height, width, 3))
    return Image.fromarray(grainy.clip(0, 255).astype("u1"))


for path in sorted(source.glob("*/*")):
    folder = out / path.parent.name
    folder.mkdir(parents=True, exist_ok=True)
    for copy in range(5):
        changed(Image.open(path).convert("RGB")).save(folder / f"{copy}-{path.stem}.jpg", quality=80)
