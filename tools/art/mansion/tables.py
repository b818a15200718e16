"""Small tables, and the lights that are left burning about the house."""

from mansion.canvas import (
    BAIZE,
    BRASS,
    COPPER,
    LINEN,
    OAK,
    PEARL,
    ROSE,
    SILVER,
    WALNUT,
    Canvas,
)
from mansion.parlour import table_top
from mansion.piece import TILE, Piece
from palette import C
from pixels import Pixels


def card_table() -> Pixels:
    table = Canvas(64, 64)
    table_top(table, table.area(4, 4, 56, 40, 3), OAK, 61)
    table.fill(table.area(8, 7, 48, 34, 2), C.TEAL1)
    table.fill(table.area(9, 9, 47, 32, 2), C.TEAL3)
    for x, y in ((24, 11), (28, 10), (32, 11), (27, 30), (33, 31), (13, 21)):
        table.solid(table.area(x, y, 5, 7), PEARL._replace(shade=C.TEXT), edge=C.TEAL1)
        table.rect(x + 2, y + 2, 2, 3, C.RUST if x % 2 else C.INK)
    for x, y in ((45, 22), (49, 26), (44, 28)):
        table.solid(table.oval(x, y, 2.5, 2), BRASS, edge=C.TEAL1)
    return table.image


def cutting_table() -> Pixels:
    table = Canvas(64, 64)
    table_top(table, table.area(2, 6, 60, 36), OAK, 61)
    table.solid(table.polygon((9, 14), (30, 14), (32, 52), (21, 49), (11, 53)), ROSE, 2)
    table.fill(table.line((14, 24), (20, 38), (26, 23)) & (table.y % 3 > 0), C.TEXT)
    table.solid(table.area(7, 9, 26, 8, 3), ROSE, 2)
    blades = table.line((40, 35), (54, 27)) | table.line((40, 28), (54, 34))
    table.solid(blades | table.oval(39, 36, 2) | table.oval(39, 28, 2), SILVER)
    for x, stuff in ((40, BAIZE), (47, COPPER), (54, BRASS)):
        table.turned(table.area(x, 10, 4, 8), stuff)
    return table.image


def sideboard() -> Pixels:
    board = Canvas(64, 64)
    board.block(3, 30, 58, 30, WALNUT)
    for x in (6, 33):
        board.panel(x, 36, 25, 20, WALNUT)
    board.image[44:47, (28, 35)] = C.ACCENT
    board.block(1, 12, 62, 20, OAK)
    board.grain(board.y < 31, OAK, 3)
    board.fill(board.oval(32, 23, 13, 6), C.PAPER)
    vase = board.oval(32, 17, 7) | board.area(29, 4, 6, 9) | board.area(27, 3, 10, 2)
    board.turned(vase, PEARL)
    board.fill(vase & (abs(board.y - 15 - board.x % 4 // 2) < 2), C.TEAL3)
    for x, stuff in ((8, COPPER), (16, BAIZE), (49, BRASS)):
        board.turned(board.area(x, 17, 6, 9, 2) | board.area(x + 2, 11, 2, 7), stuff)
    board.shadow(board.area(3, 54, 59, 8))
    return board.image


def tea_table() -> Pixels:
    table = Canvas(64, TILE)
    table_top(table, table.area(5, 3, 54, 16, 7), OAK, 29)
    spout = table.stroke((29, 10, 1.4), (23, 5, 0.8))
    table.solid(table.oval(32, 9, 5) | spout | table.ring(38, 8, 3, 3, 1.2), PEARL, 2)
    for x in (14, 49):
        table.solid(table.oval(x, 11, 4, 3), PEARL, edge=C.WOOD2)
        table.fill(table.oval(x, 10, 2.2, 1.4), C.RUST)
    return table.image


def lamp_table() -> Pixels:
    """Its wick is 9 px below the top of the tile, where a lamp goes."""
    table = Canvas(TILE, TILE)
    table.turned(table.area(14, 20, 4, 8) | table.oval(16, 28, 7, 2), WALNUT)
    table.solid(table.oval(16, 19, 12, 5), OAK, 2)
    table.turned(table.oval(16, 15, 5, 3.5), BRASS)
    table.solid(table.oval(16, 7, 5, 5.5), BRASS._replace(base=C.FLAME), edge=C.RUST)
    table.shadow(table.oval(16, 28, 10, 2))
    return table.image


def stubs() -> Pixels:
    """Candle ends on the floor. The tallest has its wick 12 px below the top."""
    floor = Canvas(TILE, TILE)
    floor.fill(floor.oval(16, 25, 12, 4) | floor.oval(9, 28, 4, 2), C.WOOD7)
    for x, top, foot in ((14, 13, 24), (7, 20, 26), (21, 22, 27)):
        floor.turned(floor.area(x, top, 4, foot - top), LINEN)
    floor.image[(17, 18, 19, 20), (8, 8, 23, 23)] = C.FLAME
    return floor.image


def pieces() -> list[Piece]:
    return [
        Piece("card_table", card_table(), "f"),
        Piece("cutting_table", cutting_table(), "f"),
        Piece("sideboard", sideboard(), "f"),
        Piece("tea_table", tea_table(), "l"),
        Piece("lamp_table", lamp_table(), "l"),
        Piece("stubs", stubs()),
    ]
