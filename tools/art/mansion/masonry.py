"""Walls: a dark top one tile thick, and under it a face two tiles tall."""

import numpy as np

from mansion.canvas import BRASS, MARBLE, OAK, STONE, WALNUT, Canvas, Stuff
from mansion.piece import TILE, Piece
from palette import C
from pixels import Pixels, dither, sheet, shift
from rugs import rings

DADO = 41


def joins(column: int, row: int) -> tuple[bool, bool, bool, bool]:
    """Whether a tile of `wall_tops` goes on to the north, east, south and west."""
    return row in (1, 2), column in (0, 1), row in (0, 1), column in (1, 2)


def top(column: int, row: int) -> Pixels:
    tile = Canvas(TILE, TILE)
    north, east, south, west = tile.y, TILE - 1 - tile.x, TILE - 1 - tile.y, tile.x
    depth = np.maximum(np.minimum(north, south), np.minimum(east, west))
    for side, joined in zip((north, east, south, west), joins(column, row)):
        if not joined:
            depth = np.minimum(depth, side)
    moulding = (C.INK, C.WOOD7, C.WOOD5, C.WOOD2, C.SLATE3, C.SLATE2, C.SLATE1)
    rings(tile.image, depth * 1.0, [*enumerate(moulding), (8, C.INK), (9, C.PANEL)])
    tile.fill((depth > 9) & ((tile.x + tile.y) % 8 == 0), C.SLATE1)
    return tile.image


def trim(face: Canvas, stuff: Stuff) -> Pixels:
    """Adds the cornice, the wainscot and the skirting."""
    face.darken(dither(face.size, 1.9 - face.y / 5))
    face.bands(0, 0, TILE, [stuff.light, stuff.base, stuff.base, stuff.deep])
    face.fill((face.y == 2) & (face.x % 4 < 2), stuff.deep)
    face.rect(0, DADO, TILE, 23, stuff.base)
    face.bands(0, DADO, TILE, [C.INK, stuff.light, stuff.base, stuff.deep])
    face.panel(2, DADO + 5, 28, 11, stuff)
    face.bands(0, 58, TILE, [stuff.light, stuff.shade, stuff.shade, stuff.deep])
    face.bands(0, 62, TILE, [C.INK, C.WOOD1])
    return face.image


def damask() -> Pixels:
    face = Canvas(TILE, 64, C.TEAL2)
    for x, y in ((16, 22), (0, 6), (32, 6), (0, 38), (32, 38)):
        face.fill(face.oval(x, y - 2, 2.2, 7), C.TEAL3)
        for side in (-1, 1):
            curl = (x, y + 6, 0.8), (x + side * 4, y, 1.3), (x + side * 7, y + 1, 1.1)
            face.fill(face.stroke(*curl), C.TEAL3)
        face.rect(x - 2, y + 4, 4, 1, C.WOOD6)
    ogee = abs(abs(face.x - 15.5) - 8 - 7 * np.cos((face.y - 22) * np.pi / 16)) < 0.7
    face.fill(ogee, C.TEAL1)
    return trim(face, WALNUT)


def stripes() -> Pixels:
    face = Canvas(TILE, 64, C.WINE2)
    across = abs(face.x % 16 - 7.5)
    face.fill(across < 4, C.WINE3)
    face.fill(across == 4.5, C.WINE1)
    face.fill(across + abs(face.y % 10 - 4.5) < 2.5, C.RUST)
    face.fill((across == 7.5) & (face.y % 3 == 0), C.WOOD6)
    return trim(face, WALNUT)


def gilded() -> Pixels:
    face = Canvas(TILE, 64, C.WOOD7)
    face.fill(face.area(3, 9, 26, 30, 5), C.WOOD5)
    face.fill(face.area(3, 9, 25, 29, 5), C.AMBER)
    face.fill(face.area(5, 11, 22, 26, 4), C.WOOD6)
    face.fill(face.area(6, 12, 21, 25, 4), C.PAPER)
    face.fill(face.area(7, 13, 19, 23, 3), C.TEAL3)
    face.fill(face.oval(16.5, 24, 5, 7), C.WOOD7)
    face.fill(face.oval(16.5, 24, 3, 5), C.PAPER)
    face.fill(face.oval(16, 10, 3, 2), C.AMBER)
    return trim(face, Stuff(C.WOOD4, C.WOOD6, C.WOOD7, C.PAPER))


def stars() -> Pixels:
    face = Canvas(TILE, 64, C.SLATE2)
    face.fill(face.x % 16 == 0, C.SLATE1)
    for x, y in ((8, 15), (24, 23), (8, 31)):
        face.fill((face.area(x - 2, y, 5, 1) | face.area(x, y - 2, 1, 5)), C.DIM)
        face.rect(x, y, 1, 1, C.ACCENT)
    return trim(face, OAK)


