"""The lamp that a tide leaves. Its light is at the centre of the cell."""

from flood.watchman import part
from mansion.canvas import Canvas
from palette import C
from pixels import Pixels, grow, sheet

CELL = (28, 40)
X, Y = CELL[0] // 2, CELL[1] // 2


def tower(glass: C, core: float) -> Canvas:
    """On a black rock, which is what shows in a bright sea."""
    lamp = Canvas(*CELL)
    rock = lamp.oval(X, 35.5, 11, 3.5)
    lamp.fill(grow(rock), C.INK)
    lamp.fill(rock, C.PANEL)
    lamp.stamp(part("lamp"), X - 8, Y - 13)
    panes = lamp.image == C.FLAME
    lamp.fill(grow(lamp.image > 0) & (lamp.image == 0), C.INK)
    lamp.fill(panes, glass)
    lamp.fill(panes & lamp.oval(X, Y, core), C.FLAME_CORE)
    return lamp


def waiting(phase: int) -> Pixels:
    """A ring spreads from the glass, and breaks up."""
    lamp = tower(C.SPIRIT, (3.2, 2.4, 1.2, 2)[phase])
    radius = 10 + phase
    ring = lamp.ring(X, Y, radius, radius, 2 if phase < 2 else 1.2)
    if phase == 3:
        ring &= (lamp.x // 2 + lamp.y // 2) % 2 == 0
    behind = lamp.image == 0
    lamp.fill(grow(ring) & behind, C.INK)
    lamp.fill(ring & behind, C.SPIRIT)
    return lamp.image


def lit(phase: int) -> Pixels:
    """The lens goes round behind the glass."""
    lamp = tower(C.FLAME, 3.2)
    panes = lamp.image == C.FLAME
    lamp.fill(panes & lamp.area(X - 5 + (0, 3, 5, 8)[phase], 0, 2, 40), C.FLAME_CORE)
    for side, length in ((-1, (5, 3, 2, 3)[phase]), (1, (2, 3, 5, 3)[phase])):
        left = X + 8 if side > 0 else X - 8 - length
        lamp.rect(left, Y - 1, length, 2, C.FLAME)
    return lamp.image


def build() -> Pixels:
    return sheet(
        CELL, 4, [[draw(phase) for phase in range(4)] for draw in (waiting, lit)]
    )
