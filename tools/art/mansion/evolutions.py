"""An icon for each evolution and each treat, in the game's order, and the reroll's."""

from mansion.canvas import (
    BAIZE,
    BRASS,
    COPPER,
    IRON,
    JADE,
    LINEN,
    PEARL,
    SILVER,
    VELVET,
    Canvas,
    both_sides,
)
from mansion.spooks import wince
from mansion.things import HEART, heart_shape
from mansion.upgrades import CELL, glow, polar
from palette import C
from pixels import Mask, Pixels, grow, sheet, shrink


def medal(icon: Canvas) -> Mask:
    """What every evolution is set in, so that it is told from an upgrade at a glance."""
    icon.fill(icon.oval(24, 24, 24), C.SPIRIT)
    icon.fill(icon.oval(24, 24, 22.4), C.TEAL3)
    field = icon.oval(24, 24, 21.2)
    icon.fill(field, C.TEAL1)
    return field


def twinkle(icon: Canvas, x: int, y: int, reach: int) -> None:
    arms = icon.line((x - reach, y), (x + reach, y))
    arms |= icon.line((x, y - reach), (x, y + reach))
    icon.fill(arms | icon.oval(x + 0.5, y + 0.5, reach / 2.6), C.WHITE)


def looking_glass(icon: Canvas) -> None:
    field = medal(icon)
    glow(icon, field & icon.polygon((4, 11), (34, 19), (34, 27), (6, 15)))
    glow(icon, field & icon.polygon((34, 20), (0, 30), (14, 47), (34, 27)))
    icon.solid(icon.oval(35, 24, 7, 17), BRASS, 2)
    icon.solid(icon.oval(34, 24, 4, 14), SILVER, edge=None)
    twinkle(icon, 33, 23, 6)


