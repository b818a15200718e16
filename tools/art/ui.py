"""Frames, buttons and icons, which the game draws unlit."""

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
    load_grids,
    outline,
    rect,
    sheet,
    shift,
    stamp,
)

CELL = (48, 48)


def panel() -> Pixels:
    # Repeating the corner's last row and column keeps the edges stretchable.
    quarter = np.pad(load_grids("ui")["corner"], (0, 8), mode="edge")
    return np.pad(quarter, (0, 24), mode="symmetric")


def key_cap() -> Pixels:
    cap = blank((22, 22), C.SLATE3)
    rect(cap, 1, 0, 20, 1, C.DIM)
    rect(cap, 0, 18, 22, 4, C.SLATE2)
    rect(cap, 0, 21, 22, 1, C.SLATE1)
    rect(cap, 1, 18, 20, 1, C.SLATE3)
    rect(cap, 1, 1, 20, 17, C.SLATE1)
    cap[np.ix_((1, 17), (1, 20))] = C.SLATE3
    cap[np.ix_((0, 21), (0, 21))] = C.CLEAR
    cell = blank(CELL)
    stamp(cell, inked(cap), 0, 0)
    return cell


def disc(radius: float) -> Mask:
    return ellipse(CELL, 24, 24, radius, radius)


def pause_button() -> Pixels:
    cell = blank(CELL)
    cell[disc(19)] = C.SLATE2
    cell[disc(19) & shift(disc(19), 0, -1)] = C.DIM
    cell[disc(17)] = C.INK
    cell[disc(16)] = C.PANEL
    for left in (17, 26):
        rect(cell, left, 17, 5, 16, C.INK)
        rect(cell, left, 16, 5, 16, C.DIM)
        rect(cell, left, 16, 5, 15, C.TEXT)
    return outline(cell)


def knob() -> Pixels:
    cell = blank(CELL)
    cell[disc(19)] = C.SLATE2
    cell[disc(19) & shift(disc(19), 0, -3)] = C.MIST
    cell[disc(19) & shift(disc(19), 0, -3) & shift(disc(19), 0, 2)] = C.DIM
    cell[disc(13)] = C.MIST
    cell[shift(disc(13), 0, -1)] = C.SLATE2
    cell[disc(12) & shift(disc(13), 0, -1)] = C.SLATE3
    x, y = centres(CELL)
    u, v = abs(x - 24), abs(y - 24)
    cell[(np.maximum(u, v) > 5) & (u + v < 9.5) & (np.minimum(u, v) < 4)] = C.MIST
    return outline(cell)


def build() -> Pixels:
    parts = load_grids("ui")
    cursor, boo, trophy = (
        centred(inked(parts[name]), CELL) for name in ("cursor", "boo", "trophy")
    )
    bolt = centred(parts["bolt"], CELL)
    cells = [panel(), key_cap(), cursor, pause_button(), knob(), bolt, boo, trophy]
    return sheet(CELL, 8, [cells])
