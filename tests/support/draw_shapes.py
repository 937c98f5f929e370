"""Draws seeded pictures of three kinds of shape for the export's tests.

    draw_shapes.py OUT

OUT/train/KIND holds each kind's photos, OUT/64, /196 and /224 new ones at a model's size, and OUT/any
new ones as cameras and editors save them. The last picture at a model's size is like none.
"""

import sys
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

random = np.random.default_rng(7)


def draw(kind, width, height):
    blotches = random.integers(130, 230, (5, 5, 3), dtype=np.uint8)
    image = Image.fromarray(blotches).resize((width, height), Image.BICUBIC)
    side = min(width, height)
    x, y = np.array([width, height]) / 2 + random.uniform(-0.1, 0.1, 2) * side
    colour = tuple((random.integers(0, 130, 3) + 90 * np.eye(3, dtype=int)[kind]).tolist())
    circle = (x, y, max(1, side * random.uniform(0.25, 0.4)))
    ImageDraw.Draw(image).regular_polygon(circle, [3, 4, 24][kind], random.uniform(0, 30), colour)
    return image


def save(image, name, **options):
    path = Path(sys.argv[1], name)
    path.parent.mkdir(parents=True, exist_ok=True)
    image.save(path, **options)


for kind in range(3):
    for index in range(5):
        save(draw(kind, 320, 256), f"train/{kind}/{index}.png")
    for side in [64, 196, 224]:
        save(draw(kind, side, side), f"{side}/{side}-{kind}.png")
for side in [64, 196, 224]:
    save(Image.fromarray(random.integers(0, 256, (side, side, 3), dtype=np.uint8)), f"{side}/noise.png")

sideways = Image.Exif()
sideways[0x0112] = 6
save(draw(0, 641, 480), "any/landscape.jpg", quality=90)
save(draw(1, 300, 503).rotate(90, expand=True), "any/sideways.jpg", quality=90, exif=sideways)
save(draw(2, 3000, 301), "any/panorama.png")
save(draw(0, 50, 37), "any/small.png")
save(draw(1, 1, 1), "any/dot.png")
cut_out = draw(2, 300, 400)
cut_out.putalpha(Image.linear_gradient("L").resize(cut_out.size))
save(cut_out, "any/transparent.png")
