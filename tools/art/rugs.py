"""Worn rugs, woven from the motifs in grids/room.txt."""

from collections.abc import Sequence

import numpy as np

from palette import C
from pixels import (
    Field,
    Pixels,
    Size,
    blank,
    centres,
    darken,
    load_grids,
    noise,
    shift,
    size_of,
    stamp,
    stamp_centred,
)


def from_centre(size: Size) -> tuple[Field, Field]:
    x, y = centres(size)
    return abs(x - size[0] / 2), abs(y - size[1] / 2)


def rings(image: Pixels, depth: Field, bands: Sequence[tuple[float, C]]) -> None:
    """Paints each colour from its depth inwards."""
    for start, colour in bands:
        image[depth >= start] = colour


def wear(rug: Pixels, seed: int, threshold: float) -> None:
    """Bares the weft in patches."""
    size = size_of(rug)
    patches = noise(size, (46, 34), seed) * 0.75 + noise(size, (9, 7), seed + 1) * 0.25
    threads = noise(size, (4, 1), seed + 2) * 0.22
    worn = (rug > 0) & (patches - threads > threshold)
    rows = np.indices(rug.shape)[0]
    rug[worn & (rows % 2 == 0)] = C.WOOD3
    rug[worn & (rows % 2 == 1) & (patches - threads > threshold + 0.07)] = C.WOOD2


def fringed(rug: Pixels, seed: int) -> Pixels:
    random = np.random.RandomState(seed)
    image = np.pad(rug, ((0, 0), (6, 6)))
    for side in (image, image[:, ::-1]):
        for y in range(1, len(image), 2):
            length = random.choice((0, 3, 4, 5, 5, 5, 6))
            side[y, 6 - length : 6] = C.WOOD6
            side[y, 6 - min(length, 2) : 6] = C.WOOD7
    return image


def medallion(rug: Pixels) -> None:
    size = size_of(rug)
    x, y = from_centre(size)
    radius, angle = np.hypot(x, y * 1.35), np.arctan2(y * 1.35, x)
    lobes = 96 + 9 * abs(np.cos(angle * 8)) - radius
    bands = [(0, C.WINE1), (2, C.WOOD6), (4, C.TEAL1), (6, C.TEAL2)]
    rings(rug, lobes, bands)
    rings(rug, 70 - radius, [(0, C.WOOD5), (1.5, C.WINE1), (4, C.WINE2)])
    petals = 62 - 24 * abs(np.sin(angle * 4)) ** 0.8 - radius
    rings(rug, petals, [(0, C.WINE1), (2, C.WINE3), (9, C.WOOD5)])
    rings(rug, 27 - radius, [(0, C.WINE1), (2, C.WINE2)])
    star = 20 - 12 * abs(np.sin(angle * 2)) ** 0.6 - radius
    rings(rug, star, [(0, C.WINE3)])
    for index in range(16):
        turn = index * np.pi / 8
        spot = size[0] / 2 + 86 * np.cos(turn), size[1] / 2 + 86 / 1.35 * np.sin(turn)
        stamp_centred(rug, load_grids("room")["bud"], *spot)


