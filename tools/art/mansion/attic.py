"""What holds up the roof, and what was put away under it."""

import numpy as np

from mansion.canvas import (
    BAIZE,
    BRASS,
    COPPER,
    EBONY,
    LINEN,
    MARBLE,
    OAK,
    ROSE,
    STONE,
    VELVET,
    WALNUT,
    Canvas,
    both_sides,
)
from mansion.masonry import brickwork
from mansion.piece import TILE, Piece
from palette import C
from pixels import Pixels, load_grids, shift, shrink


def add_crate(pile: Canvas, x: int, y: int, width: int, height: int) -> None:
    lid = height // 3
    pile.block(x, y, width, lid, OAK._replace(base=C.WOOD7, light=C.PAPER))
    pile.image[y + 3 : y + lid - 1 : 3, x + 1 : x + width - 1] = C.WOOD6
    pile.block(x, y + lid, width, height - lid, OAK)
    side = pile.area(x + 3, y + lid + 3, width - 6, height - lid - 6)
    pile.fill(side, C.WOOD4)
    pile.fill(side & (((pile.x - x) % 5 == 2) | ~shift(side, 0, 1)), C.WOOD2)
    brace = pile.line((x + 2, y + height - 3), (x + width - 3, y + lid + 2), width=3)
    pile.fill(side & shift(brace, 0, 1), C.WOOD1)
    pile.fill(side & brace, C.WOOD6)


def crate() -> Pixels:
    pile = Canvas(TILE, TILE)
    add_crate(pile, 1, 1, 30, 29)
    pile.shadow(pile.area(1, 28, 30, 4))
    return pile.image


def crates() -> Pixels:
    pile = Canvas(64, 64)
    add_crate(pile, 2, 16, 34, 44)
    add_crate(pile, 36, 29, 26, 32)
    add_crate(pile, 7, 1, 24, 25)
    hatbox = pile.area(39, 14, 20, 14) | pile.oval(49, 29, 10, 5)
    pile.turned(hatbox, ROSE)
    pile.darken(hatbox & (pile.x % 4 < 2))
    pile.solid(pile.oval(49, 14, 11, 5), ROSE, 2)
    pile.shadow(pile.area(2, 54, 60, 8))
    return pile.image


def trunk() -> Pixels:
    trunk = Canvas(64, TILE)
    trunk.block(4, 14, 56, 15, BAIZE)
    trunk.solid(trunk.area(3, 2, 58, 15, 4), BAIZE, 3)
    for x in (11, 48):
        trunk.solid(trunk.area(x, 2, 5, 27), COPPER, edge=C.TEAL1)
        trunk.image[5:28:5, x + 2] = C.ACCENT
    trunk.block(29, 14, 6, 7, BRASS)
    trunk.rect(31, 17, 2, 2, C.INK)
    trunk.rect(20, 22, 7, 4, C.PAPER)
    trunk.fill(trunk.oval(41, 8, 3.5, 2.5), C.SKIN1)
    trunk.shadow(trunk.area(3, 24, 59, 6))
    return trunk.image


def dust_sheet() -> Pixels:
    """Wide, square and dull, so that nobody takes it for a ghost."""
    heap = Canvas(64, 64)
    for x in (7, 52):
        heap.block(x, 52, 5, 8, WALNUT)
    cloth = heap.area(5, 4, 34, 40, 4) | heap.area(3, 20, 58, 38, 5)
    cloth |= heap.polygon((36, 5), (58, 22), (36, 22))
    cloth &= heap.y < 54 + 2 * np.sin(heap.x / 2.6)
    canvas = LINEN._replace(shade=C.WOOD6, base=C.WOOD7, light=C.PAPER)
    heap.solid(cloth, canvas, 4)
    heap.fill(heap.area(7, 6, 29, 8, 3), C.PAPER)
    for top, foot in (((9, 15), 7), ((34, 15), 25), ((37, 14), 42), ((54, 26), 52)):
        fold = heap.stroke((*top, 0.5), (foot, 54, 2))
        heap.fill(shrink(cloth) & shift(fold, -2, 0), C.PAPER)
        heap.fill(shrink(cloth) & fold, C.WOOD6)
    heap.fill(cloth & heap.line((3, 34), (30, 39), (61, 35), width=2), C.WOOD3)
    heap.shadow(heap.area(4, 48, 57, 13, 4))
    return heap.image


def chimney() -> Pixels:
    stack = Canvas(64, 64)
    brickwork(stack, 12, 6, (C.WOOD1, C.RUST, C.WINE3, C.WINE3, C.RUST))
    stack.fill(~stack.area(1, 0, 62, 62), C.INK)
    stack.block(1, 1, 62, 22, STONE)
    for x in (8, 35):
        stack.rect(x, 5, 21, 13, C.PANEL)
        stack.rect(x + 1, 8, 20, 10, C.INK)
    stack.darken(stack.area(1, 24, 62, 3))
    stack.block(25, 43, 14, 12, EBONY)
    stack.rect(35, 48, 2, 2, C.AMBER)
    return stack.image


