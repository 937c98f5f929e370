"""Draws photos in every shape and format, each beside what a model should see of it.

    draw_photos.py OUT [EXPECTED]

Writes the photos and OUT/expected.json: file name -> 64x64 RGB, according to Pillow. The PNG
files in the folder EXPECTED, if given, are added under their relative names.
"""

import io
import json
import struct
import sys
from pathlib import Path

import numpy as np
from PIL import Image, ImageCms, ImageOps, TiffImagePlugin
from pillow_heif import register_heif_opener

register_heif_opener()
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


def encoded(image, format, **options):
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def write(name, data, looks_like):
    (out / name).write_bytes(data)
    expected[name] = as_seen(looks_like)


def linear(image):
    signal = np.asarray(image) / 255
    return np.where(signal < 0.04045, signal / 12.92, ((signal + 0.055) / 1.055) ** 2.4)


def gamma_1_grey_profile():
    d50 = struct.pack(">3i", 63190, 65536, 54061)
    header = struct.pack(">I4xI12s12x4s28x12s48x", 188, 0x02100000, b"mntrGRAYXYZ ", b"acsp", d50)
    table = struct.pack(">I4sII4sII", 2, b"kTRC", 156, 12, b"wtpt", 168, 20)
    return header + table + b"curv" + bytes(8) + b"XYZ " + bytes(4) + d50


def planar_tiff(rgb, side=128):
    """16-bit tiles, one colour after another, which Pillow does not write."""
    height, width, _ = rgb.shape
    planes = np.pad(rgb, [(0, -height % side), (0, -width % side), (0, 0)]).transpose(2, 0, 1)
    corners = [(y, x) for y in range(0, height, side) for x in range(0, width, side)]
    tiles = [plane[y : y + side, x : x + side].tobytes() for plane in planes for y, x in corners]
    tags = TiffImagePlugin.ImageFileDirectory_v2()
    tags.update({256: width, 257: height, 258: (16,) * 3, 259: 1, 262: 2, 277: 3, 284: 2, 322: side, 323: side})
    tags[324] = tuple(8 + index * len(tiles[0]) for index in range(len(tiles)))
    tags[325] = tuple(map(len, tiles))
    end = 8 + sum(tags[325])
    return b"II*\0" + struct.pack("<I", end) + b"".join(tiles) + tags.tobytes(end)


def exif(orientation):
    tags = Image.Exif()
    tags[0x0112] = orientation
    tags[0x010F] = "SecretCamera"
    return tags


def swapped_profile():
    """sRGB with its red and blue exchanged, so that ignoring it cannot pass unnoticed."""
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return srgb.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")


