"""The graveyard's furniture, a tile each."""

import numpy as np

from palette import C
from pixels import (
    Mask,
    Pixels,
    blank,
    ellipse,
    grow,
    line,
    outline,
    polygon,
    shrink,
    stamp,
    stroke,
)

from .shapes import (
    BARK,
    DARK_STONE,
    LEAF,
    MARBLE,
    RIND,
    STONE,
    Ramp,
    box,
    mossy,
    solid,
    standing,
)

TILE = (40, 40)


def monument(shape: Mask, carving: Mask, seed: int, ramp: Ramp = STONE) -> Pixels:
    image = blank(TILE)
    solid(image, shape, ramp, 3)
    image[shape & carving] = C.SLATE1
    solid(image, box(TILE, 7, 32, 26, 4), DARK_STONE)
    mossy(image, seed, 24)
    return standing(image, 36, 17)


def epitaph(top: int) -> Mask:
    words = [(14, 0, 11), (13, 3, 5), (20, 3, 6), (15, 6, 9)]
    return np.asarray(
        np.any([box(TILE, x, top + y, w, 1) for x, y, w in words], axis=0)
    )


def headstones() -> list[Pixels]:
    slab = box(TILE, 10, 16, 20, 17)
    cross = box(TILE, 17, 3, 7, 30) | box(TILE, 9, 10, 23, 6)
    halo = ellipse(TILE, 20.5, 13, 9.5, 9.5) & ~ellipse(TILE, 20.5, 13, 6, 6)
    small_cross = box(TILE, 19, 9, 2, 9) | box(TILE, 16, 11, 8, 2)
    broken = polygon(
        TILE, [(10, 32), (10, 12), (16, 10), (19, 17), (24, 16), (29, 22), (29, 32)]
    )
    leaning = polygon(TILE, [(10, 32), (13, 12), (23, 5), (32, 15), (28, 32)])
    needle = polygon(TILE, [(13, 32), (16, 7), (19.5, 1), (23, 7), (26, 32)])
    urn = (
        ellipse(TILE, 20, 13, 8, 7) | box(TILE, 14, 4, 12, 3) | box(TILE, 18, 18, 4, 5)
    )
    return [
        monument(slab | ellipse(TILE, 20, 16, 10, 10), small_cross | epitaph(21), 1),
        monument(cross, box(TILE, 20, 12, 1, 2), 2, MARBLE),
        monument(cross | halo, ellipse(TILE, 20.5, 13, 1.6, 1.6), 3),
        monument(broken, line(TILE, [(19, 17), (17, 23), (20, 27), (18, 31)]), 4),
        monument(leaning, epitaph(17), 5, MARBLE),
        monument(needle, box(TILE, 19, 14, 1, 10), 6, MARBLE),
        monument(urn | box(TILE, 12, 23, 16, 10), box(TILE, 13, 11, 14, 1), 7),
    ]


def pumpkin(x: float, y: float, radius: float) -> Pixels:
    image = blank(TILE)
    for side in (-0.5, 0.5, 0):
        lobe = ellipse(
            TILE, x + side * radius, y, radius * 0.52, radius * (0.92 - abs(side) * 0.2)
        )
        solid(image, lobe, RIND)
    top = y - radius * 0.8
    solid(image, stroke(TILE, [(x, top + 1, 2), (x + 2, top - 3, 1.2)]), LEAF, 1)
    return outline(image)


def bumper(is_hit: bool) -> Pixels:
    image = pumpkin(20, 21, 18.5 if is_hit else 16.5)
    grin = [
        (10, 24),
        (15, 26),
        (17, 24),
        (20, 27),
        (23, 24),
        (25, 26),
        (29, 24),
        (25, 31),
        (14, 31),
    ]
    face = ellipse(TILE, 20, 28, 5, 5) if is_hit else polygon(TILE, grin)
    for x in (13, 26):
        face |= polygon(TILE, [(x - 3, 20), (x, 14), (x + 3, 20)])
    image[grow(face)] = C.WINE1
    image[face] = C.FLAME_CORE if is_hit else C.FLAME
    image[shrink(face)] = C.FLAME_CORE
    return image


def little_pumpkins() -> Pixels:
    image = vines()
    stamp(image, pumpkin(14, 20, 8), 0, 0)
    stamp(image, pumpkin(27, 28, 6), 0, 0)
    return image


def vines() -> Pixels:
    image = blank(TILE)
    image[stroke(TILE, [(2, 30, 0.8), (12, 22, 1), (24, 28, 1), (37, 16, 0.8)])] = (
        C.TEAL3
    )
    for x, y in ((7, 22), (18, 30), (27, 19), (34, 25)):
        solid(image, ellipse(TILE, x, y, 4, 3), LEAF, 1)
    return image


