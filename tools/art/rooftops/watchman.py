"""The watchman from the side: small, big, and with fire in his scarf."""

from dataclasses import dataclass

import numpy as np

from mario import EAST, Pose, head, part, put
from palette import C
from pixels import Pixels, outline, recolour, sheet

from .canvas import Canvas

CELL = (44, 54)
FLOOR = 53
# The heights of his coat.
SMALL, GROWING, BIG = 9, 13, 19
Spot = tuple[int, int]
ABLAZE = {C.TEAL4: C.FLAME, C.TEAL3: C.ORANGE, C.TEAL2: C.RUST, C.PAPER: C.FLAME_CORE}
CHANGED_COAT = {C.ORANGE: C.TEAL4, C.AMBER: C.MIST, C.RUST: C.TEAL3, C.ACCENT: C.FLAME}


@dataclass(frozen=True)
class Stance:
    """Offsets from standing straight; each foot's is forward and up."""

    feet: tuple[Spot, Spot] = ((3, 0), (-4, 0))
    bob: int = 0
    lean: int = 0
    hat: int = 0
    scarf: int = 6
    torch: str = "torch_e"
    hand: Spot = (0, 0)
    blink: bool = False


STANCES = (
    Stance(),
    Stance(bob=1, scarf=5, hand=(0, 1)),
    Stance(bob=1, scarf=7, blink=True),
    Stance(((8, 2), (-9, 3)), bob=-1, lean=2, hat=-1, scarf=-2),
    Stance(((5, 0), (-6, 4)), bob=1, lean=2, scarf=0),
    Stance(((-3, 0), (1, 3)), bob=0, lean=2, scarf=2, hand=(0, -1)),
    Stance(((-9, 3), (8, 2)), bob=-1, lean=2, hat=-1, scarf=-1),
    Stance(((-6, 4), (5, 0)), bob=1, lean=2, scarf=1),
    Stance(((1, 3), (-3, 0)), bob=0, lean=2, scarf=3, hand=(0, -1)),
    Stance(((-4, 0), (-11, 0)), bob=2, lean=4, hat=-1, scarf=-6, hand=(-3, 2)),
    Stance(((7, 5), (-6, 0)), bob=-1, lean=1, scarf=10, hand=(0, -3)),
    Stance(((5, 0), (-6, 2)), bob=-1, hat=-3, scarf=-9, torch="torch_se"),
)
DUCK = Stance(((5, 0), (-6, 0)), bob=2, lean=1, torch="torch_se", hand=(1, -4))
THROW = Stance(((6, 0), (-7, 1)), bob=1, lean=3, scarf=-3, hand=(1, -3))


def coat(height: int) -> Pixels:
    """His coat, with rows left out or doubled."""
    rows = {
        SMALL: [1, 2, 3, 4, 6, 8, 10, 11, 13],
        GROWING: [0, 1, 2, 3, 5, 6, 7, 8, 9, 10, 11, 12, 13],
        BIG: [0, 1, 2, 3, 4, 5, 6, 4, 5, 7, 8, 9, 10, 10, 11, 11, 12, 12, 13],
    }
    return part("coat_e")[rows[height]]


def figure(stance: Stance, height: int, is_fiery: bool = False) -> Pixels:
    """`height` is his coat's."""
    cell = Canvas(CELL)
    cloth, wool = (CHANGED_COAT, ABLAZE) if is_fiery else ({}, {})
    legs = 2 + (height + 1) // 4
    neck = FLOOR - legs - height + stance.bob
    left = 10 + stance.lean
    for forward, up in stance.feet:
        reach = forward if height > SMALL else round(forward * 0.8)
        leg = part("leg_side")[[0] * 3 + list(range(7))][-legs - 3 :]
        put(cell.image, leg, 19 + reach, FLOOR - len(leg) - min(up, legs - 1))

    tail = Canvas(CELL)
    tip = neck + stance.scarf
    mask = tail.stroke(
        (left + 4, neck, 1.6), (left - 2, (neck + tip) / 2 + 1, 1.7), (4, tip, 2)
    )
    tail.shade(mask, (C.TEAL3, C.TEAL4, C.TEAL4))
    tail.fill(mask & tail.box(5, 0, 2, 60), C.PAPER)
    cell.put(outline(recolour(tail.image, wool)))

    put(cell.image, recolour(coat(height), cloth), 10 + stance.lean // 2, neck)
    face = head(EAST, Pose(blink=stance.blink))
    lifted = np.pad(face, ((3, 0), (0, 0)))
    lifted[3 + stance.hat : 11 + stance.hat] = face[:8]
    lifted[11 + stance.hat : 10] = C.CLEAR
    put(cell.image, lifted, left, neck - 22)
    put(
        cell.image,
        recolour(part("scarf")[: 3 if height == SMALL else 4], wool),
        left + 1,
        neck - 2,
    )

    x, y = 27 + stance.hand[0], neck + 1 + height // 4 + stance.hand[1]
    if height > SMALL:
        sleeve = Canvas(CELL)
        arm = sleeve.stroke(
            (left + 8, neck + 4, 2.6), (left + 10, y + 1, 2.6), (x, y + 1, 2.1)
        )
        sleeve.shade(arm, (C.RUST, C.ORANGE, C.AMBER))
        cell.put(outline(recolour(sleeve.image, cloth), C.WOOD2))
    put(cell.image, part(stance.torch), x, y - (3 if stance.torch == "torch_e" else 2))
    cell.put(outline(np.pad(part("hand"), 1), C.WOOD1), x - 2, y - 2)
    return cell.image


def dying(wave: int) -> Pixels:
    cell = Canvas(CELL)
    for side in (-1, 1):
        put(cell.image, part("sole"), 20 + side * 7, 46 + side * wave)
        arm = cell.stroke(
            (22 + side * 8, 43, 2.4), (22 + side * 15, 36 - side * wave * 2, 2)
        )
        cell.part(arm, (C.RUST, C.ORANGE, C.AMBER))
        put(cell.image, part("hand"), 20 + side * 16, 32 - side * wave * 2)
    put(cell.image, part("coat_s")[[0, 1, 3, 6, 8, 9, 11, 13]], 11, 40)
    put(cell.image, part("scarf"), 12, 39)
    put(cell.image, part("head_scream"), 11, 25)
    put(cell.image, part("cap_s"), 11 + wave, 13)
    return cell.image


def build() -> Pixels:
    small = [figure(stance, SMALL) for stance in (*STANCES, DUCK, THROW)] + [
        dying(-1),
        dying(1),
    ]

    def big(is_fiery: bool) -> list[Pixels]:
        frames = [figure(stance, BIG, is_fiery) for stance in STANCES]
        frames += [figure(DUCK, SMALL, is_fiery), figure(THROW, BIG, is_fiery)]
        return [
            *frames,
            figure(Stance(hat=-2), GROWING, is_fiery),
            figure(Stance(), BIG, True),
        ]

    return sheet(CELL, 16, [small, big(False), big(True)])
