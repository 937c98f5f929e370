"""Draws photos in every shape and format, each beside what a model should see of it.

    draw_photos.py OUT [EXPECTED]

Writes the photos and OUT/expected.json: file name -> 64x64 RGB, according to Pillow. The PNG
files in the folder EXPECTED, if given, are added under their relative names.
"""

import json
import struct
import sys
from pathlib import Path

import numpy as np
from PIL import Image, ImageCms, ImageOps

out = Path(sys.argv[1])
expected = {}


def scene(width, height):
    """Looks different from every side."""
    y, x = np.mgrid[0:1:120j, 0:1:160j]
    disc = np.hypot(x - 0.4, y - 0.3) < 0.15
    rgb = np.dstack([255 * x, 255 * y, np.where(disc, 240, 30)]).astype(np.uint8)
    return Image.fromarray(rgb).resize((width, height), Image.BILINEAR)


def as_seen(image):
    image = ImageOps.exif_transpose(image)
    whole = image.convert("RGBA")
    white = Image.alpha_composite(Image.new("RGBA", whole.size, "white"), whole)
    return list(white.convert("RGB").resize((64, 64), Image.BICUBIC).tobytes())


def save(name, image, looks_like=None, **options):
    image.save(out / name, **options)
    expected[name] = as_seen(looks_like or Image.open(out / name))


def exif(orientation):
    tags = Image.Exif()
    tags[0x0112] = orientation
    tags[0x010F] = "SecretCamera"
    return tags


def swapped_profile():
    """sRGB with its red and blue exchanged, so that ignoring it cannot pass unnoticed."""
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return srgb.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")


small, large = scene(301, 200), scene(1601, 1200)
for suffix in ["jpg", "png", "webp", "gif", "bmp", "avif", "tiff"]:
    save(f"plain.{suffix}", small)
save("png-named.jpg", small, format="PNG")
save("progressive.jpg", large, progressive=True)
save("grey.jpg", large.convert("L"))
save("lzw.tiff", small, compression="tiff_lzw")
save("deflate.tiff", small, compression="tiff_adobe_deflate")
save("jpeg.tiff", small, compression="jpeg")
save("cmyk.tiff", small.convert("CMYK"))
save("palette.tiff", small.convert("P"))
save("animated.gif", small, save_all=True, append_images=[ImageOps.invert(small)])
save("animated.webp", small, save_all=True, append_images=[ImageOps.invert(small)])

for orientation in range(1, 9):
    save(f"turned-{orientation}.jpg", small, exif=exif(orientation))
    save(f"turned-large-{orientation}.jpg", large, exif=exif(orientation))
for suffix in ["png", "webp", "tiff", "avif"]:
    save(f"turned.{suffix}", small, exif=exif(6), looks_like=small.rotate(-90, expand=True))

clear = small.copy()
clear.putalpha(Image.linear_gradient("L").resize(small.size))
for suffix in ["png", "webp", "tiff"]:
    save(f"clear.{suffix}", clear)
save("clear-grey.tiff", clear.convert("LA"))

for name, image in [("jpg", small), ("large.jpg", large), ("png", small), ("tiff", small)]:
    stored = Image.merge("RGB", image.split()[::-1])
    save(f"profile.{name}", stored, looks_like=image, icc_profile=swapped_profile())

save("top-down.bmp", ImageOps.flip(small), looks_like=small)
with open(out / "top-down.bmp", "r+b") as file:
    file.seek(22)
    file.write(struct.pack("<i", -small.height))

stripes = Image.fromarray(np.tile(np.array([0, 255], np.uint8), (1300, 750)))
save("stripes.png", stripes)
save("stripes.jpg", stripes, quality=95)
# At a quarter of its size the photo ends mid-pixel, and bars show any shift.
bars = np.tile(np.repeat(np.array([0, 255], np.uint8), 50), (1200, 17))[:, :1697]
save("bars.jpg", Image.fromarray(bars))
save("dot.png", Image.new("RGB", (1, 1), (200, 40, 90)))
save("line.png", scene(1, 500))
save("panorama.jpg", scene(20_000, 1_000))
save("108-megapixels.jpg", scene(12_000, 9_000), looks_like=large)
save("20-megapixels.png", scene(4_500, 4_500), looks_like=scene(900, 900), compress_level=1)

scene(40, 30).convert("F").save(out / "float.tiff")
Image.new("1", (16_000, 13_000)).save(out / "208-megapixels.png")
Image.new("L", (33_000, 2)).save(out / "too-wide.jpg")

for folder in map(Path, sys.argv[2:]):
    for path in folder.glob("*/*.png"):
        expected[f"{path.parent.name}/{path.stem}"] = list(Image.open(path).convert("RGB").tobytes())
(out / "expected.json").write_text(json.dumps(expected))
