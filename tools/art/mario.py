"""The night watchman, posed from the parts in grids/mario.txt."""

from dataclasses import dataclass

import numpy as np

from palette import C
from pixels import (
    Pixels,
    blank,
    inked,
    load_grids,
    outline,
    recolour,
    sheet,
    shift,
    stamp,
    stamp_centred,
    stroke,
)

CELL = (40, 48)
Spot = tuple[int, int]
Arm = tuple[Spot, Spot]  # shoulder, hand


@dataclass(frozen=True)
class Facing:
    """Where the parts go for one direction; the western ones are mirrored."""

    name: str
    feet: tuple[Spot, Spot]
    stride: Spot
    torch: Spot
    torch_arm: Arm
    free_arm: Arm | None
    scarf_tail: tuple[Spot, Spot]
    away: bool = False


EAST = Facing(
    "e", ((17, 36), (15, 37)), (5, 0), (24, 25), ((17, 28), (25, 31)), None,
    ((12, 24), (4, 29)),
)  # fmt: skip
SOUTH_EAST = Facing(
    "se", ((21, 36), (13, 37)), (3, 1), (23, 28), ((13, 28), (23, 31)),
    ((28, 27), (30, 30)), ((12, 24), (5, 27)),
)  # fmt: skip
SOUTH = Facing(
    "s", ((21, 37), (13, 37)), (0, 1), (14, 28), ((10, 28), (15, 32)),
    ((30, 28), (25, 32)), ((28, 24), (35, 25)),
)  # fmt: skip
NORTH_EAST = Facing(
    "ne", ((13, 36), (20, 37)), (3, -1), (26, 18), ((24, 28), (30, 28)),
    ((11, 27), (9, 31)), ((16, 25), (10, 33)), away=True,
)  # fmt: skip
NORTH = Facing(
    "n", ((21, 37), (13, 37)), (0, -1), (27, 14), ((29, 29), (33, 27)),
    ((10, 28), (8, 33)), ((17, 25), (15, 35)), away=True,
)  # fmt: skip


@dataclass(frozen=True)
class Pose:
    bob: int = 0
    hat_lag: int = 0
    tremble: int = 0
    blink: bool = False
    flutter: int = 0
    reach: tuple[float, float] = (0, 0)
    lift: tuple[int, int] = (0, 0)


IDLE = (
    Pose(),
    Pose(tremble=1, flutter=1),
    Pose(bob=1, hat_lag=-1, flutter=1),
    Pose(bob=1, tremble=-1, blink=True),
)
WALK = (
    Pose(bob=0, hat_lag=-1, flutter=-1, reach=(-1, 1)),
    Pose(bob=1, flutter=-2, reach=(-0.5, 0.4), lift=(2, 0)),
    Pose(bob=-1, flutter=0, reach=(0.5, -0.4), lift=(3, 0)),
    Pose(bob=0, hat_lag=-1, flutter=2, reach=(1, -1)),
    Pose(bob=1, flutter=1, reach=(0.4, -0.5), lift=(0, 2)),
    Pose(bob=-1, flutter=0, reach=(-0.4, 0.5), lift=(0, 3)),
)


def part(name: str) -> Pixels:
    return load_grids("mario")[name]


def put(cell: Pixels, image: Pixels, x: int, y: int) -> None:
    """Stamps a part with its own outline, which parts it from what is behind."""
    stamp(cell, inked(image), x - 1, y - 1)


def draw_sleeve(cell: Pixels, arm: Arm, dy: int) -> None:
    (x0, y0), (x1, y1) = arm
    elbow = ((x0 * 2 + x1) / 3, (y0 + y1) / 2 + dy + 1, 2.6)
    mask = stroke(CELL, [(x0, y0 + dy, 2.6), elbow, (x1, y1 + dy, 2.1)])
    sleeve = blank(CELL)
    sleeve[mask] = C.ORANGE
    sleeve[mask & ~shift(mask, 0, 2)] = C.AMBER
    sleeve[mask & ~shift(mask, 0, -1)] = C.RUST
    # A softer line where the sleeve lies on the coat.
    edged = outline(sleeve)
    edged[(edged == C.INK) & (cell > C.INK)] = C.WOOD2
    stamp(cell, edged, 0, 0)


def draw_hand(cell: Pixels, arm: Arm, dy: int) -> None:
    hand = outline(np.pad(part("hand"), 1), C.WOOD1)
    stamp_centred(cell, hand, arm[1][0], arm[1][1] + dy)


def draw_scarf_tail(cell: Pixels, facing: Facing, pose: Pose) -> None:
    (x0, y0), (x1, y1) = facing.scarf_tail
    dx, dy = (pose.flutter, 0) if facing.away else (0, pose.flutter)
    middle = ((x0 + x1 - dx) / 2, (y0 + y1 - dy) / 2 + pose.bob + 1, 1.7)
    tip = (x1 + dx, y1 + dy + pose.bob, 2.0)
    mask = stroke(CELL, [(x0, y0 + pose.bob, 1.6), middle, tip])
    tail = blank(CELL)
    tail[mask] = C.TEAL4
    tail[mask & ~shift(mask, -1, -1)] = C.TEAL3
    rows, columns = np.indices(tail.shape)
    along = rows - y1 - pose.bob if facing.away else columns - x1
    tail[mask & np.isin(abs(along), (1, 2))] = C.PAPER
    stamp(cell, outline(tail), 0, 0)


