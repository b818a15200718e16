"""What stands about the halls. The upper tile of a tall one goes above Mario."""

import math

import numpy as np

from mansion.canvas import (
    BAIZE,
    BRASS,
    COPPER,
    JADE,
    MARBLE,
    OAK,
    ROSE,
    SILVER,
    STONE,
    VELVET,
    WALNUT,
    Canvas,
    both_sides,
)
from mansion.piece import TILE, Piece
from palette import C
from pixels import Pixels, shift, shrink


def column() -> Pixels:
    column = Canvas(TILE, 64)
    column.block(2, 47, 28, 13, STONE)
    column.rect(3, 56, 27, 4, C.SLATE2)
    column.turned(column.oval(16, 49, 13, 6), MARBLE)
    shaft = column.area(6, 16, 20, 30) | column.oval(16, 46, 10, 5)
    column.turned(shaft, SILVER)
    column.darken(shrink(shaft, 2) & (column.x % 3 == 1))
    column.turned(column.area(4, 14, 24, 7, 3), BRASS)
    column.block(2, 4, 28, 12, MARBLE)
    column.rect(3, 13, 27, 3, C.SLATE3)
    column.rect(6, 6, 20, 5, C.SLATE3)
    column.shadow(column.area(2, 54, 29, 8))
    return column.image


def armour() -> Pixels:
    suit = Canvas(TILE, 64)
    suit.solid(suit.area(4, 51, 24, 9, 2), WALNUT, 2)
    suit.block(27, 8, 1, 46, OAK)
    suit.solid(suit.polygon((27, 2), (30, 8), (30, 16), (27, 13), (24, 9)), SILVER)
    for x in (9, 16):
        suit.turned(suit.area(x, 39, 5, 15) | suit.oval(x + 2.5, 53, 3.5, 2), SILVER)
        suit.rect(x, 45, 5, 1, C.SLATE2)
    for x in (4, 22):
        suit.turned(suit.area(x, 25, 4, 14, 2), SILVER)
    suit.turned(suit.area(8, 23, 14, 18, 4), SILVER)
    suit.rect(8, 35, 14, 2, C.RUST)
    for x in (7, 23):
        suit.solid(suit.oval(x, 25, 4, 3), SILVER)
    suit.solid(suit.stroke((15, 11, 1.5), (12, 7, 2.5), (6, 10, 1.2)), COPPER)
    suit.turned(suit.area(10, 11, 10, 12, 4), SILVER)
    suit.rect(11, 16, 8, 2, C.INK)
    suit.shadow(suit.oval(16, 58, 14, 4))
    return suit.image


def owl() -> Pixels:
    statue = Canvas(TILE, 64)
    statue.block(7, 38, 18, 18, STONE)
    statue.panel(10, 42, 12, 11, STONE)
    statue.block(4, 55, 24, 5, STONE)
    statue.block(4, 33, 24, 6, MARBLE)
    ears = both_sides(statue.polygon((8, 7), (14, 12), (9, 15)))
    statue.solid(
        statue.oval(16, 25, 9, 10) | statue.oval(16, 16, 8, 6) | ears, MARBLE, 3
    )
    statue.fill(both_sides(statue.line((9, 22), (11, 27), (10, 31))), C.SLATE2)
    statue.fill(both_sides(statue.oval(12.5, 16, 3)), C.MIST)
    statue.fill(both_sides(statue.oval(12.5, 16, 1.5)), C.SLATE1)
    statue.rect(15, 18, 2, 3, C.AMBER)
    statue.image[24:32:3, 14:19:2] = C.SLATE3
    statue.shadow(statue.area(4, 55, 25, 7))
    return statue.image


def palm() -> Pixels:
    palm = Canvas(TILE, 64)
    palm.turned(both_sides(palm.polygon((7, 44), (10, 59), (16, 59), (16, 44))), COPPER)
    palm.solid(palm.oval(16, 44, 11, 4), COPPER)
    palm.fill(palm.oval(16, 44, 8, 2.2), C.WOOD1)
    palm.turned(palm.area(14, 24, 4, 21), OAK)
    for x, y in ((9, 8), (23, 7), (2, 19), (30, 18), (4, 35), (28, 34), (15, 33)):
        bend = ((16 + x) / 2 + (x - 16) * 0.15, (22 + y) / 2 - 4)
        palm.solid(palm.stroke((16, 23, 1), (*bend, 3), (x, y, 0.7)), BAIZE)
    palm.shadow(palm.oval(16, 58, 11, 4))
    return palm.image


def globe() -> Pixels:
    globe = Canvas(TILE, 64)
    globe.turned(globe.area(14, 44, 4, 12) | globe.oval(16, 57, 9, 3), OAK)
    globe.solid(globe.ring(16, 33, 14, 14, 2) & (globe.x + globe.y > 44), BRASS)
    globe.solid(globe.oval(16, 33, 10.5), JADE, 3)
    land = (
        globe.oval(12, 29, 4, 3) | globe.oval(15, 35, 2, 4) | globe.oval(21, 31, 2, 3)
    )
    globe.fill(land, C.PAPER)
    globe.shadow(globe.oval(16, 58, 12, 4))
    return globe.image


