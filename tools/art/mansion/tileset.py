"""Packs the pieces into one sheet, and describes it for Tiled."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from mansion import (
    attic,
    carpets,
    floors,
    hangings,
    kitchen,
    litter,
    masonry,
    music,
    ornaments,
    parlour,
    tables,
)
from mansion.piece import TILE, Piece
from pixels import Pixels, blank, stamp

COLUMNS, ROWS = 16, 24
SIZE = (COLUMNS * TILE, ROWS * TILE)

GLEAM = 72

Placed = list[tuple[Piece, int, int]]


def gleaming(piece: Piece) -> Piece:
    """Gives what stands a little moonlight, so that it can be avoided in the dark."""
    if piece.moonlight is not None:
        return piece
    return replace(piece, moonlight=np.full_like(piece.image, GLEAM))


def all_pieces() -> Iterator[Piece]:
    """The floors refer to tiles by their place, so a new piece goes at the very end."""
    yield from map(gleaming, masonry.pieces())
    yield from floors.pieces() + carpets.pieces()
    for group in (hangings, music, parlour, kitchen, attic, ornaments, tables):
        yield from map(gleaming, group.pieces())
    yield from litter.pieces()


def pack() -> Placed:
    """Gives each piece the first place it fits."""
    taken = np.zeros((ROWS, COLUMNS), dtype=np.bool_)
    placed = []
    for piece in all_pieces():
        for row, column in np.ndindex(
            ROWS - piece.rows + 1, COLUMNS - piece.columns + 1
        ):
            spot = taken[row : row + piece.rows, column : column + piece.columns]
            if not spot.any():
                spot[:] = True
                placed.append((piece, column, row))
                break
        else:
            raise ValueError(f"the tile sheet has no room for {piece.name}")
    return placed


def pictures(placed: Placed) -> tuple[Pixels, Pixels]:
    """The sheet, and its map of moonlight."""
    sheet, moonlight = blank(SIZE), blank(SIZE)
    for piece, column, row in placed:
        stamp(sheet, piece.image, column * TILE, row * TILE)
        if piece.moonlight is not None:
            stamp(moonlight, piece.moonlight, column * TILE, row * TILE)
    return sheet, moonlight


def tiles(placed: Placed) -> Iterator[tuple[int, Piece, int, int]]:
    """Every tile's id, with its piece and its column and row in that."""
    for piece, left, top in placed:
        for row, column in np.ndindex(piece.rows, piece.columns):
            yield (top + row) * COLUMNS + left + column, piece, column, row


def tsx(placed: Placed) -> str:
    classes, terrain = [], []
    for index, piece, column, row in sorted(tiles(placed), key=lambda tile: tile[0]):
        if name := piece.class_at(column, row):
            classes.append(f' <tile id="{index}" type="{name}"/>')
        if piece.name == "wall_tops" and any(joins := masonry.joins(column, row)):
            edges = ",".join(f"{joined:d},0" for joined in joins)
            terrain.append(f'   <wangtile tileid="{index}" wangid="{edges}"/>')
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        "<!-- Written by tools/art/build.py. -->",
        (
            f'<tileset version="1.8" name="mansion" tilewidth="{TILE}"'
            f' tileheight="{TILE}" tilecount="{COLUMNS * ROWS}" columns="{COLUMNS}">'
        ),
        (
            ' <image source="../../sprites/mansion-tiles.png"'
            f' width="{SIZE[0]}" height="{SIZE[1]}"/>'
        ),
        *classes,
        " <wangsets>",
        '  <wangset name="Wall tops" type="edge" tile="-1">',
        '   <wangcolor name="Wall" color="#554b80" tile="-1" probability="1"/>',
        *terrain,
        "  </wangset>",
        " </wangsets>",
        "</tileset>",
    ]
    return "\n".join(lines) + "\n"
