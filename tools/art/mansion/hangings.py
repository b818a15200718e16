"""What is set into the face of a wall, or hung on it."""

import numpy as np

from mansion.canvas import (
    BRASS,
    COPPER,
    IRON,
    MARBLE,
    OAK,
    SILVER,
    STONE,
    Canvas,
    Stuff,
    both_sides,
)
from mansion.piece import TILE, Piece
from palette import C
from pixels import Mask, Pixels, blank, dither, grow, load_grids, shrink

GILT = Stuff(C.WOOD4, C.WOOD6, C.WOOD7, C.ACCENT)


def glaze(window: Canvas, glass: Mask, lead: Mask) -> Pixels:
    """Fills in the night sky, and returns the moonlight that it gives."""
    window.fill(glass, C.SLATE3)
    window.fill(glass & dither(window.size, 2.1 - window.y / 22), C.DIM)
    window.fill(glass & ((window.x + window.y) % 47 < 5), C.MIST)
    window.fill(glass & lead, C.SLATE1)
    light = blank(window.size)
    light[grow(glass, 5)] = 110
    light[glass & ~lead] = 255
    return light


def curtained_window() -> Piece:
    window = Canvas(96, 64)
    x, y = window.x, window.y
    window.block(14, 3, 68, 48, STONE)
    glass = np.zeros_like(x, dtype=np.bool_)
    for left in (17, 39, 61):
        arch = window.oval(left + 18, 24, 18, 21) & window.oval(left, 24, 18, 21)
        glass |= (arch | window.area(left, 24, 18, 25)) & (abs(y - 29.5) > 1) & (y < 49)
    window.fill(grow(glass), C.PANEL)
    light = glaze(window, glass, ((x + y) % 9 == 4) | ((x - y) % 9 == 4))
    window.block(11, 50, 74, 4, MARBLE)
    inward = np.minimum(x, 95 - x) - 2
    width = np.where(y < 38, 23 - 15 * (y / 38) ** 2, 8 + (y - 38) * 0.22)
    cloth = (inward >= 0) & (inward < width) & (y > 2) & (y < 61)
    window.fill(grow(cloth), C.INK)
    folds = np.array([C.WINE2, C.WINE3, C.RUST, C.WINE3], dtype=np.uint8)
    window.image[cloth] = folds[(inward / width * 11).astype(int) % 4][cloth]
    window.fill(cloth & np.isin(y, (38, 39, 59)), C.AMBER)
    light[grow(cloth)] = 80
    window.block(2, 2, 92, 2, BRASS)
    return Piece("window", window.image, moonlight=light)


def porthole() -> Piece:
    window = Canvas(64, 64)
    window.solid(window.oval(32, 27, 24), OAK, 2)
    glass = window.oval(32, 27, 19)
    window.fill(grow(glass), C.INK)
    bars = window.area(31, 0, 2, 64) | window.area(0, 26, 64, 2)
    light = glaze(window, glass, bars | window.ring(32, 27, 10, 10, 1.2))
    window.fill(
        window.polygon((37, 30), (47, 31), (44, 35), (45, 39), (39, 37)), C.PANEL
    )
    return Piece("porthole", window.image, moonlight=light)


