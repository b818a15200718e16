"""Flat things on the floor, a tile each. None may look like an obstacle."""

import math
from itertools import pairwise

import numpy as np

from clutter import paper
from mansion.canvas import BAIZE, BRASS, COPPER, Canvas
from mansion.parlour import open_book
from mansion.piece import TILE, Piece
from palette import C
from pixels import Pixels, Point, load_grids, shift


def papers() -> Pixels:
    tile = Canvas(TILE, TILE)
    tile.stamp(paper(0.5), -2, -2)
    tile.stamp(paper(-0.8), 10, 9)
    return tile.image


def dropped_book() -> Pixels:
    tile = Canvas(TILE, TILE)
    open_book(tile, 6, 9)
    tile.darken(tile.image > C.INK)
    return tile.image


def leaves() -> Pixels:
    tile = Canvas(TILE, TILE)
    for turn, (x, y) in enumerate(((2, 4), (19, 2), (11, 14), (24, 19), (4, 24))):
        tile.stamp(np.rot90(load_grids("room")["leaf"], turn), x, y)
    return tile.image


def crack() -> Pixels:
    tile = Canvas(TILE, TILE)
    tile.fill(
        tile.line((1, 5), (8, 9), (11, 16), (19, 18), (23, 25), (30, 28)), C.WOOD1
    )
    tile.fill(tile.line((11, 16), (8, 23)) | tile.line((19, 18), (25, 12)), C.WOOD1)
    return tile.image


def cobweb() -> Pixels:
    """For a north-west corner."""
    tile = Canvas(TILE, TILE)

    def at(angle: float, radius: float) -> Point:
        radius *= 1 - 0.2 * math.sin(2 * angle)
        return radius * math.cos(angle), radius * math.sin(angle)

    spokes = [index * math.pi / 8 for index in range(5)]
    for a, b in pairwise(spokes):
        for radius in (12, 21, 30):
            sag = at((a + b) / 2, radius * 0.88)
            tile.fill(tile.line(at(a, radius), sag, at(b, radius)), C.DIM)
    for angle in spokes[1:-1]:
        tile.fill(tile.line((0, 0), at(angle, 34)), C.DIM)
    return tile.image


def toys() -> Pixels:
    tile = Canvas(TILE, TILE)
    for x, y, stuff in ((3, 6, COPPER), (21, 12, BAIZE), (10, 21, BRASS)):
        tile.solid(tile.area(x, y, 7, 7), stuff, edge=C.WOOD1)
        tile.fill(tile.ring(x + 3.5, y + 3.5, 2, 2, 1), C.PAPER)
    return tile.image


def broken_board() -> Pixels:
    tile = Canvas(TILE, TILE)
    hole = tile.polygon(
        (3, 17), (27, 17), (22, 20), (30, 23), (24, 29), (6, 29), (9, 23)
    )
    tile.fill(shift(hole, 0, 1) | shift(hole, 1, 0), C.WOOD6)
    tile.fill(hole, C.WOOD1)
    tile.fill(hole & tile.area(14, 19, 4, 12), C.WOOD2)
    return tile.image


def pieces() -> list[Piece]:
    drawings = (papers, dropped_book, leaves, crack, cobweb, toys, broken_board)
    return [Piece(draw.__name__, draw()) for draw in drawings]
