"""Squares that repeat without a seam, for the game to cut to any shape."""

import numpy as np

from palette import C
from pixels import Pixels, blank, centres, sheet

from .shapes import DARK_STONE, LEAF, MARBLE, Ramp, scatter

SIDE = 64
CELL = (SIDE, SIDE)


def cobbles(side: int, across: int, seed: int, ramp: Ramp, joint: C) -> Pixels:
    """Rounded stones, each the ground nearest to one point of a shaken grid."""
    random = np.random.RandomState(seed)
    grid = np.mgrid[:across, :across].reshape(2, -1).T.astype(np.float64)
    grid[:, 0] += grid[:, 1] % 2 / 2
    points = (grid + random.rand(len(grid), 2) * 0.55) * side / across
    x, y = centres((side, side))
    dx = (x[..., None] - points[:, 0] + side / 2) % side - side / 2
    dy = (y[..., None] - points[:, 1] + side / 2) % side - side / 2
    stone = np.hypot(dx, dy).argmin(axis=2)
    edge = (stone != np.roll(stone, -1, 0)) | (stone != np.roll(stone, -1, 1))
    image = blank((side, side), ramp[1])
    image[stone % 5 == 0] = ramp[0]
    image[np.roll(edge, 1, 0) & (stone % 5 != 0)] = ramp[2]
    image[edge] = joint
    return image


def courses(height: int, length: int, ramp: Ramp, joint: C) -> Pixels:
    """Bricks or boards."""
    y, x = np.mgrid[:SIDE, :SIDE]
    along = x + y // height * (length // 2 + 5)
    image = blank(CELL, ramp[1])
    image[y % height == 0] = ramp[2]
    image[y % height == height - 2] = ramp[0]
    image[(y % height == height - 1) | (along % length == 0)] = joint
    return image


def grass() -> Pixels:
    image = blank(CELL, C.TEAL3)
    scatter(image, 1, 46, [(0, 0, C.TEAL2), (0, 1, C.TEAL2), (2, 1, C.TEAL2)])
    scatter(image, 2, 5, [(0, 0, C.TEAL4)])
    return image


def mud() -> Pixels:
    image = blank(CELL, C.WOOD4)
    rut = [(dx, abs(dx) // 3, C.WOOD2) for dx in range(-4, 5)]
    shine = [(dx, 2, C.WOOD6) for dx in range(-2, 2)]
    scatter(image, 3, 20, rut + shine)
    scatter(image, 4, 30, [(0, 0, C.WOOD5), (1, 0, C.WOOD5), (1, 1, C.WOOD2)])
    return image


def ice() -> Pixels:
    image = cobbles(SIDE, 2, 8, (C.MIST, C.MIST, C.WHITE), C.TEAL4)
    scatter(image, 5, 9, [(step, -step, C.WHITE) for step in range(6)])
    return image


def planks() -> Pixels:
    image = courses(8, 64, (C.WOOD5, C.WOOD6, C.WOOD7), C.WOOD2)
    scatter(image, 6, 14, [(step, 0, C.WOOD5) for step in range(6)])
    return image.T


def water(phase: int) -> Pixels:
    image = blank(CELL, C.SLATE1)
    for seed, colour in enumerate((C.SLATE2, C.SLATE3, C.TEAL4)):
        reach = (2, 4, 3)[(phase + seed) % 3]
        ripple = [(dx, -(abs(dx) // 3), colour) for dx in range(-reach, reach + 1)]
        scatter(image, 20 + seed, 7 - 2 * seed, ripple)
    scatter(image, 30 + phase, 1, [(0, 0, C.SPIRIT), (1, 0, C.SPIRIT)])
    return image


def leaves(seed: int, ramp: Ramp) -> Pixels:
    dark, middle, light = ramp
    image = blank(CELL, middle)
    leaf = [(0, 0, light), (1, 0, light), (-1, 1, light), (0, 1, light)]
    scatter(image, seed, 190, [*leaf, (0, 2, dark), (1, 2, dark), (2, 1, dark)])
    return image


def ground() -> Pixels:
    paving = courses(16, 32, (C.WINE2, C.WINE2, C.WINE3), C.WINE1)
    scatter(paving, 7, 16, [(0, 0, C.WINE1), (1, 0, C.WINE1), (2, 1, C.WINE3)])
    ripples = [water(phase) for phase in range(3)]
    return sheet(CELL, 8, [[grass(), mud(), ice(), paving, planks(), *ripples]])


def walls() -> Pixels:
    """The tops of stone, hedge and wood, and then their faces."""
    hedge = leaves(9, (C.TEAL2, C.TEAL4, C.TEAL3))
    scatter(hedge, 10, 16, [(0, 0, C.SKIN1), (1, 0, C.SKIN2), (0, 1, C.WINE3)])
    timber = blank(CELL, C.WOOD7)
    scatter(timber, 11, 70, [(step, 0, C.WOOD6) for step in range(5)])
    tops = [cobbles(SIDE, 6, 12, MARBLE, C.SLATE2), hedge, timber]
    faces = [
        courses(4, 16, DARK_STONE, C.PANEL),
        leaves(13, (C.PANEL, *LEAF[:2])),
        courses(8, 64, (C.WOOD3, C.WOOD4, C.WOOD5), C.WOOD1).T,
    ]
    return sheet(CELL, 6, [tops + faces])