def clock() -> Pixels:
    """It stands against a wall, its upper tile over the face."""
    clock = Canvas(TILE, 64)
    clock.block(7, 22, 18, 30, OAK)
    clock.block(4, 50, 24, 10, OAK)
    clock.panel(7, 52, 18, 7, OAK)
    clock.solid(clock.area(4, 8, 24, 17) | clock.oval(16, 9, 10, 7), OAK)
    clock.solid(clock.oval(16, 14, 7.5), BRASS)
    clock.fill(clock.oval(16, 14, 6), C.TEXT)
    clock.fill(clock.line((15, 9), (15, 14), (18, 12)), C.INK)
    clock.fill(clock.area(11, 28, 10, 20, 3), C.INK)
    clock.fill(clock.line((16, 28), (14, 41)) | clock.oval(15, 43, 3), C.AMBER)
    clock.shadow(clock.area(4, 55, 25, 7))
    return clock.image


def fountain() -> Piece:
    pool = Canvas(96, 96)
    pool.turned(pool.oval(48, 56, 46, 38), STONE)
    pool.solid(pool.oval(48, 48, 46, 38), MARBLE, 2)
    water = pool.oval(48, 48, 38, 30)
    pool.fill(water, C.SLATE1)
    pool.fill(water & shift(water, 0, 5), C.TEAL3)
    for radius in (16, 24, 31):
        ripple = pool.ring(48, 54, radius, radius * 0.7, 1) & water
        pool.fill(ripple & (pool.streaks(5, radius) > 0.4), C.TEAL4)
    for x, y in ((24, 56), (66, 64), (73, 45)):
        pool.solid(pool.oval(x, y, 5, 3), BAIZE, edge=C.TEAL1)
    pool.solid(pool.oval(24, 54, 2.2), ROSE, edge=None)
    pool.turned(pool.area(44, 30, 8, 24) | pool.oval(48, 53, 9, 4), MARBLE)
    pool.turned(pool.oval(48, 29, 17, 10), MARBLE)
    pool.solid(pool.oval(48, 26, 18, 7), MARBLE)
    pool.fill(pool.oval(48, 26, 14, 4.5), C.TEAL4)
    pool.turned(pool.area(46, 14, 4, 13) | pool.oval(48, 13, 4, 6), MARBLE)
    pool.image[32:52:2, (32, 63)] = pool.image[35:56:2, (39, 57)] = C.MIST
    pool.shadow(pool.oval(48, 60, 46, 34))
    return Piece(
        "fountain", pool.image, "lll lll lll", (pool.image > 0) * np.uint8(110)
    )


def hedge() -> Pixels:
    hedge = Canvas(TILE, TILE)
    hedge.block(1, 20, 30, 10, COPPER)
    hedge.rect(2, 26, 28, 1, C.WINE2)
    for x, y in ((8, 8), (23, 7), (16, 10), (7, 15), (25, 15), (16, 17)):
        lumps = 6 + np.sin(np.arctan2(hedge.y - y, hedge.x - x) * 7) * 0.8
        hedge.solid(np.hypot(hedge.x - x, hedge.y - y) < lumps, BAIZE, 2, C.PANEL)
    for x, y in ((9, 7), (22, 13), (14, 17)):
        hedge.solid(hedge.oval(x, y, 2), ROSE, edge=None)
    return hedge.image


def bench() -> Pixels:
    bench = Canvas(64, TILE)
    for x in (6, 54):
        bench.turned(bench.area(x, 20, 4, 9), BRASS)
    bench.block(4, 18, 56, 4, BRASS)
    bench.solid(bench.area(3, 5, 58, 15, 4), VELVET, 3)
    bench.image[11, 11:56:7] = C.AMBER
    bench.shadow(bench.area(5, 22, 55, 8))
    return bench.image


def balustrade() -> Pixels:
    rail = Canvas(TILE, TILE)
    for x in range(4, TILE, 8):
        rail.turned(rail.area(x - 1, 8, 2, 18) | rail.oval(x, 19, 3, 4), MARBLE)
    rail.block(-2, 3, 36, 6, MARBLE)
    rail.block(-2, 25, 36, 5, STONE)
    rail.rect(0, 31, TILE, 1, C.WOOD1)
    return rail.image


def fallen_chandelier() -> Pixels:
    wreck = Canvas(64, 64)
    chain = wreck.line((33, 24), (42, 12), (52, 9), (59, 14), width=2)
    wreck.fill(chain, C.SLATE1)
    wreck.fill(chain & (wreck.x % 3 > 0), C.DIM)
    wreck.solid(wreck.ring(32, 42, 27, 15, 3), BRASS)
    for index in range(8):
        angle = index * math.tau / 8 + 0.3
        x, y = 32 + 25 * math.cos(angle), 42 + 13.5 * math.sin(angle)
        wreck.solid(wreck.line((32, 38), (x, y), width=2), BRASS, edge=C.WOOD1)
        if index % 3:
            wreck.turned(
                wreck.line((x, y), (x + index % 4 - 1, y - 8), width=3), SILVER
            )
    wreck.turned(wreck.oval(32, 37, 5) | wreck.area(30, 23, 4, 12), BRASS)
    for x, y in ((4, 58), (15, 61), (54, 60), (60, 30), (7, 27), (44, 61)):
        wreck.solid(wreck.oval(x, y, 1.6, 2.2), SILVER, edge=None)
    return wreck.image


def pieces() -> list[Piece]:
    return [
        fountain(),
        Piece("fallen_chandelier", fallen_chandelier(), ".. ll"),
        *(
            Piece(draw.__name__, draw(), ". p")
            for draw in (column, armour, owl, palm, globe)
        ),
        Piece("clock", clock(), ". f"),
        Piece("bench", bench(), "l"),
        Piece("hedge", hedge(), "f"),
        Piece("balustrade", balustrade(), "l"),
    ]
