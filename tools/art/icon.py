"""The application icon: a boo on a dark rounded square."""

import numpy as np

from boo import chasing
from palette import C
from pixels import Pixels, blank, centres, ellipse, shrink, stamp_centred

SIZE = (64, 64)


def build() -> Pixels:
    # Drawn at half size, so that 32 px is exact and 16 px stays readable.
    half = (SIZE[0] // 2, SIZE[1] // 2)
    x, y = (np.maximum(abs(axis - 16) - 10, 0) for axis in centres(half))
    tile = np.hypot(x, y) <= 6
    image = blank(half)
    image[tile] = C.SLATE2
    image[shrink(np.pad(tile, 1))[1:-1, 1:-1]] = C.PANEL
    image[ellipse(half, 16, 16, 13.5, 13.5)] = C.SLATE1
    stamp_centred(image, chasing(0, 0, 0), 16, 16)
    return image.repeat(2, axis=0).repeat(2, axis=1)
