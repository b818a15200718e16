"""The counter's numerals, written with a broad pen."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from flood.view import curve
from mansion.canvas import Canvas
from palette import C
from pixels import Mask, Pixels, Point, grow, sheet, shift

CELL = (24, 36)
PEN = (3.0, 2.1)


def arc(x: float, y: float, rx: float, ry: float, start: int, end: int) -> list[Point]:
    """Clockwise, in degrees from the east."""
    angles = np.radians(np.linspace(start, end, 40))
    return list(zip(x + rx * np.cos(angles), y + ry * np.sin(angles), strict=True))


SIX = [
    arc(12, 22, 6.5, 7, 0, 360),
    [(5.5, 22), *arc(14, 19, 8.5, 14, 180, 290)],
]
STROKES: Sequence[Sequence[Sequence[Point]]] = (
    [[*arc(12, 14, 6.5, 9, 180, 360), *arc(12, 20, 6.5, 9, 0, 180), (5.5, 14)]],
    [[(7, 9), (12, 5), (13, 5), (13, 29)], [(7, 29), (18, 29)]],
    [
        [
            *arc(12, 11, 6, 6, 180, 385),
            *curve([(16, 16), (9, 23), (6, 29)]),
            (18, 29),
        ]
    ],
    [arc(11.5, 10.5, 6, 5.5, 195, 450), arc(11.5, 22.5, 7, 6.5, 270, 515)],
    [[(16, 29), (16, 5), (15, 5), (5, 21), (5, 22), (19, 22)]],
    [[(17, 5), (7, 5), (6.5, 16), *arc(11.5, 21.5, 7, 7.5, 235, 510)]],
    SIX,
    [[(6, 5), (18, 5), *curve([(18, 6), (13, 17), (10.5, 29)])]],
    [arc(12, 10.5, 5.5, 5.5, 0, 360), arc(12, 22.5, 6.5, 6.5, 0, 360)],
    [[(24 - x, 34 - y) for x, y in stroke] for stroke in SIX],
)


def finish(shape: Mask) -> Pixels:
    """White with a shaded foot, on an outline that is thicker below."""
    cell = Canvas(*CELL)
    rim = grow(shape | shift(shape, 0, 1), 2)
    cell.fill(rim, C.INK)
    cell.fill(shift(shape, 0, 1), C.DIM)
    cell.fill(shape, C.WHITE)
    cell.fill(shape & (cell.y > 17), C.TEXT)
    return cell.image


def numeral(strokes: Sequence[Sequence[Point]]) -> Pixels:
    cell = Canvas(*CELL)
    for stroke in strokes:
        for start, end in pairwise(stroke):
            for x, y in np.linspace(
                start, end, int(np.hypot(*np.subtract(end, start)) * 2) + 2
            ):
                nib = (
                    abs((cell.x + 0.5 - x) / PEN[0]) ** 2.4
                    + abs((cell.y + 0.5 - y) / PEN[1]) ** 2.4
                )
                cell.fill(nib < 1, C.WHITE)
    return finish(cell.image > 0)


def comma() -> Pixels:
    cell = Canvas(*CELL)
    return finish(
        cell.oval(5, 27.5, 2.9) | cell.polygon((7, 28), (6, 31), (3, 32), (5, 29))
    )


def build() -> Pixels:
    return sheet(CELL, 11, [[*map(numeral, STROKES), comma()]])
