"""Puffs, pickups, sparkles, flames, contact shadows and edge markers."""

import math

import numpy as np

from palette import C
from pixels import (
    Mask,
    Pixels,
    blank,
    centred,
    centres,
    ellipse,
    inked,
    line,
    load_grids,
    outline,
    sheet,
    shift,
    stamp,
    stamp_centred,
)

CELL = (32, 32)


def part(name: str) -> Pixels:
    return load_grids("effects")[name]


def twinkle(reach: int) -> Pixels:
    """A four-pointed star whose arms are `reach` pixels long."""
    y, x = np.abs(np.mgrid[-reach : reach + 1, -reach : reach + 1])
    star = blank((2 * reach + 1, 2 * reach + 1))
    star[(x + 0.5) * (y + 0.5) <= reach * 0.55 + 0.25] = C.SPIRIT
    star[(x * y == 0) & (x + y < reach / 2)] = C.FLAME_CORE
    return star


def orbit(count: int, radius: float, turn: float) -> list[tuple[float, float]]:
    angles = [turn + index * math.tau / count for index in range(count)]
    return [(16 + radius * math.cos(a), 16 + radius * math.sin(a)) for a in angles]


def disc(x: float, y: float, radius: float) -> Mask:
    return ellipse(CELL, x, y, radius, radius)


def flash() -> Pixels:
    cell = blank(CELL)
    for index, tip in enumerate(orbit(8, 12, 0)):
        cell[line(CELL, [(15.5, 15.5), tip], 1 if index % 2 else 2)] = C.SPIRIT
    cell[disc(16, 16, 8)] = C.SPIRIT
    cell[disc(16, 16, 6.5)] = C.FLAME_CORE
    return cell


def cloud(step: int) -> Pixels:
    """A ring of billows that spread, hollow out and thin to crescents."""
    spread, size, bite = (
        (6, 5.6, 0), (8.4, 5.6, 0), (10, 4.7, 0.5), (11.2, 3.8, 0.75),
        (12, 2.9, 0.85), (12.6, 1.8, 0),
    )[step]  # fmt: skip
    cell = blank(CELL)
    if step < 2:
        cell[disc(16, 16, 7)] = C.FLAME_CORE if step == 0 else C.SPIRIT
    for index, (x, y) in enumerate(orbit(7, spread, 0.3 + step * 0.07)):
        radius = size * (1, 0.8, 0.95)[index % 3]
        billow = disc(x, y, radius)
        if bite:
            billow &= ~disc(16 + (x - 16) * 0.76, 16 + (y - 16) * 0.76, radius * bite)
        cell[billow] = C.SPIRIT
        if step < 5:
            cell[billow & shift(billow, -1, -1)] = C.MIST
            cell[billow & shift(billow, -2, -2)] = C.WHITE
    if step < 3:
        cell = outline(cell, C.SPIRIT)
    if 1 <= step <= 4:
        stamp_centred(cell, twinkle((5, 6, 4, 2)[step - 1]), 16, 17 - step)
    return cell


def puff() -> list[Pixels]:
    motes = blank(CELL)
    for x, y in orbit(7, 14, 0.75):
        stamp_centred(motes, twinkle(0), x, y)
    stamp_centred(motes, twinkle(1), 16, 9)
    return [flash(), *(cloud(step) for step in range(6)), motes]


def pickup(step: int) -> Pixels:
    battery = part("battery").copy()
    x, y = centres((10, 15))
    battery[(battery == C.SPIRIT) & (abs(x + y - step * 5 - 3) < 1.5)] = C.FLAME_CORE
    cell = centred(inked(battery), CELL)
    for index, spot in enumerate(((7, 10), (25, 14), (8, 23))):
        age = (step + index * 2) % 6
        if age < 3:
            stamp_centred(cell, twinkle((1, 2, 0)[age]), *spot)
    return cell


def sparkle(step: int) -> Pixels:
    cell = centred(twinkle((2, 5, 7, 4, 2, 0)[step]), CELL)
    if step >= 2:
        for x, y in orbit(4, 2 + step * 1.5, math.pi / 4):
            stamp_centred(cell, twinkle(1 if step == 3 else 0), x, y)
    return cell


def flames() -> list[Pixels]:
    shapes = [part(f"flame_{index}") for index in range(4)]
    cells = [blank(CELL) for _ in range(6)]
    mirrored = [shapes[1][:, ::-1], shapes[0][:, ::-1]]
    for cell, shape in zip(cells, shapes + mirrored, strict=True):
        stamp(cell, shape, 14, 8)
    return cells


def shadow(width: int, height: int) -> Pixels:
    cell = blank(CELL)
    cell[ellipse(CELL, 16, 16, width / 2, height / 2)] = C.INK
    return cell


def markers() -> list[Pixels]:
    arrows = [inked(part("marker_e")), inked(part("marker_se"))]
    return [centred(np.rot90(arrows[i % 2], -(i // 2)), CELL) for i in range(8)]


def build() -> Pixels:
    rows = [
        puff(),
        [pickup(step) for step in range(6)],
        [sparkle(step) for step in range(6)],
        flames(),
        [shadow(24, 8), shadow(18, 6), shadow(10, 4)],
        markers(),
    ]
    return sheet(CELL, 8, rows)
