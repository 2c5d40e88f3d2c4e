"""answers.py CLIP OUT: save what the kernels answer on this processor, to compare with another."""

import sys

import numpy as np

from appliance import Recognizer
from appliance.camera.frame import Frame
from appliance.camera.pi import split_planes
from appliance.vision.confirmer import shipped_confirmer
from appliance.vision.convolution import convolve, pack
from appliance.vision.network import shipped

FPS = 10


def answers(clip):
    rng = np.random.default_rng(0)
    image, weights, bias = (
        rng.standard_normal(shape, np.float32) for shape in ((23, 17, 16), (32, 3, 3, 16), 32)
    )
    patch = rng.uniform(0, 255, (64, 64, 3)).astype(np.float32)
    recognizer, gestures = Recognizer(), []
    for index, buffer in enumerate(np.load(clip)):
        planes = (plane.copy() for plane in split_planes(buffer, 640, 480))
        gestures += [(g.name, index) for g in recognizer.feed_frame(Frame(*planes, index / FPS))]
    return {
        "convolution": convolve(image, pack(weights), bias, 3, 2, 1, False),
        "seeker": shipped("seeker")(patch),
        "judge": shipped("judge")(patch),
        "confirmer": shipped_confirmer()(np.pad(patch, ((16, 16), (16, 16), (0, 0)))),
        "gestures": [name for name, _ in gestures],
        "frames": [index for _, index in gestures],
    }


if __name__ == "__main__":
    np.savez(sys.argv[2], **answers(sys.argv[1]))