def brickwork(wall: Canvas, length: int, course: int, tones: tuple[C, ...]) -> None:
    """Covers a canvas. The first tone is the mortar's."""
    row = wall.y // course
    along = (wall.x + row % 2 * length // 2) % wall.size[0]
    picks = np.random.RandomState(5).choice(tones[1:], (32, 32))
    wall.image[:] = picks[row, along // length]
    mortar = (wall.y % course == course - 1) | (along % length == 0)
    wall.lighten(shift(mortar, 0, 1) & (wall.streaks(5, 6) > 0.55))
    wall.fill(mortar, tones[0])


def ashlar() -> Pixels:
    face = Canvas(TILE, 64)
    brickwork(face, 16, 8, (C.SLATE1, C.SLATE2, C.SLATE3, C.SLATE3))
    face.darken(dither(face.size, 1.4 - face.y / 6))
    face.rect(0, DADO, TILE, 23, C.TEAL3)
    face.fill((face.y > DADO) & ((face.x % 8 == 0) | (face.y % 6 == 2)), C.TEAL2)
    face.bands(0, DADO, TILE, [C.SLATE1, C.MIST, C.DIM, C.TEAL1])
    face.bands(0, 60, TILE, [C.SLATE3, C.SLATE1, C.INK, C.WOOD1])
    return face.image


def rafters() -> Pixels:
    face = Canvas(TILE, 64, C.WOOD5)
    face.darken(face.streaks(11, 7) < 0.25)
    face.fill(face.y % 9 == 8, C.WOOD2)
    face.darken(dither(face.size, 1.5 - face.y / 14))
    face.darken(face.area(20, 0, 4, 64))
    face.turned(face.area(12, 0, 8, 60), OAK)
    face.block(-1, 53, 34, 9, OAK)
    face.grain(face.y > 53, OAK, 8)
    face.fill(face.oval(16, 57, 1.5) | face.oval(16, 12, 1.5), C.SLATE1)
    face.rect(0, 63, TILE, 1, C.WOOD1)
    return face.image


def leaf(door: Canvas, x: int, width: int) -> None:
    door.block(x, 7, width, 54, Stuff(C.WOOD1, C.WINE2, C.RUST, C.ORANGE))
    columns = 2 if width > 32 else 1
    pitch = (width - 5) // columns
    for column in range(columns):
        for y, height in ((11, 23), (42, 15)):
            inlay = Stuff(C.WINE1, C.WINE3, C.RUST, C.ORANGE)
            door.panel(x + 4 + column * pitch, y, pitch - 3, height, inlay)
    door.solid(door.oval(x + 5, 38, 2.5), BRASS)
    for y in (14, 50):
        door.block(x + width - 3, y, 3, 5, BRASS)


def jamb(door: Canvas, x: int, width: int) -> None:
    door.turned(door.area(x + 1, 0, width - 2, 60), MARBLE)
    door.darken(door.area(x + 2, 9, width - 4, 42) & ((door.x - x) % 4 == 0))
    for y, height in ((1, 4), (6, 1), (52, 2), (55, 8)):
        door.block(x, y, width, height, MARBLE)


def folded_door() -> Pixels:
    """The west side of a doorway in a face, with its leaf flat against the wall."""
    door = Canvas(64, 64)
    leaf(door, 6, 44)
    jamb(door, 51, 12)
    return door.image


def open_leaf() -> Pixels:
    """A leaf that stands out from the west of a side wall."""
    door = Canvas(TILE, 64)
    leaf(door, 2, 29)
    door.shadow(door.area(3, 58, 29, 4))
    return door.image


def door_post() -> Pixels:
    """The end of a side wall, north of a doorway."""
    post = Canvas(TILE, 64, C.INK)
    jamb(post, 1, 30)
    post.solid(post.oval(16, 20, 5, 6), STONE, 2, C.SLATE1)
    return post.image


def pilaster() -> Pixels:
    face = Canvas(TILE, 64)
    jamb(face, 6, 20)
    return face.image


def pieces() -> list[Piece]:
    tops = [[top(column, row) for column in range(4)] for row in range(4)]
    coping = sheet((TILE, TILE), 4, tops)
    faces = (damask, stripes, gilded, stars, ashlar, rafters, door_post)
    return [
        Piece(
            "wall_tops",
            coping,
            "w",
            np.where(coping > C.PANEL, 110, 50).astype(np.uint8),
        ),
        *(Piece(face.__name__, face(), "w") for face in faces),
        Piece("folded_door", folded_door()),
        Piece("open_leaf", open_leaf(), "f"),
        Piece("pilaster", pilaster()),
        Piece("void", Canvas(TILE, TILE, C.INK).image, "w"),
    ]
