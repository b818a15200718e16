"""The icons of the HUD."""

import numpy as np

from flood.watchman import part
from mansion.canvas import BRASS, Canvas, Stuff, both_sides
from palette import C
from pixels import (
    DIRECTIONS,
    Mask,
    Pixels,
    centred,
    grow,
    outline,
    recolour,
    sheet,
    shift,
)

CELL = (24, 24)
# Warm, like Mario: red means danger.
HEART = Stuff(C.WINE3, C.RUST, C.ORANGE, C.AMBER)
MOON = Stuff(C.SLATE3, C.DIM, C.MIST, C.TEXT)


def heart_shape(icon: Canvas) -> Mask:
    return both_sides(
        icon.oval(7.2, 8.5, 5.3) | icon.polygon((3, 12), (11, 20), (11, 8))
    )


def heart() -> Pixels:
    icon = Canvas(*CELL)
    icon.solid(heart_shape(icon), HEART, 2)
    icon.fill(icon.oval(7, 7.5, 2.4, 2), C.ACCENT)
    icon.rect(5, 6, 2, 2, C.WHITE)
    return icon.image


def lost_heart() -> Pixels:
    icon = Canvas(*CELL)
    shape = heart_shape(icon)
    icon.fill(shape, C.SLATE2)
    icon.fill(shape & ~grow(~shape), C.PANEL)
    icon.fill(shape & icon.line((12, 6), (10, 10), (13, 13), (11, 18)), C.SLATE2)
    return outline(icon.image)


def flash() -> Pixels:
    icon = Canvas(*CELL)
    icon.fill(icon.ring(12, 12, 9, 9, 2), C.AMBER)
    star = abs(icon.x - 11.5) ** 0.6 + abs(icon.y - 11.5) ** 0.6 < 4.85
    icon.fill(grow(star), C.INK)
    icon.fill(star, C.ACCENT)
    icon.fill(abs(icon.x - 11.5) ** 0.6 + abs(icon.y - 11.5) ** 0.6 < 3.5, C.WHITE)
    return outline(icon.image)


def moon() -> Pixels:
    icon = Canvas(*CELL)
    icon.solid(icon.oval(12, 12, 9.5) & ~icon.oval(17, 9, 7.5), MOON, 1)
    icon.image[(11, 16, 17), (5, 8, 9)] = C.DIM
    return icon.image


def sun() -> Pixels:
    icon = Canvas(*CELL)
    x, y = icon.x - 11.5, icon.y - 11.5
    off_ray = abs((np.arctan2(y, x) * 4 / np.pi + 0.5) % 1 - 0.5)
    icon.fill(np.hypot(x, y) < 11.6 - 12 * off_ray, C.ORANGE)
    icon.solid(
        icon.oval(12, 12, 6), BRASS._replace(shade=C.AMBER, base=C.ACCENT), 1, C.RUST
    )
    icon.rect(9, 9, 2, 2, C.WHITE)
    return outline(icon.image)


def lamp() -> Pixels:
    """The lamp, with rows left out to fit."""
    rows = [
        3,
        4,
        5,
        6,
        7,
        8,
        9,
        10,
        11,
        12,
        13,
        17,
        18,
        19,
        20,
        21,
        22,
        23,
        24,
        25,
        26,
        28,
    ]
    lighter = {C.PANEL: C.SLATE2, C.SLATE1: C.SLATE3, C.SLATE2: C.DIM, C.SLATE3: C.MIST}
    icon = Canvas(*CELL)
    icon.stamp(centred(recolour(part("lamp")[rows], lighter), CELL), 0, 0)
    icon.rect(10, 8, 4, 3, C.FLAME_CORE)
    icon.fill(both_sides(icon.area(1, 9, 3, 1)), C.ACCENT)
    return icon.image


def tide_arrow(dx: int, dy: int) -> Pixels:
    """Two crests, the second smaller, that point along (dx, dy)."""
    icon = Canvas(*CELL)
    x, y, length = icon.x - 11.5, icon.y - 11.5, np.hypot(dx, dy)
    along, across = (x * dx + y * dy) / length, abs(x * dy - y * dx) / length
    swept = along + 0.6 * across + 0.035 * across**2
    front = (swept < 10) & (swept > 3.8 + across * 0.25) & (across < 10)
    back = (swept < 0.8) & (swept > -4 + across * 0.25) & (across < 7)
    icon.fill(back, C.MIST)
    icon.fill(front, C.WHITE)
    icon.fill(front & ~shift(front, dx, dy), C.MIST)
    return outline(icon.image)


def build() -> Pixels:
    icons = [heart(), lost_heart(), flash(), moon(), sun(), lamp()]
    return sheet(CELL, 8, [icons, [tide_arrow(*way) for way in DIRECTIONS]])
