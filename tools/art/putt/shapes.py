"""Shapes and shading that putt's pictures share."""

from collections.abc import Sequence

import numpy as np

from palette import C
from pixels import Mask, Pixels, blank, centres, ellipse, outline, shift, size_of

Ramp = tuple[C, C, C]
STONE: Ramp = (C.SLATE2, C.SLATE3, C.DIM)
MARBLE: Ramp = (C.SLATE3, C.DIM, C.MIST)
DARK_STONE: Ramp = (C.SLATE1, C.SLATE2, C.SLATE3)
BARK: Ramp = (C.WOOD1, C.WOOD3, C.WOOD5)
LEAF: Ramp = (C.TEAL1, C.TEAL2, C.TEAL3)
RIND: Ramp = (C.RUST, C.ORANGE, C.AMBER)


def box(size: tuple[int, int], x: int, y: int, width: int, height: int) -> Mask:
    across, down = centres(size)
    return (across > x) & (across < x + width) & (down > y) & (down < y + height)


def solid(image: Pixels, mask: Mask, ramp: Ramp, depth: int = 2) -> None:
    """Paints a shape that is lit from the upper left."""
    dark, middle, light = ramp
    image[mask] = middle
    image[mask & ~(shift(mask, -depth, 0) & shift(mask, 0, -1))] = dark
    image[mask & ~(shift(mask, 1, 0) & shift(mask, 0, 1))] = light


def standing(image: Pixels, foot_y: int, half_width: float) -> Pixels:
    """Outlined, on a contact shadow."""
    size = size_of(image)
    result = blank(size)
    result[ellipse(size, size[0] / 2 + 1, foot_y, half_width, 3.5)] = C.PANEL
    inked = outline(image)
    result[inked > 0] = inked[inked > 0]
    return result


def mossy(image: Pixels, seed: int, below_y: int) -> None:
    """Moss that thickens toward the ground."""
    luck = np.random.RandomState(seed).rand(image.shape[0] // 2, image.shape[1] // 2)
    patches = np.kron(luck, np.ones((2, 2)))
    _, y = centres(size_of(image))
    image[(image > 0) & (patches < (y - below_y) / 26)] = C.TEAL3


def scatter(
    image: Pixels, seed: int, count: int, marks: Sequence[tuple[int, int, C]]
) -> None:
    """Repeats a few pixels at random places, wrapping round the edges."""
    width, height = size_of(image)
    for x, y in np.random.RandomState(seed).randint(0, max(width, height), (count, 2)):
        for dx, dy, colour in marks:
            image[(y + dy) % height, (x + dx) % width] = colour
