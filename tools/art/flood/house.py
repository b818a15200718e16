"""The mansion on its knoll, as the farthest view has it. Its foot is the cell's bottom centre."""

import numpy as np

from mansion.canvas import Canvas
from palette import C
from pixels import Mask, Pixels, grow, outline, shift

SIZE = (150, 100)
GROUND = 78
# From back to front: left, width, the eaves' y, the roof's height, and the ridge's inset.
WINGS = (
    (40, 70, 52, 12, 6),
    (104, 22, 60, 9, 5),
    (27, 16, 44, 21, 9),
    (94, 13, 47, 15, 8),
    (65, 20, 29, 23, 11),
)


def knoll(house: Canvas) -> None:
    lawns = (
        (75, 78, 56, 10),
        (30, 78, 25, 6),
        (121, 81, 23, 5),
        (52, 85, 22, 5),
        (98, 84, 17, 5),
    )
    top = np.any([house.oval(*lawn) for lawn in lawns], axis=0)
    depth = 5 + (house.x // 5 * 7 % 4) + (60 - abs(house.x - 75)) // 16
    crag = np.any([shift(top, 0, down) & (down < depth) for down in range(12)], axis=0)
    crag |= house.area(66, 85, 18, 14)
    house.fill(crag, C.SLATE1)
    house.fill(crag & ((house.x + house.y // 3) % 9 < 3), C.PANEL)
    house.fill(crag & ((house.x + house.y // 3) % 9 == 3), C.SLATE2)
    house.fill(shift(top, 0, 1), C.TEAL1)
    house.fill(top, C.TEAL2)
    house.fill(top & ~shift(top, 2, 1), C.TEAL3)
    house.fill(top & house.oval(80, GROUND, 54, 5), C.TEAL1)
    drive = house.polygon((71, GROUND), (78, GROUND), (81, 99), (68, 99)) & crag
    house.fill(drive, C.WOOD5)
    house.fill(drive & (house.y < 86), C.WOOD7)
    house.darken(drive & (house.y > 88) & (house.y % 2 == 0))


def wing(
    house: Canvas, left: int, width: int, eaves: int, rise: int, inset: int
) -> None:
    right = left + width - 1
    wall = house.area(left, eaves, width, GROUND - eaves)
    ridge = (left - 2 + inset, eaves - rise), (right + 2 - inset, eaves - rise)
    roof = house.polygon((left - 2, eaves), *ridge, (right + 2, eaves))
    house.fill(grow(wall | roof), C.INK)
    house.fill(wall, C.SLATE1)
    house.fill(wall & (house.x < left + 2), C.SLATE2)
    house.fill(wall & ((house.x > right - 3) | (house.y < eaves + 3)), C.PANEL)
    house.fill(wall & (house.y == GROUND - 13), C.PANEL)
    house.fill(roof, C.PANEL)
    house.fill(roof & (house.y % 3 == 0) & (house.x < left + width * 0.6), C.SLATE1)
    house.fill(roof & ~shift(roof, 1, 1), C.SLATE3)


def window(house: Canvas, x: int, y: int, glass: C) -> None:
    house.rect(x, y + 1, 3, 5, glass)
    house.rect(x + 1, y, 1, 1, glass)
    if glass == C.FLAME:
        house.rect(x + 1, y + 2, 1, 3, C.FLAME_CORE)
    house.rect(x - 1, y + 6, 5, 1, C.SLATE2)


def dead_tree(house: Canvas, x: int, side: int) -> Mask:
    trunk = house.stroke((x, 79, 1.6), (x + side, 70, 1.3), (x - 3 * side, 58, 0.6))
    bough = house.line((x + side, 71), (x + 6 * side, 65), (x + 7 * side, 60))
    return trunk | bough | house.line((x, 67), (x - 7 * side, 64))


def build() -> Pixels:
    house = Canvas(*SIZE)
    knoll(house)
    for x in (51, 57, 88):
        house.rect(x, 33, 3, 9, C.SLATE1)
        house.rect(x - 1, 33, 5, 1, C.SLATE3)
    for shape in WINGS:
        wing(house, *shape)
    house.rect(74, 1, 1, 6, C.SLATE3)
    house.rect(75, 2, 4, 2, C.SLATE3)
    panes = [(x, y) for y in (57, 68) for x in (33, 47, 53, 59, 88, 99)]
    panes += [(33, 48), (110, 68), (118, 68), (69, 45), (77, 45), (69, 56), (77, 56)]
    for index, (x, y) in enumerate(panes):
        glass = C.SPIRIT if index in (5, 12) else C.INK if index % 5 == 2 else C.FLAME
        window(house, x, y, glass)
    house.fill(house.oval(74.5, 37.5, 3.6), C.FLAME)
    house.fill(house.oval(74.5, 37.5, 2), C.FLAME_CORE)
    door = house.area(71, 68, 8, 20, 4) & (house.y < GROUND)
    house.fill(door, C.FLAME)
    house.fill(door & ~grow(~door), C.FLAME_CORE)
    house.fill(dead_tree(house, 16, 1) | dead_tree(house, 135, -1), C.PANEL)
    return outline(house.image)
