"""Makes COUNT different photos in class folders: python vary_photos.py COUNT OUT TASK...

They are the tasks' own photos, and then mirrored crops of them for as many as are still wanted.
"""

import sys
from pathlib import Path
from random import Random

from PIL import Image, ImageOps

count, out, *tasks = sys.argv[1:]
sources = [
    (Path(task).name, path) for task in tasks for path in sorted(Path(task).rglob("*.[jJ][pP][gG]"))
]
Random(0).shuffle(sources)
for index in range(int(count)):
    turn, place = divmod(index, len(sources))
    task, path = sources[place]
    photo = Image.open(path).convert("RGB")
    if turn:
        photo = ImageOps.mirror(ImageOps.crop(photo, turn * min(photo.size) // 12))
    folder = Path(out, f"{task} {path.parent.name}")
    folder.mkdir(parents=True, exist_ok=True)
    photo.save(folder / f"{index:05}.jpg", quality=90)
