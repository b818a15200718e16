"""The ground, what lies on it, and the garden round the board."""

import numpy as np

from maze.figures import part
from palette import C
from pixels import (
    Mask,
    Pixels,
    blank,
    centred,
    darken,
    ellipse,
    grow,
    inked,
    noise,
    outline,
    rect,
    sheet,
    shift,
    stamp,
    stroke,
)

TILE = 20
THING = (32, 32)
ORNAMENT = (56, 88)
VARIANTS = 4


def gravel(seed: int) -> Pixels:
    random = np.random.RandomState(seed)
    tile = blank((TILE, TILE), C.WOOD3)
    for x, y in random.randint(0, TILE - 2, (9, 2)):
        width = random.randint(1, 4)
        rect(tile, x, y, width, 1, C.WOOD4)
        rect(tile, x, y + 1, width, 1, C.WOOD2)
    return tile


def lawn(seed: int) -> Pixels:
    random = np.random.RandomState(seed)
    tile = blank((TILE, TILE), C.TEAL1)
    for x, y in random.randint(0, TILE - 5, (seed % 3 + 1, 2)):
        for dx, height in ((0, 2), (2, 3), (4, 2)):
            rect(tile, x + dx, y + 3 - height, 1, height, C.TEAL2)
        rect(tile, x + 1, y + 3, 3, 1, C.PANEL)
    return tile


def ground() -> Pixels:
    rows = [[draw(seed) for seed in range(VARIANTS)] for draw in (gravel, lawn)]
    return sheet((TILE, TILE), VARIANTS, rows)


def flagstones(size: int) -> Pixels:
    y, x = np.indices((size, size))
    floor = blank((size, size), C.SLATE1)
    floor[(y % 10 == 0) | ((x + y // 10 % 2 * 5) % 10 == 0)] = C.PANEL
    return floor


def pellet(frame: int) -> Pixels:
    """A bead of moonlight, with rays that come and go."""
    size, reach = (18, 18), (6, 7, 9, 7)[frame]
    bead = blank(size)
    rect(bead, 9 - reach, 8, 2 * reach, 2, C.TEAL4)
    rect(bead, 8, 9 - reach, 2, 2 * reach, C.TEAL4)
    bead[ellipse(size, 9, 9, 5.6, 5.6)] = C.SPIRIT
    bead[ellipse(size, 8.5, 8.5, 3.2, 3.2)] = C.FLAME_CORE
    return bead


def wisp(frame: int) -> Pixels:
    """All that is left of a ghost that has been eaten."""
    lean = (-2, 0, 2, 0)[frame]
    flame = blank(THING)
    flame[
        stroke(THING, [(16, 18, 3.4), (16 - lean / 2, 14, 2), (16 + lean, 10, 0.7)])
    ] = C.SPIRIT
    flame[17:19, (14, 17)] = C.TEAL1
    return flame


def gate() -> Pixels:
    bars = blank((30, 12))
    for x in range(1, 30, 3):
        top = 1 + abs(x - 14) // 5
        rect(bars, x, top, 1, 12 - top, C.DIM)
        bars[top, x] = C.SPIRIT
    bars[(5, 9), :] = C.SLATE3
    return bars


def things() -> Pixels:
    shadow = ellipse(THING, 16, 16, 8, 3).astype(np.uint8)
    rows = [
        [pellet(frame) for frame in range(4)],
        [wisp(frame) for frame in range(4)],
        [flagstones(30), gate(), inked(part("alert")), shadow],
    ]
    return sheet(THING, 4, [[centred(thing, THING) for thing in row] for row in rows])


def shaded(mask: Mask, dark: C, middle: C, light: C) -> Pixels:
    """A shape with the moon to its upper left."""
    image = blank(ORNAMENT)
    image[mask] = middle
    image[mask & ~shift(mask, -3, -2)] = dark
    image[mask & ~shift(mask, 1, 1)] = light
    return image


def bush(knots: list[tuple[float, float, float]], seed: int) -> Pixels:
    grain = noise(ORNAMENT, (3, 2), seed)
    mask = (
        stroke(ORNAMENT, knots)
        if len(knots) > 1
        else ellipse(ORNAMENT, *knots[0], knots[0][2])
    )
    mask |= grow(mask) & (grain > 0.55)
    image = shaded(mask, C.TEAL1, C.TEAL2, C.TEAL4)
    image[mask & (grain > 0.62) & shift(mask, -7, -4)] = C.TEAL3
    darken(image, mask & (grain < 0.3))
    return image


def standing(*layers: Pixels) -> Pixels:
    cell = blank(ORNAMENT)
    cell[ellipse(ORNAMENT, 31, 83, 15, 4)] = C.PANEL
    for layer in layers:
        stamp(cell, outline(layer), 0, 0)
    return cell


def wood(*limbs: list[tuple[float, float, float]]) -> Pixels:
    mask = np.any([stroke(ORNAMENT, limb) for limb in limbs], axis=0)
    return shaded(mask, C.WOOD2, C.WOOD3, C.WOOD6)


def stone(*blocks: tuple[int, int, int], dome: Mask | None = None) -> Pixels:
    """Each block is a half-width, a top and a height."""
    image = blank(ORNAMENT)
    for half, top, height in blocks:
        rect(image, 28 - half, top, 2 * half, height, 1)
    mask = image > 0 if dome is None else (image > 0) | dome
    return shaded(mask, C.SLATE2, C.SLATE3, C.MIST)


def ornaments() -> Pixels:
    trunk = wood([(28, 82, 2.2), (28, 50, 1.6)])
    cypress = standing(
        trunk, bush([(28, 66, 11), (28, 46, 11), (29, 24, 6), (31, 6, 1.2)], 1)
    )
    topiary = standing(
        trunk, *(bush([(28, y, r)], y) for y, r in ((63, 13), (43, 10), (28, 6)))
    )
    oak = standing(
        wood(
            [(28, 80, 5), (26, 62, 3.6), (30, 42, 3), (24, 22, 1.8), (28, 5, 0.7)],
            [(27, 58, 2.4), (14, 46, 1.8), (10, 32, 1.2), (3, 25, 0.7)],
            [(30, 44, 2.2), (42, 34, 1.6), (44, 20, 1.1), (52, 12, 0.7)],
            [(25, 28, 1.3), (16, 19, 1), (14, 9, 0.7)],
            [(41, 35, 1.2), (49, 35, 0.9), (53, 29, 0.7)],
        )
    )
    grave = stone((9, 64, 18), (12, 80, 4), dome=ellipse(ORNAMENT, 28, 64, 9, 7))
    for y, half in ((65, 4), (69, 5), (73, 3)):
        rect(grave, 27 - half, y, 2 * half, 1, C.SLATE1)
    bowl = ellipse(ORNAMENT, 28, 56, 9, 7)
    urn = stone(
        (10, 79, 5), (7, 68, 11), (9, 66, 3), (3, 60, 6), (11, 50, 3), dome=bowl
    )
    post = stone((2, 42, 38), (4, 74, 7), (6, 81, 3), (4, 50, 2))
    darken(post, post > 0)
    stamp(post, part("lantern"), 22, 35)
    cells = [standing(post), cypress, topiary, oak, standing(grave)]
    return sheet(ORNAMENT, 6, [[*cells, standing(bush([(28, 47, 8)], 3), urn)]])