def display_p3_profile():
    """sRGB's curves, with the primaries of Display P3 as they look under D50."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    primaries = {b"rXYZ": (0.5151, 0.2412, -0.0011), b"gXYZ": (0.292, 0.6922, 0.0419), b"bXYZ": (0.1571, 0.0666, 0.7841)}
    for tag, xyz in primaries.items():
        [start] = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, start + 8, *(round(value * 65_536) for value in xyz))
    return bytes(profile)


small, large = scene(301, 200), scene(1601, 1200)
for suffix in ["jpg", "png", "webp", "gif", "bmp", "avif", "heic", "tiff"]:
    save(f"plain.{suffix}", small)
    save(f"tiny.{suffix}", scene(24, 16))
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
    save(f"turned-{orientation}.avif", small, exif=exif(orientation))
for suffix in ["png", "webp", "tiff", "heic"]:
    turned = small.rotate(-90, expand=True)
    save(f"turned.{suffix}", small, exif=exif(6).tobytes(), looks_like=turned)

clear = small.copy()
clear.putalpha(Image.linear_gradient("L").resize(small.size))
for suffix in ["png", "webp", "tiff", "avif", "heic"]:
    save(f"clear.{suffix}", clear)
save("clear-grey.tiff", clear.convert("LA"))

for name, image in [("jpg", small), ("large.jpg", large), *((suffix, small) for suffix in ["png", "webp", "tiff", "avif", "heic"])]:
    stored = Image.merge("RGB", image.split()[::-1])
    save(f"profile.{name}", stored, looks_like=image, icc_profile=swapped_profile())

phone_profile = display_p3_profile()
in_srgb = ImageCms.profileToProfile(small, io.BytesIO(phone_profile), ImageCms.createProfile("sRGB"))
save("phone-profile.png", small, looks_like=in_srgb, icc_profile=phone_profile)

grey_profile = gamma_1_grey_profile()
linear_grey = Image.fromarray(np.uint8(linear(small.convert("L")) * 255 + 0.5))
save("grey-profile.jpg", linear_grey, looks_like=small.convert("L"), icc_profile=grey_profile, quality=100)

# The matrices are those of SMPTE EG 432-1 and ITU-R BT.2087, and the curves those of BT.2100.
muted = Image.blend(small, Image.new("RGB", small.size, "grey"), 0.3)
p3 = linear(muted) @ np.array([[0.8225, 0.1775, 0], [0.0332, 0.9668, 0], [0.0171, 0.0724, 0.9105]]).T
nits = 203 * linear(muted) @ np.array([[0.6274, 0.3293, 0.0433], [0.0691, 0.9195, 0.0114], [0.0164, 0.088, 0.8956]]).T
power = (nits / 10_000) ** 0.1593
hlg = nits / 1000 * (nits @ [0.2627, 0.678, 0.0593] / 1000)[..., None] ** (-0.2 / 1.2)
for name, primaries, transfer, signal in [
    ("p3", 12, 13, 1.055 * p3 ** (1 / 2.4) - 0.055),
    ("pq", 9, 16, ((0.8359 + 18.8516 * power) / (1 + 18.6875 * power)) ** 78.8438),
    ("hlg", 9, 18, np.where(hlg < 1 / 12, np.sqrt(3 * hlg), 0.17883 * np.log(np.abs(12 * hlg - 0.28467)) + 0.55991)),
]:
    codes = dict(color_primaries=primaries, transfer_characteristics=transfer, matrix_coefficients=6, full_range_flag=1)
    stored = Image.fromarray(np.uint8(signal * 255 + 0.5))
    save(f"{name}.heic", stored, looks_like=muted, quality=90, save_nclx_profile=True, **codes)
    if name == "p3":
        avif = encoded(stored, "AVIF", quality=90)
        write("p3.avif", avif.replace(b"nclx\0\1", b"nclx\0\x0c"), muted)

grey = small.convert("L")
for name, white in [("10-bit.tiff", 1023), ("12-bit.png", 4095), ("16-bit.png", 65_535)]:
    save(name, Image.fromarray(np.uint16(np.asarray(grey) / 255 * white + 0.5)), looks_like=grey)
save("float.tiff", Image.fromarray(np.float32(grey) / 255), looks_like=grey)
write("deep-colour.tiff", planar_tiff(np.uint16(small) * 16), small)
for suffix in ["png", "webp", "gif", "tiff"]:
    ink = grey.point(lambda value: 255 * (value > 128))
    light = Image.merge("RGBA", [Image.new("L", ink.size, 255)] * 3 + [ink])
    save(f"light.{suffix}", light, looks_like=ink, lossless=True)

save("cmyk.jpg", small.convert("CMYK"), quality=95)
save("fax.tiff", small.convert("1"), compression="group4")
for name, compression, tags in [
    ("huffman", "tiff_ccitt", {}),
    ("group-3", "group3", {278: 64}),
    ("two-dimensional", "group3", {292: 1, 262: 0}),
    ("filled-reversed", "group3", {292: 5, 266: 2}),
    ("group-4-reversed", "group4", {266: 2}),
]:
    # The upper half has short runs, and the lower half long ones.
    fax = small.convert("1")
    fax.paste(ink.crop((0, 0, 301, 100)), (0, 100))
    save(f"fax-{name}.tiff", fax, compression=compression, tiffinfo=tags)
save("tiny-fax.tiff", scene(24, 16).convert("1"), compression="group3", tiffinfo={292: 1, 266: 2})
save("reversed.tiff", small, compression="tiff_lzw", tiffinfo={266: 2}, looks_like=small)
save("palette.bmp", small.convert("P"))
save("tiny-progressive.jpg", scene(24, 16), progressive=True)
save("tiny-palette.tiff", scene(24, 16).convert("P"), compression="tiff_lzw")
save("restarts.jpg", large, restart_marker_rows=1)
whole = encoded(small, "JPEG", optimize=True)
write("short.jpg", whole[:-9], small)
write("short-progressive.jpg", encoded(small, "JPEG", progressive=True)[:-2], small)
(out / "half.jpg").write_bytes(whole[: len(whole) // 2])

# A raw file starts with a thumbnail, and holds its previews further on.
tags = TiffImagePlugin.ImageFileDirectory_v2()
tags.update({254: 1, 274: 6, 50706: b"\1\4\0\0"})
thumbnail = encoded(Image.new("RGB", (160, 120)), "TIFF", tiffinfo=tags)
(out / "thumbnail-only.dng").write_bytes(thumbnail + encoded(scene(160, 120), "JPEG"))
previews = encoded(Image.new("RGB", (640, 480)), "JPEG") + encoded(large, "JPEG")
write("preview.dng", thumbnail + previews, large.rotate(-90, expand=True))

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
save("dot.bmp", Image.new("RGB", (1, 1), (200, 40, 90)))
save("line.png", scene(1, 500))
save("panorama.jpg", scene(20_000, 1_000))
save("201-megapixels.jpg", large.convert("L").resize((16_384, 12_288), Image.NEAREST), looks_like=large.convert("L"))
save("20-megapixels.png", scene(4_500, 4_500), looks_like=scene(900, 900), compress_level=1)

Image.new("LAB", (40, 30)).save(out / "lab.tiff")
Image.new("1", (16_000, 13_000)).save(out / "208-megapixels.png")
Image.new("L", (33_000, 2)).save(out / "too-wide.jpg")

for folder in map(Path, sys.argv[2:]):
    for path in folder.glob("*/*.png"):
        expected[f"{path.parent.name}/{path.stem}"] = list(Image.open(path).convert("RGB").tobytes())
(out / "expected.json").write_text(json.dumps(expected))
