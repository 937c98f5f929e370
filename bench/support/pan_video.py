"""Writes a full-HD WebM that pans over a photo: python pan_video.py PHOTO SECONDS OUT.webm"""

import os
import sys

# A key frame every second, as a phone makes them.
os.environ["OPENCV_FFMPEG_WRITER_OPTIONS"] = "deadline;realtime|cpu-used;16|g;30"
import cv2

WIDTH, HEIGHT, RATE = 1920, 1080, 30

photo, seconds, out = sys.argv[1:]
scene = cv2.imread(photo)
frames = round(float(seconds) * RATE)
writer = cv2.VideoWriter(out, cv2.VideoWriter_fourcc(*"VP80"), RATE, (WIDTH, HEIGHT))
for frame in range(frames):
    top, left = frame * (scene.shape[0] - HEIGHT) // frames, frame * (scene.shape[1] - WIDTH) // frames
    writer.write(scene[top : top + HEIGHT, left : left + WIDTH])
writer.release()
