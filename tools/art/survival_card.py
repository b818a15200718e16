"""Survival's picture in the menu of modes: the watchman holds off the swarm."""

import numpy as np

import boo
import mario
from palette import C
from pixels import (
    Pixels,
    centres,
    darken,
    dither,
    lighten,
    polygon,
    recolour,
    stamp_centred,
)

SIZE = (128, 72)
# A stretch of the hall's parquet.
FLOOR = (500, 560)
WATCHMAN = (40, 36)
BEAM = ((53, 43), (127, 12), (127, 71), (120, 71))
# Each boo in the dark: where it is, and which way it looks.
LURKERS = (
    (8, 12, 1, 1),
    (6, 58, 1, -1),
    (66, 6, -1, 1),
    (92, 2, -1, 1),
    (58, 72, -1, -1),
)
IN_SHADOW = {
    C.WHITE: C.SLATE3,
    C.TEXT: C.SLATE2,
    C.MIST: C.SLATE1,
    C.DIM: C.SLATE1,
    C.SLATE3: C.PANEL,
    C.SKIN2: C.WINE3,
}


def build(hall: Pixels) -> Pixels:
    left, top = FLOOR
    image = hall[top : top + SIZE[1], left : left + SIZE[0]].copy()
    x, y = centres(SIZE)
    beam = polygon(SIZE, BEAM)
    from_watchman = np.hypot(x - WATCHMAN[0], (y - WATCHMAN[1] - 8) * 1.3)
    for radius in (-10, 6, 20, 34):
        darken(image, ~beam & dither(SIZE, (from_watchman - radius) / 10))
    for reach in (200, 130, 98, 74):
        lighten(image, beam & dither(SIZE, (reach - x) / 12))

    for index, (at_x, at_y, dx, dy) in enumerate(LURKERS):
        lurker = recolour(boo.chasing(dx, dy, index % 4), IN_SHADOW)
        stamp_centred(image, lurker, at_x, at_y)
    stamp_centred(image, boo.flinching(0), 113, 32)
    stamp_centred(image, boo.flinching(2), 94, 48)
    stamp_centred(image, boo.shrinking(1), 119, 60)
    stamp_centred(image, mario.frame(mario.EAST, mario.IDLE[0]), *WATCHMAN)
    return image
