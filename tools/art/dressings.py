"""Survival's other rooms. Each sheet is a room's top left quarter over a square of its floor,
which `src/scene/art/dressing.rs` puts together. The windows and the candles stay where they are.
"""

import math
from collections.abc import Callable, Mapping

import numpy as np

import walls
from floor import chance, seam
from palette import C
from pixels import (
    Field,
    Mask,
    Pixels,
    blank,
    centres,
    darken,
    dither,
    ellipse,
    inked,
    lighten,
    line,
    load_grids,
    noise,
    recolour,
    rect,
    shift,
    stamp,
    stamp_centred,
)
from plan import BACK_WICKS, LEFT, TOP, WINDOW_CENTRES
from rugs import rings

QUARTER = (640, 380)
SQUARE = (128, 128)
WALL = (QUARTER[0], TOP)
# Where the wall has room for something between its windows.
BAYS = (28, 100, 250, 320, 510)
Random = np.random.RandomState


def from_middle() -> tuple[Field, Field]:
    """Each pixel's distance from the middle of the floor, as on an oval, and its angle."""
    x, y = centres(QUARTER)
    u, v = QUARTER[0] - x, (QUARTER[1] - y) * 1.4
    return np.hypot(u, v), np.arctan2(v, u)


def from_walls() -> tuple[Field, Field]:
    """Each pixel's distance from the nearer wall, and how far along that wall it is."""
    x, y = centres(QUARTER)
    is_side = x - LEFT < y - TOP
    return np.where(is_side, x - LEFT, y - TOP), np.where(is_side, y - TOP, x - LEFT)


def finish(
    quarter: Pixels, wall: Pixels, floor: Pixels, drapes: Mapping[C, C]
) -> Pixels:
    darken(quarter, from_walls()[0] < 4)
    fittings = blank((1280, TOP))
    for centre in WINDOW_CENTRES:
        walls.draw_window(fittings, centre)
    walls.draw_door(fittings)
    stamp(wall, recolour(fittings, drapes), 0, 0)
    for x, y in BACK_WICKS:
        stamp(wall, load_grids("room")["sconce"], x - 4, y)
    wall[-1] = C.INK
    quarter[:TOP] = wall
    image = np.pad(quarter, ((0, SQUARE[1]), (0, 0)))
    stamp(image, floor, 0, QUARTER[1])
    return image


def border(quarter: Pixels, width: int, ground: C, trim: C) -> Mask:
    """A band along the walls. Returns the part between its trims."""
    depth, _ = from_walls()
    quarter[depth < width] = C.INK
    quarter[depth < width - 1] = trim
    quarter[depth < width - 3] = ground
    return np.asarray((depth < width - 5) & (depth > 5))


def ballroom() -> Pixels:
    """Chequered marble, a gilded sunburst, and a wall of mirrors."""
    y, x = np.mgrid[:128, :128]
    i, j = (x + y) // 64, (x - y + 128) // 64
    floor = np.where((i + j) % 2, C.WOOD6, C.WINE2).astype(np.uint8)
    darken(floor, abs(noise(SQUARE, (22, 13), 81) - 0.5) < 0.014)
    floor[((x + y) % 64 == 0) | ((x - y) % 64 == 0)] = C.WOOD2
    floor[abs(x % 64 - 32) + abs(y % 64 - 32) < 5] = C.WOOD7

    quarter = blank(QUARTER)
    depth, along = from_walls()
    band = border(quarter, 36, C.WINE1, C.WOOD7)
    wave = depth - 18 - 8 * np.sin(along * math.tau / 48)
    quarter[band & ((abs(wave) < 1.2) | (abs(wave + 2 * (18 - depth)) < 1.2))] = C.WOOD6
    radius, angle = from_middle()
    rings(
        quarter, 290 - radius, [(0, C.INK), (2, C.AMBER), (4, C.WINE1), (26, C.WOOD7)]
    )
    quarter[np.hypot(radius - 275, (angle * 32 / math.pi % 1 - 0.5) * 27) < 5] = C.WOOD7
    rings(quarter, 262 - radius, [(0, C.WINE2)])
    for points, reach, turn in ((8, 200, 0.5), (8, 256, 0.0)):
        spoke = (angle * points / math.pi + turn + 0.5) % 1 - 0.5
        ray = radius < reach * (1 - abs(spoke) * 1.5)
        quarter[ray] = np.where(spoke > 0, C.WOOD7, C.WOOD5)[ray]
    rings(
        quarter, 74 - radius, [(0, C.WINE1), (3, C.AMBER), (5, C.WINE2), (44, C.WOOD7)]
    )
    random = Random(82)
    for heap in ((150, 170), (300, 110), (110, 320)):
        for spot in random.normal(heap, (26, 16), (9, 2)):
            stamp_centred(quarter, blank((3, 2), C.RUST), *spot)

    across, down = centres(WALL)
    wall = blank(WALL, C.WINE2)
    wall[abs(across % 12 - 6) + abs(down % 16 - 8) * 0.7 < 3] = C.WINE3
    walls.stripes(
        wall,
        0,
        36,
        WALL[0],
        [C.AMBER, C.WOOD5, *[C.PAPER] * 6, C.WOOD7, C.WOOD6, C.WOOD3],
    )
    for centre in BAYS[2:]:
        wall[ellipse(WALL, centre, 17, 21, 17)] = C.INK
        wall[ellipse(WALL, centre, 17, 20, 16)] = C.AMBER
        glass = ellipse(WALL, centre, 17, 17, 13)
        wall[glass] = np.where((across + down) % 19 < 5, C.DIM, C.SLATE2)[glass]
    gold = {C.WINE1: C.WOOD5, C.WINE2: C.WOOD7, C.WINE3: C.PAPER}
    return finish(quarter, wall, floor, gold)