def draw_legs(cell: Pixels, facing: Facing, pose: Pose) -> None:
    leg = part("leg_side" if facing.stride[0] else "leg_front")
    for (x, y), reach, lift in zip(facing.feet, pose.reach, pose.lift, strict=True):
        dx, dy = (round(reach * step) for step in facing.stride)
        put(cell, leg, x + dx, y + dy - lift)


def head(facing: Facing, pose: Pose) -> Pixels:
    face = part(f"head_{facing.name}").copy()
    if pose.blink:
        lens = np.isin(face, (C.WHITE, C.MIST, C.INK))
        face[lens] = C.SKIN2
        face[5][lens[5]] = C.WOOD1
    image = blank((22, 19))
    stamp(image, face, 0, 8)
    image[7, 3:19] = C.RUST
    stamp(image, part(f"cap_{facing.name}"), 0, 1 + pose.hat_lag)
    return image


def frame(facing: Facing, pose: Pose) -> Pixels:
    cell = blank(CELL)
    bob = pose.bob
    draw_legs(cell, facing, pose)
    if not facing.away:
        draw_scarf_tail(cell, facing, pose)
    put(cell, part(f"coat_{facing.name}"), 9, 25 + bob)
    if facing.free_arm:
        draw_sleeve(cell, facing.free_arm, bob)
    draw_sleeve(cell, facing.torch_arm, bob)
    put(cell, head(facing, pose), 9, 4 + bob)
    put(cell, part("scarf"), 10, 23 + bob)
    if facing.away:
        draw_scarf_tail(cell, facing, pose)
    dx, dy = (0, pose.tremble) if facing.stride[0] else (pose.tremble, 0)
    x, y = facing.torch
    put(cell, part(f"torch_{facing.name}"), x + 1 + dx, y + 1 + bob + dy)
    if facing.free_arm:
        draw_hand(cell, facing.free_arm, bob)
    draw_hand(cell, facing.torch_arm, bob)
    return cell


def hatless(face: str, dy: int, hand: Spot, spread: int | None) -> Pixels:
    """Mario from the front with empty hands; seated if `spread` is None."""
    cell = blank(CELL)
    if spread is not None:
        top = 37 + min(dy, 0)
        put(cell, part("leg_front"), 13 - spread, top)
        put(cell, part("leg_front"), 21 + spread, top)
    put(cell, part("coat_s"), 9, 25 + dy)
    for arm in (((11, 28), hand), ((29, 28), (40 - hand[0], hand[1]))):
        draw_sleeve(cell, arm, dy)
        draw_hand(cell, arm, dy)
    put(cell, part("scarf"), 10, 24 + dy)
    put(cell, part(face), 9, 10 + dy)
    if spread is None:
        put(cell, part("sole"), 11, 39)
        put(cell, part("sole"), 24, 39)
    return cell


def caught() -> list[Pixels]:
    cap, torch = part("cap_s"), part("torch_e")
    dead_torch = recolour(torch, {C.FLAME: C.SLATE2, C.FLAME_CORE: C.SLATE3})

    startle = hatless("head_scream", -1, (5, 27), 0)
    put(startle, cap, 9, 2)
    put(startle, part("torch_n"), 29, 14)

    leap = hatless("head_scream", -3, (4, 20), 3)
    put(leap, part("cap_e")[:, ::-1], 3, 1)
    put(leap, part("torch_ne"), 27, 2)

    land = hatless("head_scream", 1, (4, 22), 1)
    put(land, part("cap_ne")[::-1], 5, 1)
    put(land, part("torch_se"), 27, 24)
    put(land, part("sweat"), 33, 9)

    swoon = blank(CELL)
    put(swoon, part("cap_e"), 6, 1)
    stamp(swoon, hatless("head_faint", 2, (7, 34), -1), 1, 0)
    put(swoon, torch, 26, 37)

    # He ends sitting, and the cap drops back on, askew.
    slump = hatless("head_faint", 5, (5, 35), None)
    put(slump, cap, 7, 3)
    fallen = hatless("head_faint", 6, (5, 36), None)
    put(fallen, cap, 7, 11)
    for cell in (slump, fallen):
        put(cell, dead_torch, 26, 38)
    return [startle, leap, land, swoon, slump, fallen]


def build() -> Pixels:
    def row(facing: Facing) -> list[Pixels]:
        return [frame(facing, pose) for pose in IDLE + WALK]

    def mirrored(facing: Facing) -> list[Pixels]:
        return [cell[:, ::-1] for cell in row(facing)]

    rows = [row(EAST), row(SOUTH_EAST), row(SOUTH), mirrored(SOUTH_EAST)]
    rows += [mirrored(EAST), mirrored(NORTH_EAST), row(NORTH), row(NORTH_EAST)]
    return sheet(CELL, 10, [*rows, caught()])
