"""The furniture of the rooms where the family lived."""

import numpy as np

from mansion.canvas import (
    BAIZE,
    BRASS,
    COPPER,
    JADE,
    LINEN,
    OAK,
    PEARL,
    SILVER,
    VELVET,
    WALNUT,
    Canvas,
    Stuff,
    both_sides,
)
from mansion.piece import TILE, Piece
from palette import C
from pixels import Mask, Pixels, grow, shift, shrink

SPINES = (C.RUST, C.WINE3, C.TEAL3, C.SLATE3, C.WOOD7, C.TEAL2, C.RUST, C.ORANGE)


def books(shelf: Canvas, left: int, right: int, foot: int, seed: int) -> None:
    random = np.random.RandomState(seed)
    x = left
    while x < right - 2:
        width = min(random.randint(3, 6), right - x)
        height, colour = random.randint(8, 13), SPINES[random.randint(len(SPINES))]
        if random.rand() > 0.1:
            shelf.rect(x, foot - height, width, height, colour)
            shelf.darken(shelf.area(x + width - 1, foot - height, 1, height))
            shelf.rect(
                x, foot - height + 2, width - 1, 1, C.PAPER if x % 2 else C.AMBER
            )
        x += width


def bookcase(seed: int) -> Pixels:
    case = Canvas(64, 64, C.INK)
    case.solid(case.area(0, 1, 64, 61), WALNUT)
    case.block(0, 1, 64, 9, OAK)
    case.grain(case.y < 10, OAK, seed)
    for foot in (26, 42, 58):
        case.rect(3, foot - 14, 58, 14, C.INK)
        books(case, 4, 60, foot, seed + foot)
        case.rect(3, foot, 58, 1, C.WOOD7)
    return case.image


def ladder() -> Pixels:
    ladder = Canvas(TILE, 64)
    for y in range(12, 60, 9):
        ladder.block(9, y, 14, 2, OAK)
    ladder.solid(both_sides(ladder.line((9, 4), (6, 62), width=3)), OAK)
    return ladder.image


def table_top(table: Canvas, top: Mask, stuff: Stuff, foot: int) -> None:
    """A slab with its apron, on two front legs that reach down to `foot`."""
    rows, columns = np.nonzero(top)
    left, right, front = int(columns.min()), int(columns.max()), int(rows.max())
    for x in (left + 3, right - 7):
        leg = table.area(x, front, 5, foot - front) | table.oval(
            x + 2.5, front + 8, 3.5
        )
        table.turned(leg, WALNUT)
    table.solid(shift(top, 0, 5), WALNUT)
    table.solid(top, stuff)
    table.grain(top, stuff, left + right)
    table.shadow(table.area(left + 2, front, right - left - 2, foot - front + 1, 3))


def open_book(table: Canvas, x: int, y: int) -> None:
    table.block(x - 1, y + 1, 21, 12, COPPER)
    table.rect(x, y, 19, 12, C.PAPER)
    table.image[y + 2 : y + 11 : 2, x + 2 : x + 17] = C.WOOD6
    table.rect(x + 8, y, 3, 12, C.PAPER)
    table.rect(x + 9, y, 1, 15, C.RUST)


def desk() -> Pixels:
    desk = Canvas(96, 64)
    for x in (5, 65):
        desk.block(x, 36, 26, 24, WALNUT)
        for y in (41, 50):
            desk.panel(x + 2, y, 22, 8, WALNUT)
            desk.rect(x + 11, y + 3, 4, 2, C.AMBER)
    desk.block(3, 6, 90, 32, OAK)
    desk.fill(desk.area(7, 9, 82, 25, 3), C.AMBER)
    desk.fill(desk.area(8, 10, 80, 23, 3), C.TEAL2)
    open_book(desk, 37, 15)
    for index, stuff in enumerate((VELVET, BAIZE, COPPER)):
        desk.block(12 + index % 2 * 2, 20 - index * 5, 15, 8, stuff)
        desk.rect(13 + index % 2 * 2, 26 - index * 5, 13, 1, C.PAPER)
    desk.solid(desk.oval(72, 24, 3.5), SILVER)
    desk.solid(desk.stroke((72, 22, 0.6), (76, 12, 2.4), (82, 4, 0.8)), PEARL)
    desk.shadow(desk.area(5, 36, 88, 25))
    return desk.image


