"""Floors that repeat without a seam, and the shapes that windows cast on them."""

import numpy as np

from floor import chance, seam
from mansion.canvas import Canvas
from mansion.piece import TILE, Piece
from moonlight import LEVELS, PENUMBRA, lancets
from palette import C
from pixels import Field, Mask, Pixels, Size, blank, dither, grow, shift, size_of


def planks(tones: tuple[C, ...], gap: C, per_tile: int, seed: int) -> Pixels:
    """Two strips of four tiles. Any strip may lie under any other, at any offset."""
    floor = Canvas(128, 64)
    row = floor.y * per_tile // TILE
    along = (floor.x + (chance(row, seed) * 128).astype(np.int64)) % 128
    ids = row * 2 + (along > 76) * (row % 3 == 0)
    floor.image[:] = np.array(tones)[(chance(ids, seed + 1) * len(tones)).astype(int)]
    grain = floor.streaks(13, seed)
    floor.darken((grain < 0.09) & (floor.image != min(tones)))
    floor.lighten((grain > 0.93) & (floor.image != max(tones)))
    edge = seam(row, 0)
    nails = np.isin(along, (3, 124)) & (shift(edge, 0, -3) | shift(edge, 0, 4))
    floor.fill(edge | nails | (along == 0) | seam(ids, 1), gap)
    floor.darken(edge & (floor.streaks(20, seed + 2) > 0.72))
    return floor.image


def herringbone() -> Pixels:
    floor = Canvas(64, 64, C.WOOD4)
    i, j = (floor.x + floor.y) // 16, (floor.x - floor.y) // 16
    rising = (i - j) % 8 < 4
    ids = np.where(rising, j % 4, i % 4 + 4)
    floor.fill(np.isin(ids, (0, 1, 3)), C.WOOD5)
    floor.fill(np.isin(ids, (4, 6)), C.WOOD3)
    across = np.where(rising, floor.x - floor.y, floor.x + floor.y) % 16
    streak = (chance(ids * 16 + across, 3) > 0.72) & (floor.streaks(1, 4) > 0.3)
    floor.darken(streak & (floor.image != C.WOOD3))
    floor.fill(seam(ids, 0), C.WOOD2)
    return floor.image


