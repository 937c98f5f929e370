"""Writes a zip of class folders of distinct JPEGs: draw_classes.py OUT CLASSES PER_CLASS WIDTH."""

import io
import sys
import zipfile

import numpy as np
from PIL import Image, ImageDraw

out, classes, per_class, width = sys.argv[1], *map(int, sys.argv[2:])
height = width * 3 // 4


def photo(label, index):
    """The class's own shapes, shifted, on a mottled ground that costs as many bytes as a real one."""
    own, each = np.random.default_rng(label), np.random.default_rng([label, index])

    def mottle(across):
        cells = each.integers(0, 256, (across * 3 // 4, across, 3), "u1")
        return Image.fromarray(cells).resize((width, height), Image.BILINEAR)

    image = mottle(4)
    centre = each.uniform(0.35, 0.65, 2) * (width, height)
    for _ in range(3):
        corners = centre + (own.uniform(-0.35, 0.35, (5, 2)) + each.normal(0, 0.04, (5, 2))) * height
        ImageDraw.Draw(image).polygon(corners.ravel().tolist(), tuple(own.integers(0, 256, 3)))
    file = io.BytesIO()
    Image.blend(image, mottle(128), 0.2).save(file, "JPEG", quality=85)
    return file.getvalue()


with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
    for label in range(classes):
        for index in range(per_class):
            archive.writestr(f"photos/class {label}/{index}.jpg", photo(label, index))
