"""How much moonlight falls on each pixel of the hall, from 0 to 255."""

import math

import numpy as np

from palette import C
from pixels import Field, Mask, Pixels, blank, centres, dither, grow, stroke
from plan import LEFT, SIZE, TOP, WEST_WINDOWS, WINDOW_CENTRES, WINDOW_SILL
from walls import west_panes

# Brightest first; the light steps down as it gets further from its window.
LEVELS = (170, 150, 130, 110)
PENUMBRA = 24


def lancets(across: Field, along: Field, length: float) -> Mask:
    """Three pointed lights with glazing bars, the middle one the tallest."""
    glass = np.zeros(across.shape, dtype=np.bool_)
    for centre, end in ((-22, length * 0.84), (0, length), (22, length * 0.84)):
        arch = np.clip((along - end + 34) / 34, 0, 1)
        glass |= abs(across - centre) < 9.0 * (1 - arch**2)
    return glass & (along > 0) & (along % 38 < 34)


def rose(cx: int, cy: int) -> tuple[Mask, Field]:
    """The round skylight's pattern, and how far along the light each pixel is."""
    x, y = centres(SIZE)
    v = (y - cy) * 1.3
    u = x - cx - (y - cy) * 0.35
    radius = np.hypot(u, v)
    sector = math.tau / 12
    angle = np.arctan2(v, u) % sector - sector / 2
    side = abs(radius * np.sin(angle))
    petal = (radius > 25) & (radius < 62) & (side < radius * 0.255 - 2)
    petal |= np.hypot(radius * np.cos(angle) - 62, side) < 13.8
    petal &= abs(radius - 48) > 1.3
    between = sector / 2 - abs(angle)
    beads = np.hypot(radius * np.cos(between) - 82, radius * np.sin(between)) < 6.5
    rim = (abs(radius - 96) < 3.5) & (side > 1.5)
    return petal | beads | rim | (radius < 20), (v + u * 0.4 + 130) / 240


def branch(x: float, y: float, heading: float, length: float, radius: float) -> Mask:
    """The shadow of a dead tree outside."""
    tip = x + length * math.cos(heading), y + length * math.sin(heading)
    bend = (x + tip[0]) / 2 + length * 0.08, (y + tip[1]) / 2 - length * 0.1
    left, top = round(min(x, tip[0])) - 16, round(min(y, tip[1])) - 16
    knots = [((x, y), radius), (bend, radius * 0.8), (tip, radius * 0.66)]
    limb = stroke((96, 96), [(u - left, v - top, r) for (u, v), r in knots])
    mask = np.zeros((SIZE[1], SIZE[0]), dtype=np.bool_)
    mask[top : top + 96, left : left + 96] = limb
    if radius > 1.2:
        for turn, scale in ((0.45, 0.78), (-0.6, 0.62)):
            mask |= branch(*tip, heading + turn, length * scale, radius * 0.66)
    return mask


def shine(image: Pixels, glass: Mask, distance: Field) -> None:
    image[grow(glass, 2) & (image == 0)] = PENUMBRA
    for index, level in enumerate(LEVELS):
        past = (distance * len(LEVELS) - index) * 5 + 0.5
        image[glass & (dither(SIZE, past) | (index == 0))] = level


def build(room: Pixels) -> Pixels:
    image = blank(SIZE)
    x, y = centres(SIZE)
    tree = branch(885, 112, 0.45, 44, 3.6) | branch(272, 128, 2.7, 38, 3.2)
    along = y - TOP - 14
    for centre in WINDOW_CENTRES:
        across = (x - centre - 10 - along * 0.5) / (1 + along.clip(0) / 620)
        shine(image, lancets(across, along, 196) & ~tree, along / 196)
        window = (abs(x - centre) < 31) & (y < WINDOW_SILL + 2)
        image[window] = 90
        image[window & np.isin(room, (C.SLATE3, C.DIM, C.MIST))] = 255
        image[window & (y > WINDOW_SILL)] = 150
    along = x - LEFT - 14
    for centre in WEST_WINDOWS:
        across = (y - centre - 10 - along * 0.5) / (1 + along.clip(0) / 900)
        shine(image, lancets(across, along, 226), along / 226)
    image[west_panes()] = 255
    shine(image, *rose(960, 548))
    return image