def tee() -> Pixels:
    image = blank(TILE)
    solid(image, ellipse(TILE, 20, 20, 17, 15), (C.PANEL, C.SLATE1, C.SLATE3))
    ring = ellipse(TILE, 20, 20, 12, 10)
    image[ring & ~shrink(ring)] = C.SLATE2
    image[ellipse(TILE, 20, 20, 3, 2.5)] = C.SLATE2
    return outline(image, C.TEAL1)


def open_grave() -> Pixels:
    image = blank(TILE)
    kerb = [(12, 1), (27, 1), (37, 13), (30, 38), (9, 38), (2, 13)]
    solid(image, polygon(TILE, kerb), MARBLE)
    pit = shrink(polygon(TILE, kerb), 4) & box(TILE, 0, 5, 40, 30)
    image[pit] = C.WOOD2
    image[pit & np.roll(pit, 5, axis=0)] = C.INK
    return outline(image)


def candles() -> Pixels:
    image = blank(TILE)
    sticks = ((13, 21), (20, 15), (26, 24))
    for x, top in sticks:
        wax = box(TILE, x - 2, top, 4, 32 - top) | ellipse(TILE, x, 31, 4, 2)
        solid(image, wax, (C.WOOD7, C.PAPER, C.TEXT), 1)
    image = outline(image)
    for x, top in sticks:
        image[ellipse(TILE, x, top - 4, 2, 3.6)] = C.FLAME
        image[ellipse(TILE, x, top - 3, 1, 2)] = C.FLAME_CORE
    return image


def lantern() -> Pixels:
    image = blank(TILE)
    solid(image, box(TILE, 13, 23, 14, 13) | box(TILE, 11, 21, 18, 3), STONE)
    cage = box(TILE, 15, 9, 10, 12) | polygon(TILE, [(12, 9), (19.5, 2), (27, 9)])
    solid(image, cage, DARK_STONE, 1)
    image[box(TILE, 16, 11, 8, 8)] = C.FLAME
    image[ellipse(TILE, 20, 16, 2, 3.2)] = C.FLAME_CORE
    return standing(image, 36, 11)


def bush() -> Pixels:
    image = blank(TILE)
    for x, y, radius in ((20, 16, 10), (11, 24, 9), (29, 24, 9), (20, 27, 9)):
        solid(image, ellipse(TILE, x, y, radius, radius * 0.85), LEAF, 3)
    for x, y in ((12, 21), (22, 13), (28, 23), (19, 26)):
        image[y : y + 2, x : x + 2] = C.SKIN1
    return standing(image, 34, 18)


def stump() -> Pixels:
    image = blank(TILE)
    solid(
        image,
        polygon(TILE, [(5, 34), (11, 28), (12, 16), (28, 16), (29, 28), (35, 34)]),
        BARK,
        4,
    )
    image[ellipse(TILE, 20, 16, 9, 4.5)] = C.WOOD7
    image[ellipse(TILE, 20, 16, 5, 2.5) & ~ellipse(TILE, 20, 16, 3.5, 1.5)] = C.WOOD5
    return standing(image, 34, 17)


def railings(has_pier: bool) -> Pixels:
    image = blank(TILE)
    iron = box(TILE, 0, 14, 40, 2) | box(TILE, 0, 28, 40, 2)
    for x in range(3, 40, 8):
        iron |= box(TILE, x, 8, 2, 25) | polygon(
            TILE, [(x - 1, 9), (x + 0.4, 4), (x + 2, 9)]
        )
    solid(image, iron, DARK_STONE, 1)
    solid(image, box(TILE, 0, 33, 40, 5), DARK_STONE, 0)
    if has_pier:
        pier = box(TILE, 13, 12, 14, 26) | box(TILE, 11, 9, 18, 4)
        solid(image, pier | ellipse(TILE, 20, 5, 4, 4), STONE, 3)
    return outline(image)


