"""What Mario picks up, dodges and lights, and the small icons of the display."""

import math

from mansion.canvas import BRASS, EBONY, IRON, LINEN, Canvas, Stuff, both_sides
from palette import C
from pixels import Mask, Pixels, grow, load_grids, outline, sheet, shrink

CELL = (20, 20)
LIGHT_CELL = (28, 48)
LIGHTHOUSE_CELL = (36, 60)
HEART = Stuff(C.RUST, C.ORANGE, C.AMBER, C.FLAME_CORE)


def wisp(radius: float, turn: float) -> Pixels:
    cell = Canvas(*CELL)
    flick = math.sin(turn * math.tau)
    y = 10 + radius * 0.55
    curl = (10 - flick * 0.6, y - radius * 1.1, radius * 0.55)
    flame = cell.stroke(
        (10, y, radius), curl, (10 + flick * radius * 0.6, y - radius * 2.2, 0.6)
    )
    cell.fill(grow(flame), C.TEAL2)
    cell.fill(flame, C.SPIRIT)
    cell.fill(
        cell.oval(10, y, radius * 0.5, radius * (0.55 + 0.1 * flick)), C.FLAME_CORE
    )
    return cell.image


def heart_shape(cell: Canvas, width: float, height: float) -> Mask:
    x = (cell.x + 0.5 - cell.size[0] / 2) / width
    y = (cell.size[1] / 2 - cell.y - 0.5) / height
    lobes = ((abs(x) - 0.48) ** 2 + (y - 0.42) ** 2) < 0.28
    shape: Mask = lobes | ((y < 0.2) & (abs(x) < (y + 1.05) * 0.82))
    return shape


def heart(width: float) -> Pixels:
    cell = Canvas(*CELL)
    cell.solid(heart_shape(cell, width, 8), HEART, 2)
    cell.fill(cell.oval(10 - width / 2, 6.5, width / 5, 1.4), C.FLAME_CORE)
    return cell.image


def orb(phase: int) -> Pixels:
    cell = Canvas(*CELL)
    ball = cell.oval(10, 10, 6)
    for lick in range(6):
        angle = (lick + phase / 4) * math.tau / 6
        tip = (10 + 8 * math.cos(angle + 0.7), 10 + 8 * math.sin(angle + 0.7), 0.6)
        ball |= cell.stroke(
            (10 + 4 * math.cos(angle), 10 + 4 * math.sin(angle), 2), tip
        )
    cell.fill(ball, C.DANGER)
    cell.fill(cell.oval(10, 10, 3.4 - phase % 2 * 0.8), C.INK)
    cell.rect(8, 8, 2, 2, C.FLAME_CORE)
    return outline(cell.image)


def candelabra(phase: int | None) -> Pixels:
    stand = Canvas(*LIGHT_CELL)
    stand.solid(
        both_sides(stand.stroke((13, 36, 1.4), (9, 38, 1.2), (6, 41, 1.4))), BRASS
    )
    stand.solid(both_sides(stand.stroke((13, 27, 1), (7, 27, 1), (5, 22, 1))), BRASS)
    knops = stand.oval(14, 31, 3, 2) | stand.oval(14, 37, 3.4, 2.4)
    stand.turned(stand.area(13, 18, 2, 24) | knops, BRASS)
    for index, (x, top) in enumerate(((5, 15), (14, 10), (23, 14))):
        cup = 21 - index % 2 * 3
        stand.block(x - 2, top, 4, cup - top, LINEN)
        stand.block(x - 3, cup, 6, 1, BRASS)
        stand.rect(x - 1, top - 2, 1, 2, C.SLATE3)
        if phase is not None:
            flame = load_grids("effects")[f"flame_{(phase + index) % 4}"]
            stand.stamp(flame, x - 3, top - 10)
    if phase is None:
        # An ember in each wick lets the player find it in the dark.
        stand.image[(13, 8, 12), (4, 13, 22)] = C.FLAME
    stand.shadow(stand.oval(14, 42, 8, 2))
    return stand.image