def marble() -> Pixels:
    floor = Canvas(64, 64, C.SLATE2)
    u, v = floor.x + floor.y + 32, floor.x - floor.y + 32
    dark = (u // 64 + v // 64) % 2 == 1
    floor.fill(~dark, C.WOOD5)
    for vein in (
        ((17, 28), (24, 30), (29, 38), (38, 41), (40, 47)),
        ((29, 38), (27, 45)),
        ((30, 12), (35, 19), (44, 23)),
        ((2, 6), (9, 9), (12, 14)),
        ((50, 58), (56, 55), (61, 47)),
    ):
        floor.darken(floor.line(*vein) & (floor.streaks(2, 9) > 0.25))
    joints = (u % 64 == 0) | (v % 64 == 0)
    floor.fill(joints, C.SLATE1)
    for x, y in ((32, 0), (0, 32), (64, 32), (32, 64)):
        stud = abs(floor.x - x) + abs(floor.y - y)
        floor.fill(stud < 6, C.SLATE1)
        floor.fill(stud < 4, C.TEAL3)
    return floor.image


def basketweave() -> Pixels:
    """The dance floor: a lattice of oak in framed squares."""
    floor = Canvas(64, 64, C.WOOD5)
    u, v = floor.x + floor.y + 5, floor.x - floor.y + 4
    over = (u // 32 + v // 32) % 2 == 0
    rising, falling = u % 32 < 10, v % 32 < 10
    ids = np.where(rising & (over | ~falling), 1, np.where(falling, 2, 0))
    floor.fill(ids == 0, C.WOOD4)
    floor.fill((ids == 0) & (floor.streaks(4, 2) > 0.8), C.WOOD5)
    floor.fill((ids == 1) & (u % 32 < 3), C.WOOD6)
    floor.fill(seam(ids, 0), C.WOOD3)
    rim = np.minimum(floor.x, floor.y)
    floor.fill(rim < 7, C.WOOD3)
    floor.fill((rim > 0) & (rim < 6), C.WOOD5)
    floor.fill(rim == 1, C.WOOD6)
    return floor.image


def quarry() -> Pixels:
    floor = Canvas(64, 64, C.WINE2)
    row = floor.y // 16
    along = (floor.x + row % 2 * 8) % 64
    floor.fill(chance(row * 4 + along // 16, 12) > 0.75, C.WOOD3)
    floor.lighten((floor.y % 16 == 1) & (floor.streaks(6, 3) > 0.35))
    floor.darken(floor.streaks(2, 5) < 0.025)
    floor.fill((floor.y % 16 == 0) | (along % 16 == 0), C.WINE1)
    return floor.image


def encaustic() -> Pixels:
    floor = Canvas(TILE, TILE, C.TEAL2)
    x, y = abs(floor.x - 16), abs(floor.y - 16)
    petals = (np.hypot(x - 4, y) < 3.2) | (np.hypot(x, y - 4) < 3.2)
    floor.fill(petals & (x != y), C.TEAL3)
    floor.fill((np.maximum(x, y) == 16) | (x + y >= 25), C.TEAL1)
    floor.fill(x + y > 26, C.SLATE2)
    return floor.image


def inlay() -> Pixels:
    """For thresholds and borders."""
    floor = Canvas(TILE, TILE, C.WOOD5)
    x, y = abs(floor.x - 15.5), abs(floor.y - 15.5)
    for reach, colour in ((15, C.WOOD3), (13, C.WOOD6), (10, C.TEAL2), (4, C.WOOD6)):
        floor.fill(x + y < reach, colour)
    floor.fill(np.maximum(x, y) > 15, C.WOOD3)
    return floor.image


def steps(carpeted: bool) -> Pixels:
    flight = Canvas(TILE, TILE)
    tread = [C.DIM, *[C.SLATE3] * 7, C.DIM, C.MIST, C.SLATE1, *[C.SLATE2] * 4, C.SLATE1]
    if carpeted:
        tread = [C.WINE2, *[C.WINE3] * 8, C.RUST, C.WINE1, *[C.WINE2] * 3]
        tread += [C.WINE1, C.WOOD7]
    flight.bands(0, 0, TILE, tread * 2)
    return flight.image


def shine(glass: Mask, distance: Field) -> Pixels:
    size = size_of(glass)
    light = blank(size)
    light[grow(glass, 2)] = PENUMBRA
    for index, level in enumerate(LEVELS):
        past = (distance * len(LEVELS) - index) * 5 + 0.5
        light[glass & (dither(size, past) | (index == 0))] = level
    return light


def window_shape() -> Pixels:
    patch = Canvas(96, 128)
    along = patch.y - 8.0
    across = patch.x - 34 - along * 0.27
    return shine(lancets(across, along, 116), along / 116)


def porthole_shape() -> Pixels:
    patch = Canvas(64, 96)
    across, along = patch.x - 32 - (patch.y - 52) * 0.25, (patch.y - 52) / 1.5
    radius = np.hypot(across, along)
    bars = (abs(across) < 1.5) | (abs(along) < 1.2) | (abs(radius - 12) < 1)
    return shine((radius < 26) & ~bars, patch.y / 96)


def glass_roof_shape() -> Pixels:
    patch = Canvas(TILE, TILE)
    panes = ((patch.x - patch.y // 2) % 32 > 2) & (patch.y > 2)
    return np.where(panes, 120, PENUMBRA).astype(np.uint8)


def repeated(floor: Pixels, size: Size) -> Pixels:
    return np.tile(floor, (4, 4))[: size[1], : size[0]]


def moonlit(name: str, floor: Pixels, light: Pixels) -> Piece:
    return Piece(f"moonlit_{name}", repeated(floor, size_of(light)), moonlight=light)


def pieces() -> list[Piece]:
    windowed = {
        "boards": planks((C.WOOD3, C.WOOD4, C.WOOD4, C.WOOD5), C.WOOD2, 3, 21),
        "herringbone": herringbone(),
        "marble": marble(),
        "basketweave": basketweave(),
    }
    deal = planks((C.WOOD3, C.WOOD4, C.WOOD4), C.WOOD2, 2, 36)
    return [
        *(moonlit(name, floor, window_shape()) for name, floor in windowed.items()),
        moonlit("deal", deal, porthole_shape()),
        *(Piece(name, floor) for name, floor in windowed.items()),
        Piece("deal", deal),
        Piece("quarry", quarry()),
        Piece("encaustic", encaustic()),
        moonlit("encaustic", encaustic(), glass_roof_shape()),
        Piece("threshold", inlay()),
        Piece("steps", steps(carpeted=False)),
        Piece("carpeted_steps", steps(carpeted=True)),
    ]
