"""The checkpoint's street lamp, and the princess: a stargazer in a starry cloak."""

from palette import C
from pixels import Pixels, sheet

from .canvas import BRASS, DARK_STONE, PALE, STONE, VERDIGRIS, Canvas

CELL = (64, 80)


def street_lamp(flame: int | None) -> Pixels:
    cell = Canvas(CELL)
    post = cell.box(30, 30, 4, 48) | cell.shape((28, 68), (35, 68), (38, 79), (25, 79))
    cell.shade(post | cell.box(23, 36, 18, 2) | cell.oval(32, 50, 3.5, 2), STONE)
    glass = cell.shape((22, 13), (41, 13), (37, 29), (26, 29))
    cell.fill(glass, C.SLATE1 if flame is None else C.FLAME)
    if flame is not None:
        cell.fill(cell.stroke((32, 24, 3.5), (32 + flame, 16, 1)), C.FLAME_CORE)
    for x, foot in ((22, 26), (41, 37)):
        cell.fill(cell.line((x, 13), (foot, 29)), C.SLATE3)
    cell.shade(
        cell.shape((19, 13), (28, 6), (35, 6), (44, 13)) | cell.oval(32, 4, 2, 2.5),
        STONE,
    )
    cell.rect(25, 29, 14, 2, C.DIM)
    return cell.outlined()


def princess(hop: int, arms: int, is_glad: bool) -> Pixels:
    """`arms` is how high her hands are."""
    cell = Canvas(CELL)
    y = 34 - hop
    skin = (C.WOOD6, C.WOOD7, C.WOOD7)
    for x in (26, 33):
        cell.part(cell.box(x, y + 38, 5, 7), (C.WOOD1, C.WOOD3, C.WOOD5))
    cell.part(
        cell.stroke((25, y + 10, 4), (20, y + 20, 3), (20 - hop / 2, y + 31, 1.5)),
        DARK_STONE,
    )
    cloak = cell.shape((27, y + 20), (37, y + 20), (42, y + 38), (21, y + 38))
    cell.part(cloak, VERDIGRIS, 3)
    cell.fill(
        cell.shape((31, y + 21), (33, y + 21), (35, y + 38), (28, y + 38)), C.TEXT
    )
    for x, down in ((25, 34), (38, 33), (27, 28), (36, 27)):
        cell.rect(x, y + down, 1, 1, C.FLAME_CORE)
    for side in (-1, 1):
        cell.part(
            cell.stroke(
                (32 + side * 6, y + 24, 2), (32 + side * 12, y + 28 - arms, 1.8)
            ),
            VERDIGRIS,
        )
        cell.part(cell.oval(32 + side * 13, y + 28 - arms, 2, 2), skin)
    cell.part(cell.oval(32, y + 11, 10.5, 9.5), DARK_STONE, 3)
    cell.shade(cell.oval(32, y + 14, 7.5, 6.5), skin)
    cell.fill(cell.oval(29, y + 7, 7, 3.5), C.SLATE1)
    for x in (27, 34):
        cell.rect(x, y + 12, 3, 4, C.INK)
        cell.rect(x, y + 12, 1, 2, C.WHITE)
        cell.rect(x - 1 if x < 32 else x + 2, y + 17, 2, 1, C.SKIN1)
    if is_glad:
        cell.rect(30, y + 17, 4, 1, C.WHITE)
        cell.rect(31, y + 18, 2, 1, C.RUST)
    else:
        cell.rect(31, y + 18, 2, 1, C.WOOD1)
    cell.part(cell.oval(32, y, 5, 5) & ~cell.oval(32, y - 2.5, 4, 4), PALE)
    cell.rect(31, y - 2, 2, 2, C.SPIRIT)
    return cell.image


def caged(arms: int) -> Pixels:
    cell = Canvas(CELL)
    cell.put(princess(2, arms, False))
    for half in (28, 20, 10):
        bars = (
            cell.oval(32, 34, half, 26)
            & ~cell.oval(32, 35, half - 1.5, 25)
            & cell.box(0, 0, 64, 34)
        )
        bars |= cell.box(32 - half, 34, 1, 44) | cell.box(31 + half, 34, 1, 44)
        cell.fill(bars, C.AMBER)
    cell.part(cell.box(2, 75, 60, 4) | cell.box(6, 23, 52, 2), BRASS)
    cell.part(cell.oval(32, 5, 4, 4) & ~cell.oval(32, 5, 2, 2), BRASS)
    return cell.image


def build() -> Pixels:
    lamps = [street_lamp(flame) for flame in (None, -1, 1)]
    free = [princess(0, 6, True), princess(5, 13, True)]
    return sheet(CELL, 7, [[*lamps, caged(2), caged(8), *free]])
