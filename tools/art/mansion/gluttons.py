"""The glutton, and the morsels that it splits into."""

from boo import draw_eyes, part
from mansion.canvas import (
    JADE,
    PEARL,
    SILVER,
    Canvas,
    both_sides,
)
from mansion.spooks import CELL, GLUTTON_CELL, SWAY, ragged, wince
from palette import C
from pixels import Mask, Pixels, grow, shift, shrink


def napkin(ghost: Canvas, cloth: Mask) -> None:
    ghost.solid(cloth, PEARL, edge=C.TEAL1)
    ghost.fill(shrink(cloth) & ((ghost.x // 2 + ghost.y // 2) % 2 == 0), C.SKIN1)


def gape(ghost: Canvas, mouth: Mask) -> None:
    ghost.fill(grow(mouth), C.TEAL1)
    ghost.fill(mouth, C.WOOD1)
    ghost.fill(
        mouth & ~shift(mouth, 0, -3) & shift(mouth, 4, 0) & shift(mouth, -4, 0), C.SKIN1
    )
    ghost.fill(mouth & ~shift(mouth, 0, 2) & (ghost.x % 4 > 0), C.WHITE)


def glutton(lit: bool, phase: int) -> Pixels:
    ghost = Canvas(*GLUTTON_CELL)
    sway = SWAY[phase]
    body = ghost.oval(32, 38, 26 + sway + lit, 21) | ghost.area(8, 40, 48, 19)
    body |= both_sides(ghost.oval(25 - lit * 2, 21 + sway, 13, 13))
    body |= both_sides(ghost.stroke((24, 11, 3), (22, 5 + sway, 2), (17, 4, 0.8)))
    ghost.solid(ragged(ghost, body, 59, 8, phase / 4), JADE, 5)
    # The seam along which it will part.
    seam = ghost.line((32, 10), (31, 14), (33, 17), (32, 21), width=1 + lit)
    ghost.fill(
        seam | ghost.line((32, 48), (31, 52), (33, 56)) & (ghost.image > 0), C.TEAL1
    )
    napkin(ghost, ghost.polygon((20, 36), (46, 36), (34 + sway, 52)))
    if lit:
        draw_eyes(ghost.image, part("eye_squint"), 32 + sway, 19, gap=6)
        gape(ghost, ghost.oval(32, 33, 7, 5 + phase))
    else:
        draw_eyes(ghost.image, part("eye"), 34, 18 + sway, gap=4)
        gape(ghost, ghost.oval(34, 28, 14, 9 + 2 * sway) & (ghost.y > 27))
    for x, lift in ((5, sway), (58, -sway)):
        y = 33 + lift * 2 - lit * 6
        prongs = ghost.area(x - 2, y - 17, 5, 8) & (
            (ghost.x % 2 == 1) | (ghost.y > y - 12)
        )
        blade = ghost.area(x, y - 18, 4, 12, 2)
        ghost.solid(
            ghost.area(x, y - 10, 1, 16) | (prongs if x < 32 else blade), SILVER
        )
        ghost.solid(ghost.oval(x + 0.5, y, 4), JADE, 2)
    return ghost.image


def morsel(lit: bool, phase: int) -> Pixels:
    ghost = Canvas(*CELL)
    sway = SWAY[phase]
    body = ghost.oval(21, 24, 14 + sway, 13 - sway) | ghost.area(8, 25, 26, 16)
    body |= ghost.stroke((20, 14, 4), (18, 7 + sway, 2), (13, 6, 0.8))
    ghost.solid(ragged(ghost, body, 40, 6.5, phase / 4), JADE, 3)
    napkin(ghost, ghost.polygon((16, 30), (30, 30), (23 + sway, 37)))
    if lit:
        wince(ghost, 21 + sway, 17, phase)
    else:
        draw_eyes(ghost.image, part("eye"), 23, 16 + sway)
        gape(ghost, ghost.oval(23, 24, 7, 6 + sway) & (ghost.y > 23))
    y = 27 - sway - lit * 4
    ghost.solid(
        ghost.area(38, y - 9, 1, 13) | ghost.oval(38.5, y - 10, 2.6, 3.6), SILVER
    )
    ghost.solid(ghost.oval(38, y, 3), JADE)
    return ghost.image
