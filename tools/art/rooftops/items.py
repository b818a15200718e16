"""What Mario collects, throws, rides and kicks up."""

import math
from collections.abc import Callable

from mario import SOUTH, Pose, head
from palette import C
from pixels import Pixels, centred, dither, inked, recolour, sheet

from .canvas import BRASS, PALE, TIMBER, VERDIGRIS, Canvas, mirrored


def coin(step: int) -> Pixels:
    """Stamped with a crescent."""
    cell = Canvas()
    half = (9, 7.5, 4.5, 1.8, 4.5, 7.5)[step]
    cell.shade(cell.oval(16, 16, half, 9), (C.ORANGE, C.FLAME, C.FLAME_CORE))
    if half > 2:
        side = 1 if step < 3 else -1
        moon = cell.oval(16, 16, half * 0.6, 5.5) & ~cell.oval(
            16 + side * half * 0.33, 14.6, half * 0.5, 4.4
        )
        cell.fill(moon, C.RUST)
    return cell.outlined()


def mushroom(step: int) -> Pixels:
    """A tall inkcap that glows under its ragged rim."""
    cell = Canvas()
    sway = (0, 1, 0, -1)[step]
    cell.shade(
        cell.stroke((16, 29, 3.5), (16 - sway, 24, 2.4), (16, 16, 2.4))
        & cell.box(0, 0, 32, 31),
        (C.WOOD7, C.PAPER, C.TEXT),
    )
    cap = cell.oval(16 + sway, 17, 9, 15) & cell.box(0, 0, 32, 18) | cell.oval(
        16 + sway, 18, 12, 3
    )
    cell.part(cap, VERDIGRIS, 3)
    for x, drip in ((6, 3), (10, 5), (14, 2), (19, 4), (24, 3)):
        cell.rect(x + sway, 19, 2, drip, C.SPIRIT)
        cell.fill(
            cell.line((x + sway + 1, 17), (16 + sway + (x - 15) / 2.5, 8)), C.SPIRIT
        )
    return cell.outlined()


def flower(step: int) -> Pixels:
    """A candle lily: its cup holds a flame."""
    cell = Canvas()
    sway = (0, 1, 0, -1)[step]
    stalk = cell.stroke((16, 30, 1.2), (15, 25, 1.2), (16, 19, 1.2))
    stalk |= cell.stroke((15, 29, 1), (10, 27, 2), (6, 23, 0.7))
    stalk |= cell.stroke((16, 28, 1), (22, 27, 2), (26, 24, 0.7))
    cell.shade(stalk, VERDIGRIS)
    cell.fill(
        cell.stroke((16, 13, 5), (16 - sway, 8, 3), (16 + sway * 2, 2, 0.8)), C.FLAME
    )
    cell.fill(cell.stroke((16, 13, 2.6), (16 - sway, 8, 1)), C.FLAME_CORE)
    cup = cell.shape(
        (7, 11), (12, 15), (15.5, 13), (19, 15), (24, 11), (22, 19), (16, 22), (9, 19)
    )
    cell.part(cup, PALE)
    return cell.outlined()


def fireball(step: int) -> Pixels:
    cell = Canvas()
    turns = [step * math.pi / 2 - lag for lag in (0, 1, 2)]
    knots = [
        (16 + far * math.cos(turn), 16 + far * math.sin(turn), radius)
        for turn, far, radius in zip(turns, (1, 5, 8), (5.5, 3, 1), strict=True)
    ]
    cell.fill(cell.stroke(*knots), C.FLAME)
    cell.fill(cell.oval(knots[0][0], knots[0][1], 3, 3), C.FLAME_CORE)
    return cell.image


def moonstone(step: int) -> Pixels:
    cell = Canvas()
    cell.fill(
        cell.shape((16, 2), (26, 11), (26, 20), (16, 29), (6, 20), (6, 11)), C.TEAL4
    )
    cell.fill(cell.shape((16, 2), (26, 11), (26, 20), (21, 18), (11, 12)), C.SPIRIT)
    cell.fill(
        cell.shape((16, 8), (21, 12), (21, 19), (16, 23), (11, 19), (11, 12)), C.TEXT
    )
    gleam = cell.line((step * 9, 0), (step * 9 - 4, 32), width=3) & (cell.image > 0)
    cell.fill(gleam, C.FLAME_CORE)
    return cell.outlined()


def dust(step: int) -> Pixels:
    cell = Canvas()
    radius = (3, 4, 3, 1.5)[step]
    for side in (-1, 1):
        cell.shade(
            cell.oval(16 + side * (4 + step * 3), 14 - step, radius + 1, radius), PALE
        )
    return cell.image


def shard() -> Pixels:
    cell = Canvas()
    cell.shade(
        cell.shape((11, 13), (19, 11), (21, 18), (14, 20)), (C.WINE3, C.RUST, C.ORANGE)
    )
    return cell.outlined()


def lift(has_end: bool) -> Pixels:
    """Its top is the cell's middle."""
    cell = Canvas()
    cell.rect(0, 16, 32, 12, C.INK)
    cell.shade(cell.box(0, 17, 32, 10), TIMBER)
    cell.rect(0, 16, 32, 2, C.PAPER)
    cell.rect(15, 19, 1, 8, C.WOOD3)
    if has_end:
        cell.part(cell.box(1, 17, 6, 12), BRASS)
        cell.rect(3, 21, 2, 3, C.FLAME)
    return cell.image


def ghost_platform(step: int, is_firm: bool) -> Pixels:
    cell = Canvas()
    hem = cell.box(0, 16, 32, 9)
    for x in range(-16, 48, 16):
        hem |= cell.oval(x + step * 4, 25, 6, 5)
    if is_firm:
        cell.shade(hem, (C.TEAL4, C.TEXT, C.SPIRIT), 3)
        cell.rect(0, 16, 32, 2, C.SPIRIT)
    else:
        cell.fill(hem & dither((32, 32), 0.25), C.TEAL4)
        for x in range(-8, 32, 8):
            cell.rect(x + step * 2, 16, 4, 2, C.SPIRIT)
    return cell.image


def sign() -> Pixels:
    cell = Canvas()
    cell.part(cell.box(14, 18, 4, 14), TIMBER)
    cell.part(cell.box(4, 4, 24, 16), (C.WOOD7, C.PAPER, C.PAPER))
    for y, width in ((8, 16), (11, 12), (14, 15)):
        cell.rect(8, y, width, 1, C.WOOD3)
    return cell.image


def arrow() -> Pixels:
    cell = Canvas()
    cell.fill(
        cell.shape((9, 15), (22, 15), (16, 22), (15, 22)) | cell.box(13, 8, 6, 7),
        C.SPIRIT,
    )
    return cell.outlined()


def build() -> Pixels:
    def frames(draw: Callable[[int], Pixels]) -> list[Pixels]:
        return [draw(step) for step in range(4)]

    embers = [recolour(ball, {C.FLAME: C.DANGER}) for ball in frames(fireball)]
    ghostly = [
        ghost_platform(step, is_firm) for is_firm in (False, True) for step in range(4)
    ]
    rows = [
        [*(coin(step) for step in range(6)), sign(), arrow()],
        frames(mushroom) + frames(flower),
        frames(fireball) + embers,
        frames(moonstone) + frames(dust),
        ghostly,
        [lift(True), lift(False), mirrored(lift(True)), shard()],
    ]
    return sheet((32, 32), 8, rows)


def build_icons() -> Pixels:
    """For the head-up display."""
    life = centred(inked(head(SOUTH, Pose())), (32, 32))
    return sheet((32, 32), 3, [[life, coin(0), moonstone(0)]])