def banquet() -> Pixels:
    """Two ends, and between them two tiles that repeat to any length."""
    table = Canvas(128, 64)
    table_top(table, table.area(4, 4, 120, 38), OAK, 61)
    cloth = table.area(3, 3, 122, 46, 3) | (
        table.area(3, 48, 122, 5)
        & (table.y < 49 + 3 * abs(np.sin(table.x * np.pi / 16)))
    )
    table.solid(cloth, SILVER)
    table.darken(cloth & (table.y > 41))
    table.darken(cloth & (table.y > 43) & (table.x % 16 < 2))
    table.rect(3, 17, 122, 11, C.WINE3)
    table.image[(18, 26), 3:125] = C.AMBER
    for x in range(16, 128, TILE):
        for y in (10, 35):
            table.solid(table.oval(x, y, 6, 4), PEARL, edge=C.SLATE3)
            table.fill(table.ring(x, y, 4, 2.6, 1), C.TEAL4)
            table.image[y - 3 : y + 3, (x - 9, x + 8)] = C.SLATE3
    table.solid(table.oval(48, 23, 11, 4), SILVER)
    table.solid(
        table.oval(48, 22, 8, 9) & (table.y < 24) | table.oval(48, 12, 2), BRASS, 2
    )
    table.turned(table.oval(80, 21, 9, 6) & (table.y > 20), SILVER)
    for x, y, stuff in ((76, 19, COPPER), (84, 19, JADE), (80, 16, BRASS)):
        table.solid(table.oval(x, y, 3), stuff)
    for x in (16, 112):
        table.turned(
            table.area(x - 3, 16, 6, 9, 2) | table.area(x - 1, 11, 2, 6), BAIZE
        )
    return table.image


def seance_table() -> Pixels:
    table = Canvas(64, 64)
    top = table.oval(32, 26, 29, 20)
    skirt = table.oval(32, 41, 29, 19) | table.area(3, 26, 58, 15)
    table.turned(skirt, Stuff(C.WOOD1, C.WINE1, C.WINE2, C.WINE3))
    table.darken(skirt & (table.x % 7 == 0))
    table.fill(skirt & ~shift(skirt, 0, -3) & (table.x % 2 == 0), C.AMBER)
    table.solid(top, VELVET, edge=C.WINE1)
    table.fill(table.ring(32, 26, 25, 16.5, 1), C.AMBER)
    for x, y in ((14, 24), (21, 32), (38, 33), (46, 25)):
        table.block(x, y, 5, 6, LINEN)
    table.solid(table.oval(32, 26, 7, 3), BRASS)
    table.solid(table.oval(32, 18, 8), JADE, 3)
    table.rect(28, 14, 3, 2, C.WHITE)
    table.shadow(table.oval(32, 46, 29, 16))
    return table.image


def billiards() -> Pixels:
    table = Canvas(128, 64)
    table_top(table, table.area(2, 2, 124, 47, 4), COPPER, 62)
    table.fill(table.area(7, 6, 114, 38), C.TEAL1)
    table.fill(table.area(9, 9, 112, 35), C.TEAL3)
    table.fill(table.area(34, 9, 1, 35) & (table.y % 2 == 0), C.TEAL4)
    for x in (8, 64, 120):
        for y in (7, 43):
            table.fill(table.oval(x, y, 4), C.AMBER)
            table.fill(table.oval(x, y, 3), C.INK)
    balls = ((40, 27, PEARL), (92, 22, COPPER), (99, 28, BRASS), (84, 33, COPPER))
    for x, y, stuff in balls:
        table.solid(table.oval(x, y, 2.5), stuff, edge=C.TEAL1)
    table.fill(table.line((15, 39), (70, 14)), C.TEAL1)
    table.fill(table.line((15, 38), (70, 13)), C.PAPER)
    return table.image


def sofa() -> Pixels:
    sofa = Canvas(96, 64)
    back = sofa.area(7, 12, 82, 28, 9) | sofa.oval(48, 18, 25, 14)
    sofa.solid(back, OAK)
    sofa.solid(shrink(back, 3), BAIZE, 2, C.WOOD2)
    tufts = ((sofa.x + sofa.y) % 12 == 0) | ((sofa.x - sofa.y) % 12 == 0)
    sofa.darken(shrink(back, 5) & tufts)
    sofa.fill(shrink(back, 5) & (sofa.x % 6 == 0) & (sofa.y % 6 == 0) & tufts, C.WOOD7)
    for x in (9, 82):
        sofa.block(x, 54, 5, 6, OAK)
    sofa.block(7, 47, 82, 8, OAK)
    for x in (15, 37, 59):
        sofa.solid(sofa.area(x, 32, 22, 18, 4), BAIZE, 3)
    sofa.solid(both_sides(sofa.area(3, 24, 13, 28, 6)), BAIZE, 3)
    sofa.solid(both_sides(sofa.oval(9, 46, 4)), OAK)
    sofa.solid(sofa.polygon((19, 25), (31, 22), (34, 35), (21, 38)), BRASS, 2)
    sofa.shadow(sofa.area(5, 44, 87, 17, 5))
    return sofa.image


