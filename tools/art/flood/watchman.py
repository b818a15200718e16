"""Mario from afar, with a lantern half his size."""

from typing import NamedTuple

from palette import C
from pixels import Pixels, blank, inked, load_grids, recolour, sheet, stamp

CELL = (24, 26)
Spot = tuple[int, int]


class Facing(NamedTuple):
    name: str
    coat: str
    lantern: Spot
    stride: int
    away: bool = False


EAST = Facing("e", "e", (15, 12), 2)
SOUTH_EAST = Facing("se", "s", (14, 14), 1)
SOUTH = Facing("s", "s", (8, 15), 0)
NORTH_EAST = Facing("ne", "n", (15, 8), 1, away=True)
NORTH = Facing("n", "n", (15, 5), 0, away=True)


class Pose(NamedTuple):
    bob: int = 0
    reach: int = 0
    lift: tuple[int, int] = (0, 0)


STANDING = Pose()
WALK = (
    Pose(0, 1, (0, 1)),
    Pose(-1, 0, (0, 2)),
    Pose(0, -1, (1, 0)),
    Pose(-1, 0, (2, 0)),
)


def part(name: str) -> Pixels:
    return load_grids("flood")[name]


def put(cell: Pixels, image: Pixels, x: int, y: int) -> None:
    stamp(cell, inked(image), x - 1, y - 1)


def body(head: str, coat: str) -> Pixels:
    """In one outline, since a line at the neck would take a tenth of his height."""
    image = blank((12, 15))
    stamp(image, part(f"coat_{coat}"), 0, 9)
    stamp(image, part(f"head_{head}"), 0, 9 - len(part(f"head_{head}")))
    return image


def frame(facing: Facing, pose: Pose) -> Pixels:
    cell = blank(CELL)
    for x, side, lift in zip((8, 13), (-1, 1), pose.lift, strict=True):
        put(cell, part("boot"), x + side * pose.reach * facing.stride, 21 - lift)
    put(cell, body(facing.name, facing.coat), 6 - bool(facing.stride), 5 + pose.bob)
    x, y = facing.lantern
    put(cell, part(f"lantern_{facing.name}"), x, y + pose.bob)
    return cell


def caught() -> list[Pixels]:
    """He leaps, loses his cap and the lantern, and ends sitting."""
    cap = part("head_s")[:4]
    dead = recolour(part("lantern_e"), {C.FLAME: C.SLATE2, C.FLAME_CORE: C.SLATE3})
    cells = []
    for head, top, cap_at, lantern, lantern_at in (
        ("scream", 5, (6, 1), part("lantern_n"), (15, 12)),
        ("scream", 3, (1, 1), part("lantern_ne"), (15, 2)),
        ("faint", 7, (3, 2), part("lantern_se"), (15, 14)),
        ("faint", 9, (5, 8), dead, (15, 16)),
    ):
        cell = blank(CELL)
        put(cell, body(head, "s"), 5, top)
        for x in (5, 13):
            put(cell, part("boot"), x, min(top + 16, 22))
        put(cell, cap, *cap_at)
        put(cell, lantern, *lantern_at)
        cells.append(cell)
    return cells


def build() -> Pixels:
    def row(facing: Facing) -> list[Pixels]:
        return [frame(facing, pose) for pose in (STANDING, *WALK)]

    def mirrored(facing: Facing) -> list[Pixels]:
        return [cell[:, ::-1] for cell in row(facing)]

    rows = [row(EAST), row(SOUTH_EAST), row(SOUTH), mirrored(SOUTH_EAST)]
    rows += [mirrored(EAST), mirrored(NORTH_EAST), row(NORTH), row(NORTH_EAST)]
    return sheet(CELL, 5, [*rows, caught()])
