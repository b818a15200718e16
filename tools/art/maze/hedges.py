"""The tileset: three kinds of hedge, each in all 47 joins, and the tiles that go between them."""

from dataclasses import dataclass

import numpy as np

from maze.figures import part
from maze.garden import TILE, flagstones, pellet
from palette import C
from pixels import (
    DIRECTIONS,
    Mask,
    Pixels,
    blank,
    centred,
    centres,
    grow,
    inked,
    recolour,
    sheet,
    shift,
    shrink,
    size_of,
    stamp,
    stamp_centred,
)

CELL = (TILE, TILE)
COLUMNS = 16
# A hedge stands this far inside its cells, which makes room for the figures.
INSET = 5
FRONT = 5


@dataclass(frozen=True)
class Foliage:
    ramp: tuple[C, C, C, C, C]
    petals: C


FOLIAGES = (
    Foliage((C.PANEL, C.TEAL1, C.TEAL2, C.TEAL3, C.TEAL4), C.MIST),
    Foliage((C.WOOD1, C.WINE1, C.WINE2, C.WINE3, C.SKIN1), C.SKIN1),
    Foliage((C.PANEL, C.SLATE1, C.SLATE2, C.SLATE3, C.MIST), C.TEAL4),
)
# Where the clumps of leaves lie in a tile, from the back to the front.
CLUMPS = ((3, 1), (13, 3), (8, 9), (18, 11), (11, 16))


def leaves() -> Pixels:
    """Three tiles square of a pattern that repeats: 0 in the gaps, 1 on leaves, 2 on their tips."""
    size = (5 * TILE, 5 * TILE)
    pattern = blank(size)
    for top in range(0, size[1], TILE):
        for x, y in CLUMPS:
            for left in range(0, size[0], TILE):
                stamp_centred(pattern, part("leaves"), left + x, top + y)
    levels = recolour(pattern, {C.TEAL1: C(0), C.TEAL2: C(1), C.TEAL3: C(2)})
    return levels[TILE:-TILE, TILE:-TILE]


LEAVES = leaves()


def joins() -> list[int]:
    """A bit for each neighbour, clockwise from the east, as src/modes/maze/tileset.rs has them."""

    def can_occur(bits: int) -> bool:
        has = [bits >> bit & 1 for bit in range(8)]
        return all(has[c] <= has[c - 1] & has[(c + 1) % 8] for c in (1, 3, 5, 7))

    return [bits for bits in range(256) if can_occur(bits)]


def body(bits: int) -> Mask:
    """The hedge in a cell and in its neighbours, with round corners and a leafy edge."""
    cells = np.zeros((3, 3), dtype=np.bool_)
    cells[1, 1] = True
    for bit, (dx, dy) in enumerate(DIRECTIONS):
        cells[1 + dy, 1 + dx] = bits >> bit & 1
    solid = np.kron(cells, np.ones(CELL)) > 0
    core = grow(shrink(solid, INSET + 4), 4)
    core |= shift(core, 0, -1)
    x, y = centres(size_of(core))
    bulges: Mask = np.sin(x * np.pi / 5 + 1) + np.sin(y * np.pi / 5 + 1) > -0.3
    tips: Mask = LEAVES == 2
    return core | (grow(core) & bulges) | (grow(core, 2) & tips)


def hedge(bits: int, foliage: Foliage) -> Pixels:
    """Its edges catch the moon and its heart is dark, so that the corridors stand out."""
    ramp = np.array(foliage.ramp, dtype=np.uint8)
    whole = body(bits)
    top = whole & shift(whole, 0, -FRONT)
    top |= whole & shift(top, 0, 1) & (LEAVES > 0)
    heart = shrink(top, 5) | (shrink(top, 3) & (LEAVES == 0))
    moonlit = top & ~(shift(whole, 0, 2) & shift(whole, 1, 0))
    image = blank((3 * TILE, 3 * TILE))
    image[grow(whole) | shift(whole, 1, 2)] = C.INK
    for where, shades in (
        (whole, (1, 1, 2)),
        (top, (2, 3, 3)),
        (top & shrink(top, 2), (1, 2, 3)),
        (heart, (1, 2, 2)),
        (heart & (LEAVES == 2) & shift(LEAVES < 2, 0, 1), (3, 3, 3)),
        (moonlit, (3, 3, 4)),
    ):
        image[where] = ramp[list(shades)][LEAVES][where]
    return image[TILE:-TILE, TILE:-TILE]


def flowers(foliage: Foliage) -> Pixels:
    flower = recolour(part("flower"), {C.MIST: foliage.petals, C.ACCENT: C.WOOD7})
    cell = blank(CELL)
    for x, y in ((4, 6), (12, 3), (10, 11)):
        stamp(
            cell,
            recolour(flower, dict.fromkeys(C, foliage.ramp[1]) | {C.CLEAR: C.CLEAR}),
            x,
            y + 1,
        )
        stamp(cell, flower, x, y)
    return cell


def tileset() -> Pixels:
    tiles: list[Pixels] = []
    for foliage in FOLIAGES:
        tiles += [*(hedge(bits, foliage) for bits in joins()), flowers(foliage)]
    marks = (part("dot"), pellet(0), flagstones(TILE), inked(part("head_s")))
    tiles += [centred(mark, CELL) for mark in (*marks, inked(part("lantern")))]
    rows = [tiles[first : first + COLUMNS] for first in range(0, len(tiles), COLUMNS)]
    return sheet(CELL, COLUMNS, rows)
