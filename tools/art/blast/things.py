"""Powder kegs, gifts and fire."""

import math

import numpy as np

from blast.staff import STAFF
from palette import C
from pixels import (
    Mask,
    Pixels,
    Size,
    blank,
    centred,
    centres,
    ellipse,
    inked,
    line,
    load_grids,
    outline,
    sheet,
    shift,
    shrink,
    stamp_centred,
    stroke,
)

CELL = (34, 34)
FIRE = (44, 48)
GIFTS = ("bomb", "speed", "range", "life")
IRON = (C.INK, C.PANEL, C.SLATE2)
TONGUE_RADII = (3, 5.5, 8.5, 12, 15.5, 18.5)


def part(name: str) -> Pixels:
    return load_grids("blast")[name]


def keg(staves: tuple[C, C, C], swell: int, hoops: tuple[C, C, C] = IRON) -> Pixels:
    """Painted in the colours of whoever put it down."""
    x, y = centres(CELL)
    top = 9 + swell
    along = (y - top) / (31 - top)
    half_width = 9 + (3.5 + 2 * swell) * np.sin(np.clip(along, 0, 1) * math.pi)
    across = (x - 17) / half_width
    sag = 2.5 * np.sqrt(np.clip(1 - across**2, 0, 1))
    body = (abs(across) <= 1) & (y >= top) & (y - sag <= 30)
    image = blank(CELL)

    def paint(where: Mask, shades: tuple[C, C, C]) -> None:
        image[where] = shades[1]
        image[where & (across > 0.45)] = shades[0]
        image[where & (abs(across + 0.45) < 0.18)] = shades[2]

    paint(body, staves)
    for seam in (-0.15, 0.3, 0.7):
        image[body & (abs(across - seam) * half_width < 0.5)] = staves[0]
    for height in (top + 4.5, 25.5):
        paint(body & (abs(y - sag - height) < 1.6), hoops)
    image[ellipse(CELL, 17, top, 9.5, 3.8)] = staves[2]
    image[ellipse(CELL, 17, top, 7.5, 2.4)] = hoops[1]
    image[line(CELL, [(16, top), (17, top - 4), (20, top - 6)], 2)] = C.PAPER
    return outline(image)


def gift(name: str) -> Pixels:
    """Under glass, with a rim that shines in the dark."""
    image, disc = blank(CELL), ellipse(CELL, 17, 17, 15, 15)
    image[disc] = C.SPIRIT
    image[disc & ~shift(disc, -1, -2)] = C.TEAL4
    image[shrink(disc, 2)] = C.TEAL1
    stamp_centred(image, inked(part(name)), 17, 17)
    return outline(image)


def spark(frame: int) -> Pixels:
    image = blank(CELL)
    for ray in range(5):
        angle = (ray + frame / 3) * math.tau / 5
        length = 3 + (ray * 2 + frame) % 3
        tip = (17 + length * math.cos(angle), 17 + length * math.sin(angle))
        image[line(CELL, [(17, 17), tip])] = C.FLAME
    image[ellipse(CELL, 17.5, 17.5, 2, 2)] = C.FLAME_CORE
    return image


def filled(mask: Mask, colour: C) -> Pixels:
    return (mask * colour).astype(np.uint8)


def cobweb() -> Pixels:
    ends = [(28, 6), (25, 15), (16, 24), (6, 27)]
    mask = np.any([line(CELL, [(5, 5), end]) for end in ends], axis=0)
    for share in (0.4, 0.75):
        mask |= line(
            CELL, [(5 + (x - 5) * share, 5 + (y - 5) * share) for x, y in ends]
        )
    return filled(mask, C.SLATE2)


def things() -> Pixels:
    kegs = [keg(person.coat, swell) for swell in (0, 1) for person in STAFF]
    gifts = [gift(name) for name in GIFTS]
    gifts += [centred(inked(part(name)), CELL) for name in GIFTS]
    ring = ellipse(CELL, 17, 17, 17, 8) & ~ellipse(CELL, 17, 17, 14.5, 6)
    others = [
        *(spark(frame) for frame in range(3)),
        filled(ring, C.WHITE),
        filled(ellipse(CELL, 17, 17, 15, 6), C.INK),
        cobweb(),
        centred(part("eyes"), CELL),
        keg((C.DANGER, C.DANGER, C.FLAME), 1),
    ]
    return sheet(CELL, 8, [kegs, gifts, others])


def tongue(size: Size, radius: float, frame: int) -> Mask:
    """A ball of fire that licks upward. Tongues of one colour run together when they overlap."""
    cx, cy = size[0] / 2, size[1] / 2 + 6
    mask = ellipse(size, cx, cy, radius, radius * 0.9)
    for lick in (-1, 0, 1):
        phase = (frame + lick) * math.tau / 3
        height = radius * (1.25 + 0.3 * math.cos(phase) - 0.12 * abs(lick))
        x, sway = cx + lick * radius * 0.55, math.sin(phase) * radius * 0.2
        knots = [
            (x, cy - radius * 0.2, radius * 0.45),
            (x + sway, cy - height * 0.65, radius * 0.28),
            (x - sway * 0.5, cy - height, 0.6),
        ]
        mask |= stroke(size, knots)
    return mask


def fire() -> Pixels:
    return sheet(
        FIRE,
        3,
        [
            [filled(tongue(FIRE, radius, frame), C.WHITE) for frame in range(3)]
            for radius in TONGUE_RADII
        ],
    )