def lighthouse(icon: Canvas) -> None:
    field = medal(icon)
    glow(icon, field & both_sides(icon.polygon((20, 15), (0, 5), (0, 29), (20, 19))))
    tower = both_sides(icon.polygon((19, 23), (15, 44), (24, 44), (24, 23)))
    icon.turned(tower, LINEN)
    icon.fill(tower & ((icon.y + icon.x // 3) // 4 % 2 == 0), C.RUST)
    icon.block(13, 43, 22, 3, IRON)
    icon.block(19, 12, 10, 9, BRASS)
    icon.fill(icon.oval(24, 17, 4), C.WHITE)
    icon.block(16, 21, 16, 2, BRASS)
    icon.turned((icon.oval(24, 12, 7, 6) & (icon.y < 12)) | icon.oval(24, 4, 2), BRASS)


def chain_lightning(icon: Canvas) -> None:
    medal(icon)
    bolt = icon.line((13, 15), (22, 10), (25, 20), (35, 18), width=3)
    bolt |= icon.line((35, 20), (33, 31), (25, 27), (19, 36), width=3)
    icon.fill(grow(bolt), C.TEAL4)
    icon.fill(bolt, C.WHITE)
    for x, y, radius in ((12, 16, 7), (36, 19, 8), (18, 36, 9)):
        spikes = (polar(x, y, radius * (1 - at % 2 * 0.4), at / 12) for at in range(12))
        glow(icon, icon.polygon(*spikes))
        icon.fill(icon.oval(x + 0.5, y + 0.5, radius / 3), C.FLAME_CORE)


def shatter(icon: Canvas) -> None:
    medal(icon)
    for nth in range(7):
        turn = nth / 7 + 0.03
        shard = icon.polygon(
            polar(23.5, 23.5, 12, turn),
            polar(23.5, 23.5, 16, turn - 0.035),
            polar(23.5, 23.5, 23, turn),
            polar(23.5, 23.5, 16, turn + 0.035),
        )
        icon.fill(grow(shard), C.INK)
        icon.fill(shard, C.SPIRIT)
        icon.fill(shrink(shard), C.WHITE)
    body = icon.area(13, 13, 22, 22, 2)
    icon.solid(body, JADE._replace(light=C.WHITE), 3)
    wince(icon, 24, 20, 1)
    icon.fill(body & icon.line((26, 12), (22, 19), (26, 25), (22, 35)), C.TEAL2)


def carousel(icon: Canvas) -> None:
    field = medal(icon)
    for nth in range(3):
        # Bent as a pinwheel's blades are, so that it is seen to turn.
        turn = nth / 3 - 0.3
        front = [polar(23.5, 23.5, at * 4, turn + at * 0.04 - 0.12) for at in range(7)]
        back = [polar(23.5, 23.5, at * 4, turn + at * 0.06 - 0.06) for at in range(7)]
        blade = icon.polygon(*front, polar(23.5, 23.5, 25, turn + 0.21), *back[::-1])
        glow(icon, field & blade)
    icon.solid(icon.oval(24, 24, 5), BRASS, 2)
    icon.solid(icon.oval(24, 24, 2.5), BAIZE, edge=None)


def afterimage(icon: Canvas) -> None:
    field = medal(icon)

    def beam(turn: float) -> Mask:
        far = (polar(13, 35, 46, turn + side) for side in (-0.03, 0.03))
        return field & icon.polygon((13, 35), *far)

    icon.fill(beam(-0.255), C.WINE3)
    icon.fill(beam(-0.18), C.RUST)
    icon.fill(beam(-0.105), C.ORANGE)
    icon.fill(beam(-0.03), C.ACCENT)
    icon.fill(shrink(beam(-0.03), 2), C.FLAME_CORE)
    icon.solid(icon.line((6, 37), (13, 35), width=5), BAIZE, 2)
    icon.solid(icon.oval(15, 35, 3, 5), BRASS)


def polish(icon: Canvas) -> None:
    icon.solid(icon.oval(23, 26, 18), BRASS, 2)
    icon.fill(icon.oval(23, 26, 14), C.TEAL3)
    icon.fill(icon.oval(22, 25, 12), C.TEAL4)
    icon.fill(icon.line((14, 26), (23, 17), width=3), C.WHITE)
    icon.solid(
        icon.polygon((26, 30), (44, 25), (46, 42), (37, 39), (30, 46)), VELVET, 2
    )
    twinkle(icon, 38, 9, 7)
    twinkle(icon, 7, 8, 3)


def cocoa(icon: Canvas) -> None:
    for x in (14, 22, 30):
        steam = icon.stroke((x, 14, 0.8), (x - 2, 9, 1.2), (x + 1, 3, 0.6))
        icon.fill(steam, C.MIST)
    icon.solid(icon.ring(37, 30, 8, 9, 4), PEARL)
    icon.turned(icon.area(7, 18, 29, 27, 5), PEARL)
    icon.fill(icon.oval(21.5, 21, 12, 2.6), C.WOOD2)
    badge = Canvas(18, 16)
    badge.solid(heart_shape(badge, 7, 6.5), HEART, edge=None)
    icon.stamp(badge.image, 12, 26)


def purse(icon: Canvas) -> None:
    neck = icon.polygon((13, 5), (31, 5), (26, 17), (18, 17))
    icon.solid(icon.oval(22, 30, 17, 15) | neck, COPPER, 3)
    icon.block(16, 13, 13, 3, BRASS)
    for x, y in ((37, 39), (28, 41)):
        icon.solid(icon.oval(x, y, 6), BRASS, 2)
        icon.fill(icon.area(x - 1, y - 3, 2, 5), C.RUST)


def reroll(icon: Canvas) -> None:
    ring = icon.ring(24, 24, 15, 15, 5)
    half = ring & (icon.y < 22) & (icon.x < 36)
    half |= icon.polygon((28, 21), (42, 21), (42, 7))
    icon.solid(half | half[::-1, ::-1], JADE)


def build() -> Pixels:
    cells = []
    for draw in (
        looking_glass, lighthouse, chain_lightning, shatter, carousel, afterimage,
        polish, cocoa, purse, reroll,
    ):  # fmt: skip
        icon = Canvas(*CELL)
        draw(icon)
        cells.append(icon.image)
    return sheet(CELL, len(cells), [cells])
