"""The furniture of the kitchen and the pantry."""

from mansion.canvas import (
    BAIZE,
    BRASS,
    COPPER,
    EBONY,
    IRON,
    LINEN,
    OAK,
    PEARL,
    SILVER,
    Canvas,
)
from mansion.parlour import table_top
from mansion.piece import TILE, Piece
from palette import C
from pixels import Pixels, shift


def stove() -> Pixels:
    stove = Canvas(96, 64)
    stove.turned(stove.area(41, 0, 14, 16), IRON)
    stove.block(4, 30, 88, 30, EBONY)
    stove.block(2, 13, 92, 18, IRON)
    for x in (18, 48, 78):
        stove.fill(stove.ring(x, 23, 9, 5, 1.5), C.PANEL)
    stove.turned(stove.area(9, 10, 18, 15, 3), COPPER)
    stove.solid(stove.oval(18, 10, 10, 3.5), COPPER)
    stove.solid(stove.ring(78, 11, 6, 7, 1.5), IRON)
    spout = stove.stroke((73, 20, 2), (66, 13, 1))
    stove.solid(stove.oval(78, 19, 8, 7) | spout, BRASS, 3)
    for x in (8, 64):
        stove.panel(x, 38, 24, 18, IRON)
        stove.rect(x + 8, 42, 8, 2, C.AMBER)
    stove.rect(36, 39, 24, 16, C.INK)
    fire = stove.area(38, 41, 20, 12) & (stove.x % 4 != 1)
    stove.fill(fire, C.RUST)
    stove.fill(fire & (stove.y > 44 + stove.x * 7 % 4), C.FLAME)
    stove.block(6, 33, 84, 1, BRASS)
    stove.shadow(stove.area(3, 54, 90, 8))
    return stove.image


def work_table() -> Pixels:
    table = Canvas(96, 64)
    table_top(table, table.area(3, 6, 90, 36), OAK, 61)
    table.image[(17, 29), 4:92] = C.WOOD4
    table.fill(table.oval(24, 25, 17, 10) & (table.streaks(1, 3) > 0.45), C.PAPER)
    table.solid(table.oval(22, 22, 10, 6), BRASS, 3)
    for x in (17, 22, 27):
        table.fill(table.line((x, 19), (x - 2, 23)), C.PAPER)
    table.block(42, 28, 13, 6, SILVER)
    table.block(56, 28, 8, 2, EBONY)
    for rx in (11, 7, 2.5):
        table.solid(table.oval(76, 17, rx, 9), COPPER, 2, C.WINE1)
    table.block(75, 5, 3, 4, BAIZE)
    table.turned(table.area(46, 7, 9, 13, 3) | table.area(48, 3, 5, 5), PEARL)
    return table.image


def dresser() -> Pixels:
    dresser = Canvas(64, 64)
    dresser.block(3, 2, 58, 58, BAIZE)
    for y in (7, 22):
        dresser.rect(6, y, 52, 13, C.PANEL)
        dresser.rect(6, y + 13, 52, 1, C.TEAL4)
    for x in range(13, 58, 13):
        dresser.solid(dresser.oval(x, 14, 5.5), PEARL, edge=None)
        dresser.fill(dresser.ring(x, 14, 3.5, 3.5, 1), C.SLATE3)
    for x, stuff in ((9, COPPER), (19, LINEN), (36, BRASS), (47, LINEN)):
        dresser.turned(dresser.area(x, 26, 7, 9, 2), stuff)
    dresser.block(1, 37, 62, 5, OAK)
    for x in (6, 33):
        dresser.panel(x, 45, 25, 13, BAIZE)
    dresser.image[50:52, (28, 35)] = C.ACCENT
    dresser.shadow(dresser.area(2, 54, 60, 8))
    return dresser.image


def barrel() -> Pixels:
    barrel = Canvas(TILE, TILE)
    body = barrel.oval(16, 17, 13, 17) & barrel.area(0, 6, 32, 24, 9)
    barrel.turned(body, OAK)
    barrel.darken(body & (barrel.x % 5 == 0))
    for y in (11, 19):
        hoop = barrel.oval(16, y, 14, 6)
        barrel.fill(body & shift(hoop, 0, 2) & ~hoop, C.SLATE2)
    barrel.solid(barrel.oval(16, 7, 11, 5.5), OAK)
    barrel.darken(barrel.oval(16, 7, 9, 4))
    barrel.shadow(barrel.oval(16, 26, 13, 4))
    return barrel.image


def sacks() -> Pixels:
    sacks = Canvas(TILE, TILE)
    for x, y in ((21, 16), (11, 21)):
        neck = sacks.polygon((x - 4, y - 13), (x + 3, y - 13), (x, y - 6))
        sacks.solid(sacks.oval(x, y, 9, 8.5) | neck, LINEN._replace(light=C.PAPER), 4)
        sacks.rect(x - 3, y - 9, 6, 1, C.RUST)
    sacks.fill(sacks.ring(10, 21, 3, 3, 1), C.TEAL3)
    sacks.shadow(sacks.oval(17, 25, 13, 5))
    return sacks.image


def pieces() -> list[Piece]:
    return [
        Piece("stove", stove(), "f"),
        Piece("work_table", work_table(), "f"),
        Piece("dresser", dresser(), "f"),
        Piece("barrel", barrel(), "p"),
        Piece("sacks", sacks(), "l"),
    ]
