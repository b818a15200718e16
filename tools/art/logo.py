"""The title: a B of melting candle wax, and two wailing ghosts for the o's."""

import numpy as np

from effects import twinkle
from palette import C
from pixels import (
    Mask,
    Pixels,
    blank,
    dither,
    ellipse,
    grow,
    outline,
    polygon,
    shift,
    shrink,
    stamp,
    stamp_centred,
    stroke,
)

SIZE = (340, 170)
Knots = list[tuple[float, float, float]]


def brush(*strokes: Knots) -> Mask:
    return np.asarray(np.any([stroke(SIZE, knots) for knots in strokes], axis=0))


def oval(x: float, y: float, rx: float, ry: float) -> Mask:
    return ellipse(SIZE, x, y, rx, ry)


def swept(mask: Mask, dx: int, dy: int) -> Mask:
    """The pixels from which the whole way to (dx, dy) stays inside the mask."""
    steps = max(abs(dx), abs(dy))
    moves = [(round(-dx * i / steps), round(-dy * i / steps)) for i in range(steps + 1)]
    return np.asarray(np.all([shift(mask, *move) for move in moves], axis=0))


def modelled(mask: Mask, ramp: tuple[C, C, C, C], depth: int) -> Pixels:
    """Rounds a flat shape; `ramp` runs from its deepest shadow to its highlight."""
    deep, shadow, base, light = ramp
    image = blank(SIZE)
    image[mask] = deep
    image[swept(mask, 1, 3)] = shadow
    image[swept(mask, depth // 2, depth) & dither(SIZE, 0.5)] = base
    image[swept(mask, depth // 2 + 1, depth + 2)] = base
    image[shrink(mask, 2) & ~swept(mask, -3, -4) & (image == base)] = light
    return image


def letter_b() -> Pixels:
    body = brush(
        [(36, 50, 13), (39, 90, 12), (36, 130, 14)],
        [(16, 52, 4), (24, 44, 7), (52, 42, 9), (80, 47, 11), (88, 63, 11),
         (76, 80, 8), (48, 86, 7)],
        [(50, 86, 7), (80, 88, 9), (99, 108, 13), (88, 130, 12), (56, 136, 9),
         (26, 136, 8), (14, 130, 4)],
    )  # fmt: skip
    body |= brush(
        [(33, 140, 6), (33, 149, 3), (33, 156, 4)],
        [(58, 141, 5), (58, 146, 2.6), (58, 149, 3)],
        [(84, 138, 6), (84, 149, 2.6), (84, 158, 3.8)],
        [(63, 48, 5), (63, 55, 2.2), (63, 60, 3)],
        [(69, 90, 5), (69, 99, 2.4), (69, 105, 3.2)],
    )
    image = modelled(body, (C.RUST, C.ORANGE, C.AMBER, C.ACCENT), 6)
    wax = brush(
        [(10, 46, 9), (30, 38, 12), (60, 36, 11), (88, 42, 12), (102, 54, 8)],
        [(30, 48, 6), (30, 62, 3), (31, 76, 4)],
        [(43, 46, 6), (43, 55, 3), (43, 61, 3.6)],
        [(63, 44, 6), (63, 55, 2.4), (63, 60, 3)],
        [(88, 50, 6), (89, 60, 3), (89, 68, 3.6)],
    )
    image[body & shift(wax, 1, 2)] = C.ORANGE
    image[body & wax] = C.ACCENT
    image[body & wax & swept(wax, 2, 2)] = C.FLAME_CORE
    image[brush([(46, 34, 1.4), (47, 27, 1.2)])] = C.WOOD2
    image[brush([(47, 22, 6.5), (46, 14, 4.2), (50, 6, 0.8)])] = C.FLAME
    image[brush([(47, 24, 3.6), (46, 16, 1.2)])] = C.FLAME_CORE
    return image


def ghost(x: int, y: int, sly: bool) -> Pixels:
    """A round wailing ghost, whose mouth is the hole of an o."""
    body = oval(x, y, 47, 47)
    body |= brush(
        [(x - 2, y - 30, 17), (x + 3, y - 47, 9), (x + 14, y - 56, 5),
         (x + 24, y - 53, 3), (x + 24, y - 47, 1.5)],
        [(x - 30, y + 20, 13), (x - 35, y + 33, 7), (x - 45, y + 39, 1.5)],
        [(x - 10, y + 32, 12), (x - 13, y + 45, 6.5), (x - 22, y + 52, 1.5)],
        [(x + 13, y + 32, 12), (x + 11, y + 45, 6.5), (x + 3, y + 53, 1.5)],
        [(x + 31, y + 20, 12), (x + 31, y + 35, 6.5), (x + 26, y + 47, 1.5)],
    )  # fmt: skip
    image = modelled(body, (C.DIM, C.MIST, C.TEXT, C.WHITE), 9)
    mouth = oval(x, y + 6, 19, 22)
    image[shift(grow(mouth), 0, -2)] = C.MIST
    image[mouth] = C.INK
    image[shrink(mouth, 2) & shift(mouth, 0, 9)] = C.PANEL
    for side in (-1, 1):
        u, v = x + side * 21, y - 23
        eye = oval(u, v, 8, 9.5)
        if sly:
            brow = [(u + side * 11, v - 9), (u - side * 11, v - 1)]
            eye &= ~polygon(
                SIZE, [*brow, (u - side * 11, v - 14), (u + side * 11, v - 14)]
            )
        image[shift(eye, 0, 2)] = C.MIST
        image[eye] = C.INK
        image[shrink(eye, 2)] = C.SPIRIT
        image[shrink(eye) & oval(u - 2, v + 1, 3, 4.5)] = C.INK
        image[oval(x + side * 32, y - 6, 5.5, 3)] = C.SKIN2
    return image


def build() -> Pixels:
    image = blank(SIZE)
    for letter in (ghost(272, 94, False), ghost(170, 102, True), letter_b()):
        stamp(image, outline(letter, C.INK, 3), 0, 0)
    solid = image > 0
    image[shift(solid, 1, 3) & ~solid] = C.INK
    image = outline(image, C.SLATE2)
    for x, y, reach in ((128, 40, 7), (226, 30, 5), (329, 44, 4), (228, 156, 4)):
        stamp_centred(image, twinkle(reach), x, y)
    return image
