"""What no light falls on: the icons of the HUD, and blast's picture in the menu."""

import numpy as np

import mario
from blast import cellar, staff, things
from blast.things import part
from palette import C
from pixels import (
    Pixels,
    blank,
    centred,
    darken,
    inked,
    sheet,
    stamp,
    stamp_centred,
)

ICON = (20, 20)
FACE = (26, 28)
CARD = (128, 72)


def hollow(icon: Pixels) -> Pixels:
    return things.filled(icon > 0, C.SLATE1)


def icons() -> Pixels:
    gifts = [*map(part, things.GIFTS), hollow(part("life"))]
    others = [part("win"), hollow(part("win")), part("pointer"), part("pointer")[::-1]]
    rows = [[centred(inked(icon), ICON) for icon in row] for row in (gifts, others)]
    return sheet(ICON, 5, rows)


def faces() -> Pixels:
    figures = [staff.posed(person, mario.SOUTH, mario.Pose()) for person in staff.STAFF]
    return sheet(FACE, len(figures), [[figure[:28, 7:33] for figure in figures]])


def card() -> Pixels:
    """The watchman runs from a flame, past a keg."""
    picture = blank(CARD)
    for x in range(-16, CARD[0], cellar.TILE):
        for y in (-24, 16, 56):
            stamp(picture, cellar.floor(0), x, y)
    darken(picture, np.ones(picture.shape, dtype=np.bool_))
    for y in (-24, 56):
        for x, block in ((-16, cellar.pillar(0)), (64, cellar.pillar(1))):
            stamp(picture, block, x, y)
        stamp(picture, cellar.crate(y > 0), 104, y)
    layers = ((C.RUST, 15), (C.ORANGE, 12.5), (C.FLAME, 9), (C.FLAME_CORE, 5))
    spots = [(x, 35) for x in (-4, 12, 28, 44, 58)] + [(44, y) for y in (0, 17, 53, 70)]
    for colour, radius in layers:
        for nth, (x, y) in enumerate(spots):
            mask = things.tongue(things.FIRE, radius - 3 * (x == 58), nth)
            stamp_centred(picture, things.filled(mask, colour), x, y - 3)
    stamp_centred(picture, things.keg(staff.STAFF[1].coat, 0), 14, 56)
    stamp_centred(picture, things.spark(0), 18, 42)
    stamp_centred(picture, mario.frame(mario.EAST, mario.WALK[0]), 98, 32)
    return picture
