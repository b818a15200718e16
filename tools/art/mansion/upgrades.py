"""An icon for each upgrade, in the order that the game lists them."""

import math

from mansion.canvas import (
    BAIZE,
    BRASS,
    COPPER,
    IRON,
    JADE,
    LINEN,
    OAK,
    PEARL,
    SILVER,
    Canvas,
    both_sides,
)
from mansion.spooks import wince
from mansion.things import heart_shape, wisp
from palette import C
from pixels import Mask, Pixels, Point, grow, sheet, shrink

CELL = (48, 48)


def glow(icon: Canvas, light: Mask) -> None:
    icon.fill(light, C.ORANGE)
    icon.fill(shrink(light), C.ACCENT)
    icon.fill(shrink(light, 4), C.FLAME_CORE)


def polar(x: float, y: float, radius: float, turn: float) -> Point:
    return x + radius * math.cos(turn * math.tau), y + radius * math.sin(
        turn * math.tau
    )


def burst(icon: Canvas, points: int, inner: float, outer: float) -> Mask:
    corners = range(2 * points)
    return icon.polygon(
        *(
            polar(23.5, 23.5, inner if at % 2 else outer, at / points / 2)
            for at in corners
        )
    )


def wide_lens(icon: Canvas) -> None:
    glow(
        icon,
        icon.oval(24, 32, 25, 27)
        & both_sides(icon.polygon((20, 30), (0, 14), (0, 0), (24, 0), (24, 30))),
    )
    icon.turned(icon.area(20, 33, 8, 13, 1), BAIZE)
    icon.turned(both_sides(icon.polygon((16, 28), (20, 35), (24, 35), (24, 28))), BRASS)


def long_lens(icon: Canvas) -> None:
    glow(icon, icon.polygon((18, 26), (37, 1), (46, 10), (21, 29)))
    icon.solid(icon.line((4, 43), (12, 35), width=6), BAIZE, 2)
    icon.solid(icon.line((11, 36), (17, 30), width=8), BRASS, 2)
    icon.solid(icon.line((17, 30), (21, 26), width=11), BRASS, 2)


def bright_bulb(icon: Canvas) -> None:
    for ray in range(7):
        turn = 0.44 + ray * 0.103
        icon.fill(
            icon.line(polar(23.5, 22, 17, turn), polar(23.5, 22, 22, turn), width=2),
            C.ACCENT,
        )
    glass = icon.oval(24, 21, 12) | icon.area(18, 26, 12, 10, 2)
    icon.fill(grow(glass), C.INK)
    glow(icon, glass)
    icon.fill(
        icon.line((22, 34), (19, 21), (22, 23), (24, 19), (26, 23), (28, 21), (25, 34)),
        C.ORANGE,
    )
    cap = icon.area(18, 36, 12, 9, 2)
    icon.turned(cap, SILVER)
    icon.darken(cap & (icon.y % 3 == 0))


def rear_lamp(icon: Canvas) -> None:
    glow(icon, icon.polygon((32, 20), (47, 8), (47, 39), (32, 27)))
    back = icon.polygon((15, 21), (0, 13), (0, 34), (15, 26))
    icon.fill(back, C.RUST)
    icon.fill(shrink(back), C.AMBER)
    icon.solid(icon.area(16, 20, 16, 8), BAIZE, 2)
    icon.block(29, 17, 5, 14, BRASS)
    icon.block(14, 19, 4, 10, BRASS)
    icon.solid(
        icon.area(15, 39, 13, 2) | icon.polygon((11, 40), (16, 35), (16, 44)), PEARL
    )


def prism(icon: Canvas) -> None:
    icon.fill(icon.line((0, 30), (18, 24), width=3), C.FLAME_CORE)
    for y, colour in ((9, C.ORANGE), (24, C.ACCENT), (39, C.TEAL4)):
        icon.fill(icon.polygon((24, 24), (47, y - 5), (47, y + 5)), colour)
    icon.solid(icon.polygon((21, 7), (35, 38), (6, 38)), SILVER)
    icon.fill(icon.polygon((21, 9), (34, 37), (24, 33)), C.DIM)
    icon.fill(icon.polygon((8, 37), (34, 37), (24, 33)), C.SLATE3)
    icon.fill(icon.line((19, 16), (13, 30), width=2), C.WHITE)


def strobe(icon: Canvas) -> None:
    glow(icon, burst(icon, 10, 14, 23.5))
    bolt = (27, 11), (16, 26), (22, 26), (20, 37), (32, 21), (25, 21)
    icon.solid(icon.polygon(*bolt), JADE)


def crank(icon: Canvas) -> None:
    gear = icon.oval(20, 27, 13)
    for tooth in range(8):
        gear |= icon.line((19.5, 26.5), polar(19.5, 26.5, 17, tooth / 8), width=6)
    icon.solid(gear, BRASS, 2)
    icon.fill(icon.ring(20, 27, 9, 9, 2), C.RUST)
    icon.solid(icon.line((20, 27), (37, 15), width=4) | icon.oval(20, 27, 4), SILVER)
    icon.turned(icon.area(34, 2, 8, 15, 3), COPPER)


