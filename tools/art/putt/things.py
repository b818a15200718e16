"""The small things in play: the sweet, its splash, arrows, wisps, gate bars and icons."""

import math

import numpy as np

from palette import C
from pixels import (
    Pixels,
    blank,
    centres,
    ellipse,
    line,
    outline,
    polygon,
    sheet,
    shrink,
    stroke,
)

from .shapes import DARK_STONE, MARBLE, box, solid

CELL = (24, 24)
MIDDLE = 12


def spot(angle: float, radius: float) -> tuple[float, float]:
    return MIDDLE + radius * math.cos(angle), MIDDLE + radius * math.sin(angle)


def arrow(step: int) -> Pixels:
    angle = step * math.tau / 16
    image = blank(CELL)
    wings = [spot(angle - 1.9, 6), spot(angle + 1.9, 6)]
    for wing in wings:
        image[stroke(CELL, [(*wing, 0.9), (*spot(angle, 3), 1.2)])] = C.TEAL4
    return image


def sweet(step: int) -> Pixels:
    """White, for the game to tint in each player's colour."""
    angle = step * math.pi / 8
    x, y = centres(CELL)
    image = blank(CELL)
    for end in (angle, angle + math.pi):
        twist = [spot(end, 4), spot(end - 0.36, 9.5), spot(end + 0.36, 9.5)]
        image[polygon(CELL, [(px - 0.5, py - 0.5) for px, py in twist])] = C.MIST
    ball = ellipse(CELL, MIDDLE, MIDDLE, 5.6, 5.6)
    swirl = np.arctan2(y - MIDDLE, x - MIDDLE) + np.hypot(x - MIDDLE, y - MIDDLE) * 0.25
    image[ball] = C.WHITE
    image[ball & (np.sin(3 * (swirl - angle * 2 / 3)) > 0.45)] = C.SKIN1
    return outline(image)


def splash(step: int) -> Pixels:
    image = blank(CELL)
    radius = 4 + step * 1.1
    ring = ellipse(CELL, MIDDLE, 15, radius, radius * 0.6)
    image[ring & ~shrink(ring)] = C.SPIRIT if step < 4 else C.TEAL3
    rise = step * (7 - step) * 0.9
    for drop in range(-2, 3) if step < 7 else ():
        height = rise * (1.1 - 0.2 * abs(drop))
        image[
            ellipse(CELL, MIDDLE + drop * (1 + step * 0.6), 14 - height, 1.2, 1.5)
        ] = C.TEXT
    return image


def wisp(phase: int) -> Pixels:
    sway = (0, 2, 0, -2)[phase]
    flame = stroke(CELL, [(12, 14, 3.4), (12 - sway / 2, 10, 2), (12 + sway, 5, 0.6)])
    image = blank(CELL)
    image[flame] = C.DIM
    image[shrink(flame)] = C.WHITE
    return image


def gate_bar() -> Pixels:
    image = blank(CELL)
    spear = box(CELL, 11, 5, 2, 16) | polygon(CELL, [(10, 5), (11.4, 1), (13, 5)])
    solid(image, spear, (C.ORANGE, C.AMBER, C.ACCENT), 1)
    return outline(image)


def gate_post() -> Pixels:
    image = blank(CELL)
    solid(image, box(CELL, 9, 5, 6, 18), DARK_STONE)
    image[ellipse(CELL, MIDDLE, 4, 3.2, 3.2)] = C.FLAME
    image[2:4, 11:13] = C.FLAME_CORE
    return outline(image)


def life_icon() -> Pixels:
    """The watchman's cap."""
    image = blank(CELL)
    solid(image, ellipse(CELL, MIDDLE, 9, 9, 4.5) | box(CELL, 5, 9, 14, 5), MARBLE)
    image[box(CELL, 5, 13, 14, 2)] = C.ACCENT
    image[ellipse(CELL, MIDDLE, 15, 8, 3) & box(CELL, 0, 15, 24, 9)] = C.SLATE3
    image[ellipse(CELL, MIDDLE, 9, 2, 2)] = C.ACCENT
    return outline(image)


def ghost_icon() -> Pixels:
    image = blank(CELL)
    image[ellipse(CELL, MIDDLE, 12, 8, 8) | box(CELL, 4, 12, 16, 8)] = C.TEXT
    image[line(CELL, [(7, 19), (8, 19)]) | line(CELL, [(15, 19), (16, 19)])] = C.CLEAR
    image[ellipse(CELL, MIDDLE, 15, 4.5, 3)] = C.WINE1
    image[box(CELL, 8, 8, 2, 3) | box(CELL, 14, 8, 2, 3)] = C.PANEL
    image[box(CELL, 10, 1, 6, 3) | box(CELL, 8, 4, 10, 1)] = C.SLATE3
    return outline(image)


def build() -> Pixels:
    fittings = [gate_bar(), gate_post(), life_icon(), ghost_icon()]
    rows = [
        [arrow(step) for step in range(16)],
        [sweet(step) for step in range(8)] + [splash(step) for step in range(8)],
        [wisp(phase) for phase in range(4)] + fittings,
    ]
    return sheet(CELL, 16, rows)
