"""save_formats.py PHOTO OUT: saves the photo in every format, at its own size and at 640x480."""

import sys
from pathlib import Path

from PIL import Image
from pillow_heif import register_heif_opener

register_heif_opener()
photo, out = Image.open(sys.argv[1]).convert("RGB"), Path(sys.argv[2])
for size, image in [("small", photo.resize((640, 480))), ("large", photo)]:
    for suffix in ["jpg", "png", "webp", "gif", "bmp", "tiff"]:
        image.save(out / f"{size}.{suffix}")
    image.convert("CMYK").save(out / f"{size}-cmyk.jpg")
    image.save(out / f"{size}-lossless.webp", lossless=True, method=0, quality=10)
    image.save(out / f"{size}-lzw.tiff", compression="tiff_lzw")
    image.save(out / f"{size}.avif", speed=10)
    image.save(out / f"{size}.heic", enc_params={"preset": "ultrafast"})