def blades(seed: int, count: int, height: int, tip: C | None) -> Pixels:
    """Long grass, or with tips, reeds and flowers."""
    random, image = np.random.RandomState(seed), blank(TILE)
    for nth in range(count):
        x, foot = 9 + random.randint(22), 28 + random.randint(8)
        top = (x + random.randint(-4, 5), foot - height + random.randint(height // 2))
        image[line(TILE, [(x, foot), (x, foot - height // 3), top])] = LEAF[1 + nth % 2]
        if tip is not None and nth % 2:
            image[ellipse(TILE, top[0] + 0.5, top[1], 1.6, max(1.6, height / 7))] = tip
    return image


def lily_pads() -> Pixels:
    image = blank(TILE)
    for x, y, radius in ((13, 14, 8), (27, 25, 9), (11, 30, 5)):
        notch = polygon(TILE, [(x, y), (x + 10, y - 5), (x + 10, y)])
        pad = ellipse(TILE, x, y, radius, radius * 0.65) & ~notch
        solid(image, pad, (C.TEAL2, C.TEAL3, C.TEAL4), 1)
    petals = [(20, 20), (23, 21), (25, 17), (27, 21), (30, 20), (27, 25), (23, 25)]
    solid(image, polygon(TILE, petals), (C.SKIN1, C.SKIN2, C.WHITE), 1)
    return image


def toadstools() -> Pixels:
    image = blank(TILE)
    for x, y, radius in ((15, 22, 5), (25, 27, 4), (10, 30, 3)):
        image[box(TILE, x - 1, y, 2, radius + 1)] = C.MIST
        image[ellipse(TILE, x, y, radius, radius) & box(TILE, 0, 0, 40, y)] = C.TEAL4
        image[y - 2, x - 2 : x + 2 : 3] = C.SPIRIT
    return outline(image)


def bones() -> Pixels:
    image, ivory = blank(TILE), (C.WOOD7, C.PAPER, C.PAPER)
    bone = stroke(TILE, [(20, 31, 2.4), (23, 30, 1), (30, 27, 1), (33, 26, 2.4)])
    solid(image, bone | ellipse(TILE, 13, 20, 6, 5) | box(TILE, 10, 23, 7, 5), ivory, 1)
    image[box(TILE, 10, 20, 2, 3) | box(TILE, 14, 20, 3, 3)] = C.INK
    image[26:28, 11:16:2] = C.INK
    return outline(image)


def spade_in_heap() -> Pixels:
    image = blank(TILE)
    handle = line(TILE, [(21, 24), (27, 5)], 2) | line(TILE, [(23, 3), (31, 5)], 2)
    image[handle] = C.WOOD7
    solid(image, polygon(TILE, [(18, 17), (27, 19), (24, 28), (16, 26)]), MARBLE, 1)
    heap = ellipse(TILE, 20, 35, 17, 11) & box(TILE, 0, 0, 40, 36)
    solid(image, heap, (C.WOOD2, C.WOOD4, C.WOOD5), 5)
    image[28:34:3, 10:30:7] = C.WOOD6
    return standing(image, 36, 19)


def mound() -> Pixels:
    """The plot before a headstone."""
    image = blank(TILE)
    earth = box(TILE, 10, 1, 20, 22) | ellipse(TILE, 20, 23, 10, 7)
    solid(image, earth, (C.WOOD1, C.WOOD3, C.WOOD4), 3)
    image[5:26:5, 14:26:5] = C.WOOD5
    stamp(image, blades(4, 4, 8, C.MIST)[14:], 0, -6)
    return outline(image, C.PANEL)


def ledger() -> Pixels:
    """A slab that lies flat."""
    image = blank(TILE)
    solid(image, box(TILE, 9, 2, 22, 34), STONE)
    image[box(TILE, 19, 7, 2, 14) | box(TILE, 15, 11, 10, 2) | epitaph(25)] = C.SLATE1
    return outline(image)


def stepping_stones(seed: int) -> Pixels:
    random, image = np.random.RandomState(seed), blank(TILE)
    for x, y in ((10, 10), (29, 12), (12, 29), (30, 30)):
        dx, dy, grown = random.rand(3) * 3
        solid(
            image,
            ellipse(TILE, x + dx - 1.5, y + dy - 1.5, 5.5 + grown, 4 + grown),
            DARK_STONE,
            1,
        )
    return outline(image, C.PANEL)


def crow() -> Pixels:
    image = blank(TILE)
    solid(image, box(TILE, 18, 20, 5, 16), BARK, 1)
    bird = ellipse(TILE, 20, 14, 6, 5) | ellipse(TILE, 15, 8, 3.5, 3.5)
    solid(
        image,
        bird | polygon(TILE, [(23, 12), (32, 19), (22, 18)]),
        (C.PANEL, C.SLATE1, C.SLATE3),
    )
    image[polygon(TILE, [(12, 7), (8, 9), (12, 9)])] = C.AMBER
    image[7, 14] = C.FLAME
    return standing(image, 36, 7)


def snowdrift() -> Pixels:
    image = blank(TILE)
    drift = ellipse(TILE, 16, 24, 13, 6) | ellipse(TILE, 26, 28, 12, 5)
    solid(image, drift, (C.DIM, C.MIST, C.WHITE), 3)
    return image


def snowed_on(image: Pixels) -> Pixels:
    result, shape = (
        image.copy(),
        (image != C.CLEAR) & (image != C.INK) & (image != C.PANEL),
    )
    result[shape & ~np.roll(shape, 3, axis=0)] = C.WHITE
    return result
