"""Writes a zip of class folders of distinct JPEGs: draw_classes.py OUT CLASSES PER_CLASS WIDTH."""

import io
import re
import sys
import zipfile

import numpy as np
from PIL import Image, ImageDraw

out, classes, per_class, width = sys.argv[1], *map(int, sys.argv[2:])
height = width * 3 // 4
is_camera = width > 2000
STOCK = 6


def photo(label, index, **options):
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
    grain = mottle(width // 4 if is_camera else 128)
    Image.blend(image, grain, 0.2).save(file, "JPEG", quality=92 if is_camera else 85, **options)
    return file.getvalue()


def spliced(label):
    """Drawing thousands of camera photos would take an hour. A JPEG's rows between restart markers
    stand alone, so each photo takes its four bands from a stock of a few."""
    files = [photo(label, index, restart_marker_rows=1) for index in range(STOCK)]
    starts = [file.index(b"\xff\xda") for file in files]
    stock = [re.split(rb"(?=\xff[\xd0-\xd7])", file[at:]) for file, at in zip(files, starts)]
    rows = len(stock[0])
    for choice in np.random.default_rng(label).choice(STOCK**4, per_class, replace=False):
        picks = np.unravel_index(choice, [STOCK] * 4)
        yield files[0][: starts[0]] + b"".join(stock[picks[4 * row // rows]][row] for row in range(rows))


packing = zipfile.ZIP_STORED if is_camera else zipfile.ZIP_DEFLATED
with zipfile.ZipFile(out, "w", packing, compresslevel=1) as archive:
    for label in range(classes):
        photos = spliced(label) if is_camera else (photo(label, index) for index in range(per_class))
        for index, file in enumerate(photos):
            archive.writestr(f"photos/class {label}/{index}.jpg", file)
