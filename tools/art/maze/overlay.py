"""What no light falls on: the icons of the HUD, and the maze's picture in the menu."""

from maze import figures, garden, hedges
from maze.figures import part
from maze.garden import TILE
from palette import C
from pixels import (
    DIRECTIONS,
    Pixels,
    blank,
    centred,
    centres,
    dither,
    inked,
    polygon,
    sheet,
    stamp,
    stamp_centred,
)

SIZE = (128, 72)
PLAN = (
    "##.##.###",
    "##.##.###",
    "##.##o###",
    "..   ....",
    "###.###.#",
    "###.###.#",
)
ORIGIN = (-26, -28)


def is_hedge(x: int, y: int) -> bool:
    return PLAN[min(max(y, 0), len(PLAN) - 1)][min(max(x, 0), len(PLAN[0]) - 1)] == "#"


def icons() -> Pixels:
    others = (garden.wisp(0), figures.watchman("s", figures.STANDING))
    cells = [*figures.portraits(), *(centred(icon, figures.GHOST) for icon in others)]
    return sheet(figures.GHOST, len(cells), [cells])


def card() -> Pixels:
    """A corner of a board, and a ghost in the beam."""
    picture = blank(SIZE, C.PANEL)
    beam = polygon(SIZE, [(30, 43), (104, 18), (104, 66)])
    picture[beam] = C.WOOD7
    picture[beam & dither(SIZE, 1.3 - centres(SIZE)[0] / 80)] = C.PAPER
    for y, row in enumerate(PLAN):
        for x, mark in enumerate(row):
            left, top = ORIGIN[0] + x * TILE, ORIGIN[1] + y * TILE
            if mark == "#":
                near = [is_hedge(x + dx, y + dy) for dx, dy in DIRECTIONS]
                bits = sum(has << bit for bit, has in enumerate(near))
                stamp(picture, hedges.hedge(bits, hedges.FOLIAGES[0]), left, top)
            elif mark != " ":
                treat = garden.pellet(2) if mark == "o" else part("dot")
                stamp_centred(
                    picture, treat, left + TILE / 2, top + TILE / 2 - 6 * (mark == "o")
                )
    stamp_centred(picture, figures.watchman("e", figures.RUNNING[0]), 22, 38)
    stamp_centred(picture, figures.ghost(figures.KINDS[1], 1)[:, ::-1], 92, 41)
    stamp_centred(picture, inked(part("eyes_ambush")), 90, 41)
    return picture