def armchair() -> Pixels:
    chair = Canvas(TILE, 64)
    for x in (5, 24):
        chair.block(x, 55, 3, 5, OAK)
    chair.solid(chair.area(4, 20, 24, 30, 8), COPPER, 3)
    chair.image[27:40:6, 10:23:6] = C.WINE1
    chair.solid(chair.area(7, 42, 18, 14, 3), COPPER, 3)
    chair.solid(both_sides(chair.area(1, 36, 6, 20, 3)), COPPER, 2)
    chair.fill(chair.oval(16, 20, 6, 5) & (chair.y > 19), C.PAPER)
    chair.shadow(chair.area(3, 50, 26, 11, 4))
    return chair.image


def chair(from_behind: bool) -> Pixels:
    chair = Canvas(TILE, TILE)
    for x in (8, 22):
        chair.block(x, 22, 2, 7, OAK)
    seat, back = chair.area(7, 15, 18, 9, 2), chair.area(8, 2, 16, 15, 5)
    if from_behind:
        chair.solid(shift(seat, 0, -9), VELVET, 2)
        chair.solid(shift(back, 0, 8), OAK)
        chair.fill(shrink(shift(back, 0, 8), 3) & (chair.x % 4 > 0), C.WOOD2)
    else:
        chair.solid(back, OAK)
        chair.solid(shrink(back, 3), VELVET, edge=C.WOOD2)
        chair.solid(seat, VELVET, 2)
    chair.shadow(chair.oval(16, 27, 9, 3))
    return chair.image


def bed() -> Pixels:
    bed = Canvas(64, 96)
    head = bed.area(6, 9, 52, 20) | bed.oval(32, 12, 19, 9)
    bed.solid(head, OAK)
    bed.fill(grow(shrink(head, 4)) & ~shrink(head, 4), C.WOOD4)
    bed.block(6, 23, 52, 56, SILVER)
    for x in (10, 33):
        bed.solid(bed.area(x, 22, 21, 13, 4), PEARL, 3, C.SLATE3)
    quilt = bed.area(4, 41, 56, 41, 3)
    bed.solid(quilt, VELVET, 3)
    patch = (bed.x + bed.y) // 10 + (bed.x - bed.y) // 10 * 2
    bed.fill(shrink(quilt, 2) & (patch % 4 == 0), C.TEAL3)
    bed.fill(shrink(quilt, 2) & (patch % 4 == 3), C.WOOD7)
    bed.solid(bed.area(4, 38, 56, 6, 2), PEARL)
    bed.block(6, 78, 52, 12, OAK)
    bed.panel(11, 80, 42, 8, OAK)
    for y in (5, 68):
        for x in (2, 57):
            bed.turned(bed.area(x, y, 5, 24) | bed.oval(x + 2.5, y, 3.4), OAK)
    bed.shadow(bed.area(3, 30, 59, 63))
    return bed.image


def wardrobe() -> Pixels:
    case = Canvas(64, 64)
    case.block(4, 10, 56, 49, OAK)
    case.panel(8, 17, 22, 22, OAK)
    case.panel(8, 41, 22, 13, OAK)
    case.rect(32, 15, 25, 41, C.INK)
    for x, stuff in ((33, VELVET), (38, BAIZE)):
        case.turned(case.area(x, 19, 5, 30, 2), stuff)
    case.block(44, 16, 14, 43, OAK)
    case.panel(47, 19, 9, 35, OAK)
    case.rect(28, 36, 2, 4, C.ACCENT)
    case.solid(case.area(2, 5, 60, 8) | case.oval(32, 7, 14, 6), WALNUT)
    case.solid(case.oval(32, 7, 3), BRASS)
    case.shadow(case.area(3, 54, 59, 8))
    return case.image


def pieces() -> list[Piece]:
    return [
        Piece("banquet", banquet(), "f"),
        Piece("billiards", billiards(), "f"),
        Piece("bed", bed(), "f"),
        Piece("desk", desk(), "f"),
        Piece("sofa", sofa(), "f"),
        Piece("bookcase", bookcase(1), "f"),
        Piece("other_bookcase", bookcase(2), "f"),
        Piece("seance_table", seance_table(), "f"),
        Piece("wardrobe", wardrobe(), "f"),
        Piece("ladder", ladder()),
        Piece("armchair", armchair(), ". p"),
        Piece("chair", chair(from_behind=False), "l"),
        Piece("chair_back", chair(from_behind=True), "l"),
    ]