def lantern(phase: int) -> Pixels:
    lamp = Canvas(*LIGHT_CELL)
    tower = both_sides(lamp.polygon((9, 26), (7, 36), (14, 36), (14, 26)))
    lamp.turned(tower, LINEN)
    lamp.fill(tower & (lamp.y // 3 % 2 == 0), C.RUST)
    lamp.block(6, 36, 16, 2, IRON)
    glass = lamp.area(9, 17, 10, 8)
    lamp.fill(grow(glass), C.INK)
    lamp.fill(glass, C.FLAME)
    lamp.fill(glass & lamp.oval(9 + phase * 3.3, 21, 3, 4), C.FLAME_CORE)
    lamp.fill(glass & (lamp.x == 9 + (phase * 3 + 6) % 12), C.RUST)
    lamp.block(7, 25, 14, 1, BRASS)
    lamp.solid(lamp.ring(14, 10, 3, 3, 1.2), IRON)
    lamp.turned(lamp.oval(14, 17, 7, 5) & (lamp.y < 17), BRASS)
    lamp.shadow(lamp.oval(14, 38, 8, 2))
    return lamp.image


def lighthouse(phase: int) -> Pixels:
    house = Canvas(*LIGHTHOUSE_CELL)
    tower = both_sides(house.polygon((12, 28), (8, 52), (18, 52), (18, 28)))
    house.turned(tower, LINEN)
    stripes = tower & ((house.y + house.x // 3) // 5 % 2 == 0)
    house.fill(stripes, C.RUST)
    house.fill(stripes & (house.x > 21), C.WINE3)
    house.fill(house.area(16, 45, 4, 9, 2), C.INK)
    house.block(6, 52, 24, 3, IRON)
    glass = house.area(11, 14, 14, 11)
    house.fill(grow(glass), C.INK)
    house.fill(glass, C.FLAME)
    house.fill(glass & house.oval(11 + phase * 4.6, 19.5, 4, 5.5), C.FLAME_CORE)
    house.fill(glass & (house.x == 11 + (phase * 4 + 8) % 16), C.RUST)
    house.block(7, 25, 22, 3, BRASS)
    dome = house.oval(18, 14, 10, 8) & (house.y < 14)
    house.turned(dome | house.oval(18, 4, 2.2) | house.area(17, 4, 2, 4), BRASS)
    house.shadow(house.oval(18, 55, 13, 2))
    return house.image


def empty_heart() -> Pixels:
    cell = Canvas(*CELL)
    shape = heart_shape(cell, 8.5, 8)
    cell.solid(shape, EBONY._replace(shade=C.SLATE2))
    cell.fill(shrink(shape), C.PANEL)
    return cell.image


def candle() -> Pixels:
    cell = Canvas(*CELL)
    cell.block(8, 10, 5, 7, LINEN)
    cell.solid(cell.area(4, 16, 12, 3, 1) | cell.ring(16, 15, 2.6, 2.6, 1.2), BRASS)
    cell.stamp(load_grids("effects")["flame_0"], 8, 1)
    return cell.image


def build() -> Pixels:
    wisps = [wisp(radius, step / 5) for radius in (3, 5) for step in range(5)]
    hearts = [heart(width) for width in (8.5, 8.5, 7, 4.5, 2.5, 6)]
    return sheet(CELL, 10, [wisps, [*hearts, *(orb(phase) for phase in range(4))]])


def build_lights() -> Pixels:
    lit = [candelabra(phase) for phase in range(4)]
    lanterns = [lantern(phase) for phase in range(4)]
    return sheet(LIGHT_CELL, 9, [[candelabra(None), *lit, *lanterns]])


def build_lighthouse() -> Pixels:
    return sheet(LIGHTHOUSE_CELL, 4, [[lighthouse(phase) for phase in range(4)]])


def build_icons() -> Pixels:
    return sheet(CELL, 4, [[heart(8.5), empty_heart(), wisp(5, 0.2), candle()]])
