"""The cellar's floor, stone, crates and stores."""

import numpy as np

from palette import C
from pixels import (
    Pixels,
    blank,
    darken,
    ellipse,
    lighten,
    line,
    noise,
    outline,
    polygon,
    rect,
    sheet,
    shift,
    stamp,
)

TILE = 40
CELL = (TILE, TILE)


def slab(image: Pixels, box: tuple[int, int, int, int], shades: tuple[C, C, C]) -> None:
    """A block that is lit from the top left. `shades` are dark, plain and light."""
    x, y, width, height = box
    dark, plain, light = shades
    rect(image, x, y, width, height, dark)
    rect(image, x, y, width - 1, height - 1, light)
    rect(image, x + 1, y + 1, width - 2, height - 2, plain)


def speckle(image: Pixels, colour: C, seed: int) -> None:
    plain = image == colour
    grain = noise(CELL, (3, 2), seed) * noise(CELL, (12, 12), seed + 50)
    darken(image, plain & (grain > 0.56))
    lighten(image, plain & (noise(CELL, (2, 2), seed + 99) > 0.94))


def floor(variant: int) -> Pixels:
    """One flagstone to a cell, so that cells can be counted at a glance."""
    image = blank(CELL, C.WOOD2)
    rect(image, 1, 1, 38, 38, C.WOOD4)
    rect(image, 1, 2, 38, 37, C.WOOD3)
    for x, y in ((1, 1), (38, 1), (1, 38), (38, 38)):
        image[y, x] = C.WOOD2
    speckle(image, C.WOOD3, variant)
    cracks = {
        2: [(27, 1), (25, 7), (28, 11), (26, 15)],
        7: [(1, 26), (7, 28), (10, 33), (15, 34)],
    }
    if variant in cracks:
        image[line(CELL, cracks[variant])] = C.WOOD2
    return image


def pillar(variant: int) -> Pixels:
    image = blank(CELL, C.INK)
    slab(image, (1, 1, 38, 27), (C.SLATE3, C.DIM, C.MIST))
    slab(image, (5, 4, 30, 20), (C.MIST, C.SLATE3, C.SLATE2))
    speckle(image, C.SLATE3, 20 + variant)
    boss = polygon(CELL, [(20, 9), (26, 13), (20, 18), (13, 13)])
    image[boss] = C.SLATE2
    image[boss & shift(boss, 0, -1) & shift(boss, -1, -1)] = C.DIM
    rect(image, 1, 28, 38, 11, C.PANEL)
    for x, width in ((1, 12), (14, 13), (28, 11)):
        slab(image, (x, 29, width, 5), (C.SLATE1, C.SLATE2, C.SLATE3))
    for x, width in ((1, 18), (20, 19)):
        rect(image, x, 35, width, 4, C.SLATE1)
    if variant:
        image[line(CELL, [(31, 1), (29, 5), (32, 9)])] = C.SLATE1
        moss = noise(CELL, (4, 5), 3) * np.linspace(-0.6, 1.2, TILE)[:, None] > 0.5
        image[moss & (image == C.SLATE1)] = C.TEAL2
    return image


