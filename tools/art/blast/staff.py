"""The four players: the watchman, and three of the household in his cut of coat."""

from dataclasses import dataclass

import mario
from mario import CELL, EAST, NORTH, SOUTH, Facing, Pose
from palette import C
from pixels import Pixels, blank, load_grids, recolour, sheet

# Where a hat's brim ends on a figure that stands still.
BRIM_Y = 14
STRIDES = (mario.WALK[0], mario.WALK[2], mario.WALK[3], mario.WALK[5])


@dataclass(frozen=True)
class Person:
    hat: str | None
    # Each is dark, plain and light.
    coat: tuple[C, C, C]
    scarf: tuple[C, C, C]


STAFF = (
    Person(None, (C.RUST, C.ORANGE, C.AMBER), (C.TEAL2, C.TEAL3, C.TEAL4)),
    Person("gardener", (C.TEAL3, C.TEAL4, C.TEAL4), (C.WOOD5, C.WOOD7, C.PAPER)),
    Person("cook", (C.DIM, C.MIST, C.TEXT), (C.PANEL, C.SLATE1, C.SLATE2)),
    Person("butler", (C.WINE3, C.SKIN1, C.SKIN1), (C.WOOD1, C.WINE1, C.WINE2)),
)


def dressed(person: Person, figure: Pixels) -> Pixels:
    watchman = STAFF[0]
    pairs = zip(watchman.coat + watchman.scarf, person.coat + person.scarf, strict=True)
    return recolour(figure, dict(pairs))


def hat(person: Person) -> Pixels:
    if person.hat is None:
        return mario.part("cap_s")
    return load_grids("blast")[f"hat_{person.hat}"]


def put_hat(cell: Pixels, person: Person, brim_y: int) -> Pixels:
    height, width = hat(person).shape
    mario.put(cell, hat(person), (CELL[0] - width) // 2, max(brim_y - height, 1))
    return cell


def posed(person: Person, facing: Facing, pose: Pose) -> Pixels:
    cell = dressed(person, mario.frame(facing, pose))
    if person.hat is None:
        return cell
    cell[: BRIM_Y - 2 + pose.bob] = C.CLEAR
    if facing is EAST:
        # The peak of the watchman's cap.
        cell[: BRIM_Y + 1 + pose.bob, 30:] = C.CLEAR
    return put_hat(cell, person, BRIM_Y + pose.bob)


def from_the_front(
    person: Person, face: str, dy: int, hand: mario.Spot, spread: int | None
) -> Pixels:
    cell = dressed(person, mario.hatless(face, dy, hand, spread))
    return put_hat(cell, person, BRIM_Y + dy - (face != "head_s"))


def cheering(person: Person, dy: int, hand: mario.Spot, spread: int) -> Pixels:
    cell = dressed(person, mario.hatless("head_s", dy, hand, spread))
    return put_hat(cell, person, BRIM_Y - 2 + dy)


def rows(person: Person) -> list[list[Pixels]]:
    east, south, north = (
        [posed(person, facing, pose) for pose in (Pose(), *STRIDES)]
        for facing in (EAST, SOUTH, NORTH)
    )
    east += [
        from_the_front(person, "head_scream", -2, (4, 20), 3),
        put_hat(blank(CELL), person, 38),
    ]
    south += [
        from_the_front(person, "head_faint", 2, (7, 34), -1),
        from_the_front(person, "head_faint", 6, (5, 36), None),
    ]
    north += [cheering(person, 1, (5, 24), 0), cheering(person, 0, (4, 17), 2)]
    return [east, south, north]


def figures() -> Pixels:
    return sheet(CELL, 7, [row for person in STAFF for row in rows(person)])