def great_rug() -> Pixels:
    size = width, height = 476, 308
    parts = load_grids("room")
    x, y = from_centre(size)
    depth = np.minimum(width / 2 - x, height / 2 - y)
    rug = blank(size, C.WINE2)
    rug[((x + y) % 28 == 0) | ((x - y) % 28 == 0)] = C.WINE1
    rug[(abs(x % 28 - 14) + np.minimum(y % 28, -y % 28) < 4)] = C.WINE3
    rug[(abs(y % 28 - 14) + np.minimum(x % 28, -x % 28) < 2)] = C.WOOD6
    fan_x, fan_y = width / 2 - 34 - x, height / 2 - 34 - y
    fan = 46 + 6 * abs(np.sin(np.arctan2(fan_y, fan_x) * 8)) - np.hypot(fan_x, fan_y)
    rings(rug, fan, [(0, C.WOOD6), (2, C.TEAL1), (4, C.TEAL2), (16, C.TEAL3)])
    rings(rug, fan, [(18, C.WINE1), (30, C.WOOD6), (32, C.WINE3)])
    medallion(rug)

    border = blank(size, C.WINE1)
    rings(border, depth, [(2, C.WINE3), (5, C.WOOD6), (6, C.TEAL1), (8, C.TEAL2)])
    rings(border, depth, [(26, C.TEAL1), (28, C.WOOD6), (29, C.WINE1), (33, C.WOOD6)])
    border[(abs(depth - 31) < 1) & ((x + y) % 6 < 2)] = C.WINE3
    for half in (border, border[::-1], border.T, border.T[::-1]):
        length = half.shape[1]
        count = (length - 34) // 30
        for index in range(count):
            at = 17 + (length - 34) * index / count
            stamp_centred(half, parts["bud"], at, 17)
            stamp_centred(half, parts["bat"], at + (length - 34) / count / 2, 17)
    stamp_centred(border, parts["bud"], width - 17, height - 17)
    rug[depth < 34] = border[depth < 34]
    wear(rug, 21, 0.66)
    return fringed(rug, 22)


def runner(length: int) -> Pixels:
    size = (76, length)
    x, _ = from_centre(size)
    y = centres(size)[1]
    rug = blank(size, C.WINE1)
    rings(rug, 38 - x, [(2, C.WOOD6), (3, C.TEAL2), (9, C.WOOD6), (10, C.WINE1)])
    rings(rug, 38 - x, [(12, C.WINE2)])
    rug[abs(x - 32) + abs(y % 8 - 4) < 2.5] = C.TEAL3
    lozenge = 20 - x - abs(y % 44 - 22)
    rings(rug, lozenge, [(0, C.WINE1), (2, C.WINE3), (4, C.WINE2), (13, C.WOOD6)])
    rings(rug, lozenge, [(15, C.TEAL2)])
    wear(rug, 25, 0.6)
    return fringed(rug.T, 26).T


def braided_rug() -> Pixels:
    size = (156, 108)
    x, y = from_centre(size)
    straight = np.maximum(x - 24, 0)
    depth = 54 - np.hypot(straight, y)
    rug = blank(size)
    coils = (C.TEAL2, C.TEAL3, C.TEAL2, C.WOOD6, C.WINE2, C.TEAL2, C.TEAL3, C.TEAL2)
    rings(rug, depth, [(i * 5, coils[i % 8]) for i in range(11)])
    along = np.arctan2(straight, y) * (54 - depth // 5 * 5) + np.minimum(x, 24)
    darken(rug, (depth % 5 < 1) | ((along + depth) % 6 < 1.2))
    wear(rug, 31, 0.68)
    return rug


def kilim() -> Pixels:
    size = (132, 88)
    x, y = from_centre(size)
    rug = blank(size, C.TEAL2)
    stepped = 26 - abs((x + 22) % 44 - 22) // 3 * 3 - y // 3 * 3
    rings(rug, stepped, [(0, C.TEAL1), (3, C.WOOD6), (6, C.WINE2), (15, C.TEAL3)])
    rings(rug, stepped, [(21, C.WINE1)])
    depth = np.minimum(66 - x, 44 - y)
    rug[depth < 12] = C.WOOD6
    rug[depth < 11] = C.WINE1
    rug[(depth < 9) & (depth > 2 + abs((x + y) % 10 - 5))] = C.WINE3
    wear(rug, 35, 0.62)
    return fringed(rug, 36)


def lay(room: Pixels, rug: Pixels, x: int, y: int) -> None:
    """Centres a rug on (x, y), with a hairline of shadow to give it thickness."""
    layer = blank(size_of(room))
    stamp_centred(layer, rug, x, y)
    darken(room, shift(layer > 0, 0, 1))
    stamp(room, layer, 0, 0)


def lay_all(room: Pixels) -> None:
    lay(room, runner(132), 640, 124)
    lay(room, great_rug(), 640, 380)
    lay(room, braided_rug(), 152, 560)
    lay(room, kilim(), 1126, 300)
