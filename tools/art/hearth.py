"""Survival's fireplace, its flames, and the arrows that announce a surge."""

import math

import numpy as np

import effects
from palette import C
from pixels import (
    DIRECTIONS,
    Mask,
    Pixels,
    blank,
    centres,
    darken,
    dither,
    ellipse,
    inked,
    line,
    noise,
    recolour,
    rect,
    sheet,
    stamp,
)
from walls import stripes

SIZE = (104, 68)
CELL = effects.CELL
FIRE_FRAMES = 8
PALE = {C.FLAME_CORE: C.WHITE, C.FLAME: C.MIST, C.ORANGE: C.DIM, C.RUST: C.SLATE3}


def fireplace() -> Pixels:
    """A stone surround as tall as the wall, and a hearthstone flush with the floor."""
    image = blank(SIZE)
    x, y = centres(SIZE)
    rect(image, 4, 47, 96, 19, C.INK)
    rect(image, 5, 47, 94, 18, C.SLATE2)
    stripes(image, 5, 63, 94, [C.SLATE3, C.SLATE1])
    image[47:63, 28:90:24] = C.SLATE1
    soot = 1.1 - np.hypot((x - 52) / 30, (y - 46) / 16)
    darken(image, dither(SIZE, soot) & (y > 47) & (image > 0))

    rect(image, 9, 0, 86, 48, C.INK)
    rect(image, 10, 0, 84, 47, C.SLATE3)
    course = (y // 8).astype(int)
    stone = (abs(x - 52) < 42) & (y < 47)
    darken(image, stone & (noise(SIZE, (6, 4), 71) < 0.3))
    image[
        stone & ((y.astype(int) % 8 == 7) | ((x + course * 7).astype(int) % 14 == 0))
    ] = C.SLATE1

    def arch(reach: float) -> Mask:
        crown = ellipse(SIZE, 52, 28, reach, reach * 0.5)
        return np.asarray((crown | ((abs(x - 52) < reach) & (y > 28))) & (y < 48))

    image[arch(33)] = C.INK
    image[arch(32)] = C.DIM
    wedge = np.arctan2(np.minimum(y - 34, 0), x - 52) * 4.2 % 1 < 0.12
    image[arch(32) & np.where(y < 34, wedge, y.astype(int) % 7 == 0)] = C.SLATE2
    image[arch(26)] = C.INK
    bricks = (y.astype(int) % 4 > 0) & ((x + y // 4 * 4).astype(int) % 8 > 0)
    image[arch(22) & bricks & dither(SIZE, (y - 20) / 16)] = C.WOOD1

    rect(image, 3, 3, 98, 8, C.INK)
    stripes(image, 4, 4, 96, [C.WOOD7, C.WOOD6, C.WOOD5, C.WOOD5, C.WOOD3, C.WOOD2])
    for ends in (((36, 45), (60, 41)), ((46, 42), (68, 45))):
        image[line(SIZE, ends, 6)] = C.INK
        image[line(SIZE, ends, 4)] = C.WOOD3
    for left in (31, 70):
        stamp(image, inked(blank((2, 10), C.AMBER)), left, 37)
    return image


def fire(frame: int) -> Pixels:
    """Three tongues, each at its own point of one loop."""
    x, y = centres(CELL)
    heat = np.zeros(x.shape)
    for centre, height, phase in ((8, 16, 0.0), (16, 26, 2.2), (24, 18, 4.1)):
        turn = frame / FIRE_FRAMES * math.tau + phase
        up = np.maximum(29 - y, 0) / (height + 3 * math.sin(turn))
        across = abs(x - centre - 2.4 * up * np.sin(turn - up * 5)) / 7.5
        heat = np.maximum(heat, 1 - up - across**1.5)
    image = blank(CELL)
    for level, colour in ((0.02, C.ORANGE), (0.16, C.FLAME), (0.58, C.FLAME_CORE)):
        image[(heat > level) & (y < 29)] = colour
    return image


def chevron(dx: int, dy: int) -> Pixels:
    x, y = centres(CELL)
    length = math.hypot(dx, dy)
    along = ((x - 16) * dx + (y - 16) * dy) / length
    across = abs((x - 16) * dy - (y - 16) * dx) / length
    image = blank(CELL)
    image[(abs(along + across - 4) < 1.5) & (across < 8)] = C.SPIRIT
    return image


def flames() -> Pixels:
    fires = [fire(frame) for frame in range(FIRE_FRAMES)]
    rows = [
        fires,
        [recolour(cell, PALE) for cell in fires],
        [recolour(cell, PALE) for cell in effects.flames()],
        [chevron(dx, dy) for dx, dy in DIRECTIONS],
    ]
    return sheet(CELL, 8, rows)
