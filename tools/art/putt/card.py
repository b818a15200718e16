"""The mode's picture in the menu: a sweet on its way to the ghost."""

from palette import C
from pixels import Pixels, blank, centres, dither, ellipse, stamp, stamp_centred

from . import ghost, ornaments, things
from .shapes import scatter

SIZE = (128, 72)


def build() -> Pixels:
    _, y = centres(SIZE)
    image = blank(SIZE, C.PANEL)
    image[dither(SIZE, (y - 8) / 40)] = C.SLATE1
    scatter(image, 5, 14, [(0, 0, C.DIM)])
    image[ellipse(SIZE, 46, 13, 8, 8) & ~ellipse(SIZE, 50, 11, 7, 7)] = C.PAPER
    image[ellipse(SIZE, 50, 74, 110, 40)] = C.TEAL1
    stones = ornaments.headstones()
    stamp(image, stones[2], -4, 6)
    stamp(image, stones[0], 22, 11)
    image[ellipse(SIZE, 70, 78, 90, 32)] = C.TEAL2
    image[ellipse(SIZE, 70, 80, 80, 30)] = C.TEAL3
    stamp(image, ghost.draw(ghost.HUNGRY, 1), 54, -1)
    for x in range(28, 68, 8):
        stamp_centred(image, blank((2, 2), C.ACCENT), x, 64 - x // 6)
    stamp_centred(image, things.sweet(7), 16, 61)
    return image