def masonry(shades: tuple[C, C, C], mortar: C, course: int, seed: int) -> Pixels:
    image = blank((TILE * 2, TILE), mortar)
    for row in range(TILE // course):
        for x in range(10 * (row % 2), 2 * TILE, 20):
            slab(image, (x, row * course, 19, course - 1), shades)
    image = image[:, 20 : 20 + TILE].copy()
    speckle(image, shades[1], seed)
    return image


def wall_top() -> Pixels:
    image = blank(CELL, C.INK)
    for box in ((0, 0, 23, 19), (24, 0, 15, 19), (0, 20, 15, 19), (16, 20, 23, 19)):
        slab(image, box, (C.SLATE1, C.SLATE2, C.SLATE3))
    speckle(image, C.SLATE2, 31)
    return image


def wall_face() -> Pixels:
    image = wall_top()
    image[20:] = masonry((C.PANEL, C.SLATE1, C.SLATE2), C.INK, 5, 32)[20:]
    return image


def crate_frame() -> Pixels:
    image = blank(CELL)
    rect(image, 2, 2, 36, 37, C.INK)
    slab(image, (3, 3, 34, 25), (C.WOOD6, C.WOOD7, C.PAPER))
    rect(image, 3, 28, 34, 10, C.WOOD2)
    for y in (29, 33):
        rect(image, 7, y, 26, 3 + (y > 30), C.WOOD5)
    for x in (3, 33):
        rect(image, x, 28, 4, 10, C.WOOD6)
        image[[5, 25, 30, 35], x + 2] = C.WOOD2
    return image


def crate(variant: int) -> Pixels:
    image = crate_frame()
    rect(image, 7, 7, 26, 17, C.WOOD3)
    for x in range(8, 33, 5):
        rect(image, x, 8, 4, 16, C.WOOD6)
    lid = blank(CELL)
    braces = ([(8, 22), (31, 8)], [(8, 8), (31, 22)])
    for brace in braces[: variant + 1]:
        plank = line(CELL, brace, 4)
        lid[shift(plank, 0, 1) & (lid != C.WOOD7)] = C.WOOD3
        lid[plank] = C.WOOD7
        lid[plank & ~shift(plank, 0, 1)] = C.PAPER
    stamp(image, lid[7:24, 7:33], 7, 7)
    return image


def open_crate() -> Pixels:
    """As the flashlight shows it, with the boards seen through."""
    image = crate_frame()
    rect(image, 6, 6, 28, 27, C.INK)
    rect(image, 7, 8, 26, 24, C.TEAL1)
    for x in range(11, 33, 6):
        rect(image, x, 8, 1, 24, C.PANEL)
    return image


def wreck() -> Pixels:
    image = blank(CELL)
    planks = (
        [(6, 34), (9, 12)],
        [(33, 35), (30, 15)],
        [(5, 22), (26, 33)],
        [(15, 34), (23, 10)],
        [(13, 27), (35, 23)],
        [(5, 35), (34, 35)],
    )
    for ends in planks:
        plank, mask = blank(CELL), line(CELL, ends, 4)
        plank[mask] = C.WOOD2
        plank[mask & ~shift(mask, 1, 1)] = C.RUST
        plank[mask & (noise(CELL, (2, 2), ends[0][0]) > 0.8)] = C.FLAME
        stamp(image, outline(plank), 0, 0)
    return image


def bricks(variant: int) -> Pixels:
    return masonry((C.PANEL, C.PANEL, C.SLATE1), C.INK, 10, 40 + variant)


def rack(variant: int) -> Pixels:
    """Bottles, seen end on."""
    image = blank(CELL, C.WOOD1)
    luck = np.random.RandomState(variant)
    for y in (1, 14, 27):
        for x in (1, 14, 27):
            rect(image, x, y, 11, 11, C.INK)
            rect(image, x, y + 11, 12, 1, C.WOOD2)
            if luck.rand() < 0.7:
                glass, shine = ((C.TEAL1, C.TEAL3), (C.WINE1, C.WINE3))[luck.randint(2)]
                image[ellipse(CELL, x + 5.5, y + 6.5, 4.5, 4.5)] = glass
                rect(image, x + 4, y + 5, 3, 3, C.WOOD4)
                image[y + 3, x + 3 : x + 5] = shine
    return image


def cask(has_tap: bool) -> Pixels:
    image = bricks(0)
    for radius, colour in (
        (19.9, C.INK),
        (19, C.WOOD2),
        (17, C.SLATE1),
        (15, C.WOOD1),
        (14, C.WOOD2),
    ):
        image[ellipse(CELL, 20, 20, radius, radius)] = colour
    head = ellipse(CELL, 20, 20, 14, 14)
    image[head & (np.arange(TILE) % 6 == 5)] = C.WOOD1
    image[head & ~shift(head, -1, -2)] = C.WOOD3
    if has_tap:
        rect(image, 18, 22, 4, 8, C.INK)
        rect(image, 19, 22, 2, 7, C.WOOD6)
        rect(image, 17, 22, 6, 2, C.WOOD6)
    return image


def sconce() -> Pixels:
    image = blank(CELL)
    rect(image, 18, 18, 4, 9, C.PAPER)
    rect(image, 21, 19, 1, 8, C.WOOD7)
    rect(image, 14, 27, 12, 2, C.AMBER)
    rect(image, 18, 29, 4, 4, C.RUST)
    return outline(image)


def tiles() -> Pixels:
    blocks = [pillar(0), pillar(1), wall_top(), wall_face()]
    blocks += [crate(0), crate(1), open_crate(), wreck()]
    stores = [rack(0), rack(1), rack(2), cask(False), cask(True)]
    return sheet(
        CELL,
        8,
        [
            [floor(variant) for variant in range(8)],
            blocks,
            [bricks(0), bricks(1), *stores, sconce()],
        ],
    )