def fireplace() -> Pixels:
    """A lamp at the middle of its lower row sets the logs alight."""
    hearth = Canvas(96, 64)
    hearth.block(14, 1, 68, 20, STONE)
    hearth.block(8, 22, 80, 38, STONE)
    opening = hearth.area(26, 30, 44, 40, 11) & (hearth.y < 60)
    hearth.fill(grow(opening, 2), C.DIM)
    hearth.fill(opening, C.INK)
    sooty = shrink(opening, 4) & (hearth.y > 38) & (hearth.y % 4 > 0)
    hearth.fill(sooty & ((hearth.x + hearth.y // 4 * 4) % 8 > 0), C.WINE1)
    for x, height in ((38, 11), (43, 17), (48, 21), (53, 15), (58, 10)):
        hearth.fill(hearth.stroke((x, 55, 4), (x + 1, 55 - height, 0.6)), C.FLAME)
    for x, height in ((43, 8), (48, 12), (54, 7)):
        hearth.fill(hearth.stroke((x, 55, 2.5), (x, 55 - height, 0.5)), C.FLAME_CORE)
    for start, end in (((35, 57), (52, 54)), ((46, 55), (61, 57))):
        hearth.solid(hearth.line(start, end, width=3), COPPER)
    for x in (11, 75):
        hearth.turned(hearth.area(x, 26, 10, 33), MARBLE)
        hearth.block(x - 1, 26, 12, 3, MARBLE)
    hearth.block(4, 20, 88, 4, MARBLE)
    hearth.block(5, 60, 86, 3, MARBLE)
    hearth.solid(hearth.oval(48, 12, 7) | hearth.area(38, 15, 20, 4), OAK)
    hearth.fill(hearth.oval(48, 12, 4.5), C.PAPER)
    hearth.fill(hearth.line((48, 9), (48, 12), (50, 13)), C.INK)
    for x in (24, 72):
        hearth.turned(hearth.oval(x, 15, 4) | hearth.area(x - 2, 7, 4, 6), BRASS)
    return hearth.image


def portrait(sitter: str, backdrop: C) -> Pixels:
    picture = Canvas(TILE, TILE)
    picture.block(3, 5, 26, 26, GILT)
    picture.image[6:30:3, (4, 27)] = picture.image[(6, 29), 4:28:3] = C.WOOD5
    picture.rect(6, 8, 20, 20, C.WOOD1)
    picture.rect(7, 9, 18, 19, backdrop)
    picture.stamp(load_grids("room")[sitter], 8, 10)
    return picture.image


def landscape() -> Pixels:
    """The house itself, on its hill."""
    picture = Canvas(64, TILE)
    picture.block(4, 5, 56, 26, GILT)
    view = picture.area(7, 8, 50, 20)
    picture.fill(grow(view), C.WOOD1)
    picture.fill(view, C.SLATE2)
    picture.fill(view & dither(picture.size, picture.y / 9 - 1.4), C.WINE3)
    picture.fill(picture.oval(18, 14, 4), C.PAPER)
    picture.fill(view & picture.oval(38, 33, 30, 10), C.TEAL1)
    roof = (31, 24), (31, 17), (34, 14), (39, 17), (40, 13), (42, 9), (44, 13), (45, 24)
    picture.fill(picture.polygon(*roof), C.PANEL)
    picture.image[(15, 19, 20), (42, 34, 39)] = C.ACCENT
    return picture.image


def looking_glass() -> Piece:
    mirror = Canvas(TILE, 64)
    frame = mirror.area(3, 7, 26, 50, 11) | mirror.area(3, 40, 26, 17)
    mirror.solid(frame | mirror.oval(16, 6, 4), BRASS)
    glass = shrink(frame, 3)
    mirror.fill(grow(glass), C.RUST)
    mirror.fill(glass, C.TEAL3)
    mirror.fill(glass & dither(mirror.size, mirror.y / 20 - 1.2), C.TEAL2)
    mirror.fill(glass & np.isin((mirror.x + mirror.y) % 29, (2, 3, 4, 7)), C.MIST)
    return Piece("looking_glass", mirror.image, moonlight=glass * np.uint8(130))


def sconce() -> Pixels:
    """Its wick is 10 px below the top of the tile, where a lamp goes."""
    tile = Canvas(TILE, TILE)
    tile.solid(tile.oval(16, 22, 5, 8), COPPER)
    tile.stamp(load_grids("room")["sconce"], 12, 12)
    return tile.image


def crossed_swords() -> Pixels:
    arms = Canvas(TILE, TILE)
    arms.solid(both_sides(arms.line((3, 6), (26, 28), width=2)), SILVER)
    arms.solid(both_sides(arms.line((21, 28), (27, 22))), BRASS)
    shield = arms.area(9, 10, 14, 8) | (arms.oval(16, 17, 7, 10) & (arms.y > 16))
    arms.solid(shield, COPPER)
    arms.fill(shrink(shield) & (abs(arms.y - abs(arms.x - 15.5) - 15) < 2), C.ACCENT)
    return arms.image


def pans() -> Pixels:
    rack = Canvas(TILE, TILE)
    rack.block(1, 8, 30, 2, IRON)
    for x, y, radius in ((8, 24, 6), (22, 20, 4.5)):
        rack.solid(rack.oval(x, y, radius) | rack.area(x - 1, 10, 2, 10), COPPER, 2)
        rack.fill(rack.oval(x - 1, y - 1, 1.6), C.AMBER)
    return rack.image


def torn_paper() -> Pixels:
    wall = Canvas(TILE, TILE)
    tear = wall.polygon(
        (7, 5), (26, 5), (24, 15), (19, 19), (17, 29), (11, 20), (6, 15)
    )
    wall.fill(grow(tear) & (wall.y > 4), C.WOOD7)
    wall.fill(tear, C.WOOD4)
    wall.fill(tear & (wall.y % 4 == 1), C.WOOD1)
    return wall.image


def pieces() -> list[Piece]:
    sitters = {"lady": C.TEAL3, "colonel": C.WINE2, "cat": C.RUST, "departed": C.TEAL3}
    return [
        curtained_window(),
        Piece("fireplace", fireplace()),
        porthole(),
        looking_glass(),
        Piece("landscape", landscape()),
        *(Piece(name, portrait(name, backdrop)) for name, backdrop in sitters.items()),
        Piece("sconce", sconce()),
        Piece("crossed_swords", crossed_swords()),
        Piece("torn_paper", torn_paper()),
        Piece("pans", pans()),
    ]