def leaf(angle: float, length: int) -> Pixels:
    size = (2 * length + 2, 2 * length + 2)
    x, y = (axis - length - 1 for axis in centres(size))
    along = x * math.cos(angle) + y * math.sin(angle)
    across = y * math.cos(angle) - x * math.sin(angle)
    width = np.sin(np.clip(along / length, 0, 1) * math.pi) * length * 0.24
    image = blank(size)
    image[abs(across) < width + 0.01 * np.sign(width - 0.1)] = C.TEAL3
    image[(across > 0) & (image > 0)] = C.TEAL2
    image[(abs(across) < 0.6) & (image > 0)] = C.TEAL4
    return recolour(inked(image), {C.INK: C.TEAL1})


def conservatory() -> Pixels:
    """Mossy brick, a mosaic of a lily pond, and ferns that have got out of their beds."""
    y, x = np.mgrid[:128, :128]
    is_upright = (x // 32 + y // 32) % 2 == 1
    ids = (x // 32 * 4 + y // 32) * 2 + np.where(is_upright, x, y) % 32 // 16
    floor = blank(SQUARE, C.WOOD5)
    floor[chance(ids, 83) < 0.4] = C.WOOD4
    floor[chance(ids, 83) > 0.85] = C.WOOD6
    joints = seam(ids, 0) | seam(ids, 1)
    floor[joints] = C.WOOD2
    moss = noise(SQUARE, (14, 14), 84)
    floor[(shift(joints, 1, 1) | shift(joints, -1, -1)) & (moss > 0.55)] = C.TEAL2
    floor[joints & (moss > 0.45)] = C.TEAL3

    quarter = blank(QUARTER)
    border(quarter, 44, C.TEAL1, C.SLATE3)
    radius, angle = from_middle()
    rim = 300 + 22 * np.cos(angle * 4) - radius
    rings(
        quarter,
        rim,
        [(0, C.INK), (1, C.DIM), (3, C.SLATE3), (14, C.TEAL1), (18, C.TEAL2)],
    )
    quarter[(rim > 1) & (rim < 14) & (angle * 24 % 1 < 0.09)] = C.SLATE1
    quarter[
        (rim > 24) & (radius % 34 < 1.6) & (np.sin(angle * 11 + radius // 34 * 2) > 0)
    ] = C.TEAL3
    x_px, y_px = centres(QUARTER)
    for cx, cy, size in (
        (420, 340, 22),
        (470, 290, 15),
        (560, 240, 24),
        (600, 330, 17),
        (520, 356, 12),
    ):
        notch = abs(np.arctan2(y_px - cy, x_px - cx) - cx % 5 + 2) < 0.25
        quarter[ellipse(QUARTER, cx, cy + 2, size + 1, size * 0.75) & ~notch] = C.TEAL1
        quarter[ellipse(QUARTER, cx, cy, size, size * 0.72) & ~notch] = C.TEAL4
        quarter[ellipse(QUARTER, cx, cy, size - 2, size * 0.72 - 2) & ~notch] = C.TEAL3
        if size > 20:
            turn = np.arctan2(y_px - cy, x_px - cx)
            bloom = 6 + 4 * abs(np.cos(turn * 3)) - np.hypot(x_px - cx, y_px - cy)
            rings(quarter, bloom, [(0, C.SKIN1), (2, C.SKIN2), (6.5, C.AMBER)])
    fern = blank((72, 72))
    for index in range(7):
        stamp_centred(
            fern, leaf(index * math.tau / 7 + 0.3, 26 + index % 3 * 4), 36, 36
        )
    for index, at in enumerate(range(40, 580, 58)):
        stamp_centred(quarter, fern[:, :: (-1) ** index], at, 68)
    for index, at in enumerate(range(126, 380, 58)):
        stamp_centred(quarter, fern[:: (-1) ** index], 30, at)

    across, down = centres(WALL)
    wall = blank(WALL, C.TEAL1)
    wall[((across + down) % 16 < 1.5) | ((across - down) % 16 < 1.5)] = C.WOOD6
    walls.stripes(
        wall,
        0,
        38,
        WALL[0],
        [C.DIM, *[C.SLATE3] * 2, *[C.SLATE2] * 4, C.SLATE1, C.SLATE1],
    )
    for centre in BAYS:
        for index in range(7):
            stamp_centred(
                wall,
                leaf(1.6 + (-1) ** index * 0.9, 12),
                centre + index % 3 * 4,
                index * 5 - 2,
            )
    green = {C.WINE1: C.TEAL1, C.WINE2: C.TEAL2, C.WINE3: C.TEAL3}
    return finish(quarter, wall, floor, green)


def skull() -> Pixels:
    rows = (".#####.", "#######", "#..#..#", "#..#..#", "###.###", ".#####.", ".#.#.#.")
    bone = np.array([[mark == "#" for mark in row] for row in rows])
    return inked(np.where(bone, C.WOOD7, C.CLEAR).astype(np.uint8))


def tomb() -> Pixels:
    """A slab that lies flush with the floor."""
    image = blank((54, 96), C.INK)
    rect(image, 1, 1, 52, 94, C.DIM)
    rect(image, 2, 2, 51, 93, C.SLATE3)
    rect(image, 5, 5, 44, 86, C.SLATE1)
    rect(image, 6, 6, 42, 84, C.SLATE3)
    size = (54, 96)
    image[ellipse(size, 27, 26, 12, 12) & ~ellipse(size, 32, 22, 10, 10)] = C.SLATE1
    for row, length in enumerate((26, 32, 18, 30, 22)):
        image[50 + row * 7 : 52 + row * 7, 27 - length // 2 : 27 + length // 2] = (
            C.SLATE1
        )
    image[50:82, 14:44:7] = C.SLATE3
    image[line(size, [(53, 60), (42, 68), (38, 80), (30, 86), (28, 95)])] = C.INK
    return image


def crypt() -> Pixels:
    """Flagstones, rows of tombs, a labyrinth, and a wall of skulls."""
    y, x = np.mgrid[:128, :128]
    row = y // 32
    ids = row * 9 + (x + row * 23) % 128 // np.array([43, 64, 32, 64])[row]
    floor = blank(SQUARE, C.SLATE2)
    floor[chance(ids, 85) < 0.3] = C.SLATE1
    darken(floor, (noise(SQUARE, (5, 4), 86) < 0.13) & (floor == C.SLATE2))
    joints = seam(ids, 0) | seam(ids, 1)
    lighten(floor, np.roll(joints, 1, 0))
    floor[joints] = C.PANEL

    quarter = blank(QUARTER)
    _, along = from_walls()
    band = border(quarter, 26, C.PANEL, C.SLATE3)
    quarter[band & (along % 8 < 3)] = C.SLATE1
    radius, angle = from_middle()
    rings(quarter, 240 - radius, [(0, C.INK), (2, C.DIM), (4, C.SLATE1)])
    lane = radius // 26
    is_gate = abs(angle - (lane * 0.61 + 0.3) % 1.4 - 0.08) * radius < 11
    is_bar = abs(angle - (lane * 0.83) % 1.4 - 0.08) * radius < 3
    quarter[
        (radius < 234) & (radius > 52) & (((radius % 26 < 6) & ~is_gate) | is_bar)
    ] = C.SLATE3
    star = 42 - 26 * abs(np.sin(angle * 4)) ** 0.6 - radius
    rings(quarter, star, [(0, C.DIM), (3, C.SLATE3)])
    for left, top in ((70, 110), (160, 110), (250, 110), (70, 250), (160, 250)):
        stamp(quarter, tomb(), left, top)
    for cx, cy, turn in (
        (380, 130, 0.5),
        (396, 138, 2.2),
        (290, 300, 1.1),
        (140, 226, 2.9),
    ):
        dx, dy = 7 * math.cos(turn), 7 * math.sin(turn)
        quarter[line(QUARTER, [(cx - dx, cy - dy), (cx + dx, cy + dy)], 2)] = C.WOOD7
        for side in (-1, 1):
            quarter[ellipse(QUARTER, cx + side * dx, cy + side * dy, 2.4, 2.4)] = (
                C.WOOD7
            )

    across, down = (axis.astype(int) for axis in centres(WALL))
    wall = blank(WALL, C.SLATE2)
    wall[down % 12 == 0] = C.SLATE3
    wall[(down % 12 == 11) | ((across + down // 12 * 16) % 32 == 0)] = C.PANEL
    for centre in BAYS:
        for reach, colour in ((19, C.SLATE3), (16, C.INK)):
            niche = ellipse(WALL, centre, 20, reach, reach - 2)
            wall[
                (niche | ((abs(across + 0.5 - centre) < reach) & (down > 19)))
                & (down < 40)
            ] = colour
        for dx, dy in ((-9, 35), (0, 35), (9, 35), (-5, 27), (4, 27), (0, 19)):
            stamp_centred(wall, skull(), centre + dx, dy)
    ashen = {C.WINE1: C.PANEL, C.WINE2: C.SLATE1, C.WINE3: C.SLATE2, C.AMBER: C.DIM}
    return finish(quarter, wall, floor, ashen)


def observatory() -> Pixels:
    """The night sky in enamel, an orrery in brass, and a wall of books."""
    y, x = np.mgrid[:128, :128]
    floor = blank(SQUARE, C.TEAL1)
    floor[(x // 64 + y // 64) % 2 == 1] = C.SLATE1
    floor[(x % 64 == 0) | (y % 64 == 0)] = C.PANEL
    random = Random(87)
    for index, (u, v) in enumerate(random.randint(3, 125, (22, 2))):
        floor[v, u] = C.DIM
        if index % 6 == 0:
            floor[v - 1 : v + 2, u] = floor[v, u - 1 : u + 2] = C.DIM

    quarter = blank(QUARTER)
    depth, along = from_walls()
    band = border(quarter, 28, C.WOOD2, C.WOOD7)
    quarter[band & (along % 8 < 1) & ((depth > 16) | (along % 40 < 1))] = C.WOOD7
    radius, angle = from_middle()
    rings(
        quarter,
        380 - radius,
        [(0, C.INK), (2, C.WOOD7), (5, C.TEAL2), (32, C.WOOD7), (35, C.PANEL)],
    )
    dial = (radius < 375) & (radius > 348)
    quarter[dial & (abs((angle * 6 / math.pi + 0.5) % 1 - 0.5) < 0.008)] = C.WOOD7
    quarter[dial & (radius > 367) & (angle * 60 / math.pi % 1 < 0.14)] = C.WOOD6
    quarter[(radius < 345) & dither(QUARTER, (230 - radius) / 120)] = C.SLATE1
    for orbit, turn, size, colour in (
        (120, 0.9, 6, C.SKIN1),
        (175, 0.3, 9, C.TEAL4),
        (240, 1.2, 8, C.ORANGE),
        (300, 0.6, 14, C.PAPER),
    ):
        quarter[abs(radius - orbit) < 1.1] = C.WOOD6
        cx, cy = (
            QUARTER[0] - orbit * math.cos(turn),
            QUARTER[1] - orbit * math.sin(turn) / 1.4,
        )
        quarter[ellipse(QUARTER, cx, cy, size + 2, size + 2)] = C.INK
        quarter[ellipse(QUARTER, cx, cy, size, size)] = C.SLATE2
        lit = ellipse(QUARTER, cx + size / 3, cy + size / 4, size, size)
        quarter[ellipse(QUARTER, cx, cy, size, size) & lit] = colour
    flames = 78 - 30 * abs(np.sin(angle * 8)) ** 0.7 - radius
    rings(quarter, flames, [(0, C.WOOD6)])
    rings(quarter, 44 - radius, [(0, C.WOOD2), (2, C.WOOD7), (30, C.AMBER)])
    for stars in (
        (
            (70, 130),
            (110, 112),
            (150, 126),
            (176, 160),
            (226, 150),
            (232, 112),
            (186, 110),
        ),
        ((80, 330), (104, 270), (150, 290), (170, 236), (214, 250)),
    ):
        quarter[line(QUARTER, stars)] = C.SLATE3
        for cx, cy in stars:
            quarter[cy - 4 : cy + 5, cx] = quarter[cy, cx - 4 : cx + 5] = C.WOOD7
            quarter[cy - 1 : cy + 2, cx - 1 : cx + 2] = C.PAPER

    across, down = (axis.astype(int) for axis in centres(WALL))
    books = (across % 80 // 4) * 3 + down // 15
    spines = np.array([C.WINE3, C.TEAL3, C.WOOD6, C.SLATE3, C.RUST, C.TEAL2], np.uint8)
    wall = spines[(chance(books, 88) * len(spines)).astype(int)]
    wall[(across % 4 == 3) | (down % 15 < chance(books, 89) * 5)] = C.INK
    wall[(down % 15 > 12) | (across % 80 < 3) | (down > 44)] = C.WOOD4
    blue = {C.WINE1: C.PANEL, C.WINE2: C.SLATE1, C.WINE3: C.SLATE3}
    return finish(quarter, wall, floor, blue)


def build(save: Callable[[str, Pixels], None]) -> None:
    for room in (ballroom, conservatory, crypt, observatory):
        save(f"survival-{room.__name__}", room())