def rocking_horse() -> Pixels:
    horse = Canvas(64, 64)
    for hip, hoof in ((21, 14), (41, 48)):
        horse.solid(horse.stroke((hip, 38, 3.5), (hoof, 53, 1.8)), LINEN)
    horse.solid(
        horse.stroke((4, 49, 1.6), (18, 57, 2), (44, 57, 2), (59, 49, 1.6)), COPPER
    )
    horse.solid(horse.stroke((17, 32, 2), (10, 33, 3), (8, 44, 1)), WALNUT)
    horse.solid(horse.stroke((44, 12, 3), (38, 18, 3.5), (35, 28, 2.5)), WALNUT)
    neck = horse.stroke((40, 33, 6), (45, 17, 4.6)) | horse.stroke(
        (46, 17, 5), (55, 24, 3)
    )
    ear = horse.polygon((44, 13), (46, 7), (48, 13))
    horse.solid(horse.oval(30, 35, 15, 7.5) | neck | ear, LINEN, 3)
    horse.solid(horse.area(24, 27, 11, 10, 3), COPPER)
    horse.fill(horse.line((53, 20), (51, 25), (36, 28)), C.RUST)
    horse.rect(48, 16, 2, 2, C.INK)
    horse.image[(33, 36, 34, 37), (19, 21, 40, 38)] = C.WOOD5
    horse.shadow(horse.oval(32, 58, 24, 3))
    return horse.image


def dress_form() -> Pixels:
    form = Canvas(TILE, 64)
    form.turned(form.area(14, 11, 4, 46) | form.oval(16, 57, 9, 3), WALNUT)
    waist = both_sides(form.polygon((7, 20), (12, 33), (4, 50), (16, 50), (16, 17)))
    form.turned(waist | form.oval(16, 22, 9, 6), VELVET)
    form.fill(waist & (form.y > 47) & (form.x % 2 == 0), C.PAPER)
    form.fill(form.line((11, 17), (12, 26), (19, 33), (20, 43)), C.ACCENT)
    form.shadow(form.oval(16, 58, 12, 4))
    return form.image


def post() -> Pixels:
    post = Canvas(TILE, 64)
    post.solid(both_sides(post.line((3, 15), (12, 30), width=4)), OAK)
    post.solid(post.area(4, 48, 24, 12, 2), MARBLE._replace(base=C.SLATE3), 2)
    post.turned(post.area(8, 14, 16, 41), OAK)
    post.darken(post.area(9, 16, 14, 38) & (Canvas(64, TILE).streaks(9, 4).T < 0.16))
    post.block(1, 9, 30, 7, OAK)
    post.solid(post.area(8, 42, 16, 3), STONE)
    post.shadow(post.oval(16, 57, 14, 5))
    return post.image


def joist() -> Pixels:
    """A beam across the floor: a piece that repeats, and its east end."""
    beam = Canvas(64, TILE)
    beam.block(-2, 17, 63, 10, WALNUT)
    beam.block(-2, 5, 63, 12, OAK)
    grain = np.tile(Canvas(TILE, TILE).streaks(9, 3), 2) < 0.16
    beam.darken(grain & (beam.area(0, 6, 60, 10) | beam.area(0, 19, 60, 7)))
    beam.block(50, 5, 4, 22, STONE)
    beam.shadow(beam.area(-2, 26, 63, 4))
    return beam.image


def telescope() -> Pixels:
    scope = Canvas(64, 64)
    for foot in ((30, 52), (13, 60), (49, 60)):
        scope.solid(scope.line((31, 30), foot, width=3), OAK)
    scope.solid(scope.line((7, 37), (18, 31), width=4), EBONY)
    scope.solid(scope.line((15, 33), (36, 21), width=8), BRASS, 3)
    scope.solid(scope.line((33, 23), (54, 11), width=12), BRASS, 3)
    scope.solid(scope.line((38, 20), (47, 15), width=13), VELVET, 2)
    scope.solid(scope.oval(55, 11, 4, 6.5), BAIZE._replace(light=C.TEXT))
    scope.solid(scope.oval(31, 31, 3.5), STONE)
    scope.shadow(scope.oval(31, 58, 19, 3))
    return scope.image


def easel() -> Pixels:
    easel = Canvas(TILE, 64)
    easel.solid(both_sides(easel.line((15, 9), (6, 60), width=2)), OAK)
    easel.block(4, 17, 24, 27, LINEN)
    easel.rect(6, 19, 20, 15, C.TEAL3)
    easel.fill(easel.area(6, 34, 20, 7) & (easel.y < 34 + easel.x * 5 % 7), C.TEAL3)
    easel.stamp(load_grids("room")["lady"][:14], 8, 21)
    easel.block(2, 45, 28, 2, OAK)
    easel.shadow(easel.oval(16, 59, 11, 3))
    return easel.image


def pieces() -> list[Piece]:
    return [
        Piece("chimney", chimney(), "w"),
        Piece("crates", crates(), "f"),
        Piece("dust_sheet", dust_sheet(), "f"),
        Piece("rocking_horse", rocking_horse(), ".. ll"),
        Piece("telescope", telescope(), ".. ll"),
        Piece("easel", easel(), ". p"),
        Piece("dress_form", dress_form(), ". p"),
        Piece("post", post(), ". p"),
        Piece("trunk", trunk(), "f"),
        Piece("joist", joist(), "l"),
        Piece("crate", crate(), "f"),
    ]
