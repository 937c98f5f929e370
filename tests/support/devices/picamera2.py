"""A stand-in for a Raspberry Pi's camera module, which films the pictures in frames.npy."""
import sys
import numpy as np


class Picamera2:
    def create_preview_configuration(self, main):
        return main

    def configure(self, main):
        # picamera2 names a format by its bytes from last to first.
        order = ["RGB".index(channel) for channel in reversed(main["format"][:3])]
        self.pictures = np.load("frames.npy")[..., order]

    def start(self):
        self.frames = iter(self.pictures)

    def capture_array(self):
        frame = next(self.frames, None)
        return sys.exit() if frame is None else frame