def lantern(icon: Canvas) -> None:
    glow(icon, both_sides(icon.polygon((18, 17), (0, 9), (0, 28), (18, 21))))
    tower = both_sides(icon.polygon((17, 26), (14, 43), (24, 43), (24, 26)))
    icon.turned(tower, LINEN)
    icon.fill(tower & (icon.y // 5 % 2 == 0), C.RUST)
    icon.block(12, 43, 24, 3, IRON)
    icon.block(18, 13, 12, 11, BRASS)
    icon.fill(icon.oval(24, 19, 4), C.FLAME_CORE)
    icon.block(15, 24, 18, 2, BRASS)
    icon.turned(
        (icon.oval(24, 13, 9, 7) & (icon.y < 13)) | icon.oval(24, 4, 2.5), BRASS
    )


def big_battery(icon: Canvas) -> None:
    icon.turned(icon.area(19, 2, 10, 6, 1), SILVER)
    icon.turned(icon.area(11, 7, 26, 39, 3), BAIZE)
    icon.turned(icon.area(11, 7, 26, 10, 3), BRASS)
    icon.solid(icon.area(22, 22, 4, 18) | icon.area(15, 29, 18, 4), BRASS)


def soft_boots(icon: Canvas) -> None:
    for x, y in ((20, 4), (12, 12)):
        foot = icon.area(x, y + 17, 25, 12, 5) | icon.area(x, y + 3, 13, 25)
        icon.solid(foot, COPPER, 3)
        icon.block(x, y + 28, 24, 2, OAK)
        icon.solid(icon.area(x - 2, y, 17, 7, 3), PEARL, 2)
    for x, y in ((1, 24), (3, 30), (0, 36)):
        icon.rect(x, y, 7, 2, C.MIST)


def magnet(icon: Canvas) -> None:
    arms = icon.area(18, 7, 13, 9) | icon.area(18, 32, 13, 9)
    shoe = (icon.ring(19, 24, 17, 17, 9) & (icon.x < 19)) | arms
    icon.solid(shoe, COPPER, 2)
    icon.solid(shoe & (icon.x > 23), SILVER)
    icon.stamp(wisp(5, 0.3), 30, 13)


def locket(icon: Canvas) -> None:
    chain = icon.ring(24, 8, 13, 8, 2)
    icon.fill(chain, C.RUST)
    icon.fill(chain & (icon.x % 3 > 0), C.ACCENT)
    case = Canvas(40, 36)
    shape = heart_shape(case, 17, 16)
    case.solid(shape, BRASS, 3)
    case.solid(
        shrink(shape, 5), COPPER._replace(light=C.SKIN2, base=C.ORANGE), 2, C.RUST
    )
    icon.stamp(case.image, 4, 11)


def matches(icon: Canvas) -> None:
    icon.solid(icon.line((27, 38), (35, 18), width=3), LINEN)
    icon.block(3, 27, 30, 17, BAIZE)
    icon.block(3, 39, 30, 6, OAK)
    icon.image[41:44:2, 5:32:2] = C.WOOD2
    icon.solid(icon.oval(18, 32, 8, 3), LINEN, edge=None)
    glow(icon, icon.stroke((36, 15, 6.5), (37, 8, 3.6), (34, 1, 0.7)))
    icon.fill(icon.oval(35.5, 18, 2.5), C.RUST)


def afterglow(icon: Canvas) -> None:
    rays = burst(icon, 8, 15, 23.5)
    icon.fill(rays, C.TEAL3)
    icon.fill(shrink(rays), C.SPIRIT)
    for spark in range(8):
        icon.fill(icon.oval(*polar(24, 24, 21, (spark + 0.5) / 8), 1.6), C.FLAME_CORE)
    icon.solid(icon.oval(24, 24, 11) | icon.stroke((24, 15, 3), (27, 10, 1)), PEARL, 3)
    wince(icon, 24, 19, 1)


def frost_lens(icon: Canvas) -> None:
    for x, y in ((14, 44), (24, 47), (33, 45)):
        icon.solid(icon.polygon((x - 3, 34), (x + 3, 34), (x, y - 1)), SILVER)
    icon.solid(icon.oval(24, 21, 19), SILVER, 2)
    icon.fill(icon.oval(24, 21, 16), C.TEAL1)
    icon.fill(icon.oval(24.5, 21.5, 15), C.TEAL3)
    for arm in range(6):
        turn = (arm + 0.5) / 6
        icon.fill(icon.line((24, 21), polar(24, 21, 13, turn)), C.WHITE)
        fork = polar(24, 21, 7, turn)
        twigs = polar(*fork, 4.5, turn - 0.13), fork, polar(*fork, 4.5, turn + 0.13)
        icon.fill(icon.line(*twigs), C.SPIRIT)


def build() -> Pixels:
    cells = []
    for draw in (
        wide_lens, long_lens, bright_bulb, rear_lamp, prism, strobe, crank, lantern,
        big_battery, soft_boots, magnet, locket, matches, afterglow, frost_lens,
    ):  # fmt: skip
        icon = Canvas(*CELL)
        draw(icon)
        cells.append(icon.image)
    return sheet(CELL, len(cells), [cells])
