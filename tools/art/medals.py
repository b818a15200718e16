"""The five medals. Each has a shape of its own, so that none is told by colour alone."""

import numpy as np

from palette import C
from pixels import Mask, Pixels, blank, centres, ellipse, outline, sheet, shift, shrink

CELL = (36, 40)
# Shadow, body, light and glint.
METALS = (
    (C.WINE3, C.RUST, C.ORANGE, C.SKIN2),
    (C.SLATE3, C.DIM, C.MIST, C.WHITE),
    (C.ORANGE, C.AMBER, C.ACCENT, C.FLAME_CORE),
    (C.DIM, C.MIST, C.TEXT, C.WHITE),
    (C.TEAL3, C.TEAL4, C.SPIRIT, C.WHITE),
)


def shape(medal: int, middle: float, radius: float) -> Mask:
    """A coin, a shield, a sun, a hexagon and a gem."""
    x, y = centres(CELL)
    u, v = abs(x - 18) / radius, (y - middle) / radius
    shapes = (
        np.hypot(u, v) < 0.92,
        (v > -0.85) & (u < 0.85) & (u * u + v * 0.62 < 0.7),
        np.hypot(u, v) < 0.97 + 0.12 * np.cos(8 * np.arctan2(v, u)),
        (u < 0.93) & (u * 0.55 + abs(v) < 1.08),
        (v > -0.8) & (u - v < 1.42) & (u * 1.15 + v < 1.1),
    )
    return shapes[medal]


def struck(medal: int, body: Mask) -> Pixels:
    shadow, metal, light, _ = METALS[medal]
    cell = blank(CELL)
    cell[body] = metal
    cell[body & ~shift(body, -1, -2)] = shadow
    cell[body & ~shift(body, 1, 1)] = light
    return cell


def ribbon() -> Mask:
    x, y = centres(CELL)
    return (y > 2) & (y < 16) & (abs(abs(x - 18) - (15 - y) * 0.55) < 3.2)


def boo() -> tuple[Mask, Mask]:
    """The boo on a medal's face, and its eyes."""
    x, y = centres(CELL)
    u = abs(x - 18)
    hem = (y > 27) & ((u > 1) & (u < 3))
    body = (ellipse(CELL, 18, 23, 5, 5) | ((u < 5) & (y > 23) & (y < 29))) & ~hem
    return body, (u > 1) & (u < 3) & (y > 22) & (y < 24)


def large(medal: int) -> Pixels:
    shadow, _, light, glint = METALS[medal]
    x, _ = centres(CELL)
    body, (figure, eyes) = shape(medal, 24, 12.4), boo()
    cell = blank(CELL)
    cell[ribbon()] = C.WINE3
    cell[ribbon() & (x > 18)] = C.WINE2
    cell, face = outline(cell), outline(struck(medal, body))
    cell[face != C.CLEAR] = face[face != C.CLEAR]
    cell[shift(figure, 1, 1)] = shadow
    cell[figure] = light
    cell[figure & ~shift(figure, 1, 1)] = glint
    cell[eyes] = C.INK
    return cell


def empty(medal: int) -> Pixels:
    body = shape(medal, 24, 12.4)
    cell = blank(CELL)
    cell[body] = C.SLATE2
    cell[shrink(body)] = C.INK
    return cell


def small(medal: int) -> Pixels:
    cell = struck(medal, shape(medal, 20, 7))
    cell[17:19, 15:17] = METALS[medal][3]
    return outline(cell)


def build() -> Pixels:
    return sheet(
        CELL, 5, [[draw(medal) for medal in range(5)] for draw in (large, empty, small)]
    )
