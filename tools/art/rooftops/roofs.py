"""The tiles that Mario stands on. Whatever can be stood on has a bright upper edge."""

import numpy as np

from palette import C
from pixels import Pixels, darken, lighten, recolour

from .canvas import BRASS, STONE, TIMBER, Canvas, masonry, mirrored

TILE = (32, 32)
# Slates are drawn once, and these turn them into clay tiles and into copper.
CLAY = {
    C.PANEL: C.WOOD1,
    C.SLATE1: C.WINE1,
    C.SLATE2: C.WINE3,
    C.SLATE3: C.RUST,
    C.DIM: C.SKIN1,
    C.MIST: C.SKIN2,
}
COPPER = {C.SLATE1: C.TEAL1, C.SLATE2: C.TEAL2, C.SLATE3: C.TEAL3, C.DIM: C.TEAL4}


def slates(seed: int) -> Canvas:
    cell = Canvas(TILE, C.SLATE1)
    luck = np.random.RandomState(seed)
    for row in range(4, -1, -1):
        for column in range(-1, 5):
            x, y = column * 8 + row % 2 * 4, row * 8 - 8
            slate = cell.box(x, y, 7, 11) | cell.oval(x + 3.5, y + 11, 3.6, 4)
            is_pale = 0 <= x <= 24 and 0 < row < 4 and luck.rand() < 0.3
            cell.fill(cell.oval(x + 3.5, y + 12, 4.6, 4.2), C.SLATE1)
            cell.fill(slate, C.SLATE3 if is_pale else C.SLATE2)
            cell.rect(x + 5, y + 10, 1, 3, C.DIM if is_pale else C.SLATE3)
    return cell


def cap(cell: Canvas, joints: int = 16) -> Canvas:
    cell.rect(0, 0, 32, 7, C.DIM)
    cell.rect(0, 0, 32, 2, C.TEXT)
    cell.rect(0, 2, 32, 1, C.MIST)
    cell.rect(0, 6, 32, 1, C.SLATE3)
    cell.rect(0, 7, 32, 1, C.PANEL)
    for x in range(joints // 2, 32, joints):
        cell.rect(x, 3, 1, 4, C.SLATE2)
    darken(cell.image, cell.box(0, 8, 32, 2))
    return cell


def eave(cell: Canvas) -> Canvas:
    cell.rect(0, 22, 32, 10, C.PANEL)
    cell.rect(0, 23, 32, 4, C.SLATE2)
    cell.rect(0, 23, 32, 1, C.SLATE3)
    for x in range(2, 32, 8):
        cell.rect(x, 28, 4, 3, C.SLATE1)
    return cell


def left_edge(image: Pixels, trim: C = C.SLATE3) -> Pixels:
    cell = Canvas()
    cell.put(image)
    cell.rect(0, 3, 1, 29, C.INK)
    cell.rect(1, 7, 2, 25, trim)
    darken(cell.image, cell.box(3, 8, 1, 24))
    return cell.image


def with_edges(middle: Pixels, other: Pixels, trim: C = C.SLATE3) -> list[Pixels]:
    """Left, two for the middle, and right."""
    return [
        left_edge(middle, trim),
        middle,
        other,
        mirrored(left_edge(mirrored(other), trim)),
    ]


def sides(middle: Pixels, other: Pixels, trim: C) -> list[Pixels]:
    """The same for a row below the top, whose edges run all the way up."""
    tiles = with_edges(middle, other, trim)
    for tile, edge in ((tiles[0], np.s_[:4]), (tiles[3], np.s_[-4:])):
        tile[:8, edge] = tile[16:24, edge]
    return tiles


def window(cell: Canvas, pane: C, height: int = 24) -> Pixels:
    cell.fill(cell.arch(7, 3, 18, height + 2), C.INK)
    cell.fill(cell.arch(8, 4, 16, height), C.SLATE2)
    glass = cell.arch(10, 6, 12, height - 3)
    cell.fill(glass, pane)
    if pane == C.AMBER:
        cell.fill(glass & cell.oval(16, height + 3, 6, 10), C.FLAME)
    else:
        cell.fill(glass & cell.line((20, 6), (10, 18), width=2), C.SLATE1)
    cell.rect(15, 6, 2, height - 3, C.WOOD1)
    cell.rect(10, 14, 12, 1, C.WOOD1)
    cell.rect(6, height + 3, 20, 2, C.SLATE3)
    return cell.image


def roof(swaps: dict[C, C]) -> list[Pixels]:
    """Four tiles each of ridge, slope and eave, and a dormer."""
    tiles = with_edges(cap(slates(1)).image, cap(slates(2)).image)
    tiles += sides(slates(3).image, slates(4).image, C.SLATE3)
    tiles += sides(eave(slates(5)).image, eave(slates(6)).image, C.SLATE3)
    dormer = slates(7)
    dormer.part(dormer.shape((3, 11), (15.5, 1), (28, 11)), STONE)
    dormer.part(dormer.box(7, 11, 18, 19), STONE)
    dormer.fill(dormer.oval(16, 19, 6, 6), C.PANEL)
    dormer.fill(
        dormer.oval(16, 19, 5, 5)
        & ~dormer.box(15, 0, 2, 32)
        & ~dormer.box(0, 18, 32, 1),
        C.AMBER,
    )
    return [recolour(tile, swaps) for tile in (*tiles, dormer.image)]


def hip(swaps: dict[C, C]) -> list[Pixels]:
    """The slanting end of a roof, three tiles tall. It hangs beside the solid tiles."""
    cell = Canvas((32, 96))
    cell.put(np.vstack([slates(3).image, slates(4).image, eave(slates(5)).image]))
    darken(cell.image, cell.box(0, 0, 32, 86))
    slope = ((31, 4), (28, 40), (22, 70), (14, 86))
    cell.fill(~cell.shape(*slope, (14, 90), (22, 91), (31, 95)), C.CLEAR)
    cell.fill(cell.line(*slope), C.SLATE3)
    return cut(recolour(cell.outlined(), swaps))


def wall(seed: int, is_brick: bool) -> Canvas:
    cell = Canvas()
    faces = (C.WOOD2, C.WOOD2, C.WINE1, C.WOOD2) if is_brick else (C.SLATE1,)
    cell.put(masonry(TILE, (16, 8), C.WOOD1 if is_brick else C.PANEL, faces, seed))
    return cell


def house_front(is_brick: bool) -> list[Pixels]:
    """Four of wall, a dark window and a lit one."""
    tiles = sides(
        wall(1, is_brick).image,
        wall(2, is_brick).image,
        C.WOOD3 if is_brick else C.SLATE2,
    )
    return tiles + [window(wall(3, is_brick), pane) for pane in (C.PANEL, C.AMBER)]


def ashlar(seed: int) -> Canvas:
    cell = Canvas()
    cell.put(masonry(TILE, (32, 16), C.SLATE1, (C.SLATE2,), seed))
    for x, y in np.random.RandomState(seed).randint(2, 28, size=(5, 2)):
        darken(cell.image, cell.box(x, y, 3, 1))
    return cell


def stonework(swaps: dict[C, C]) -> list[Pixels]:
    """Four of the top course and four of those below."""
    tiles = with_edges(cap(ashlar(1), 32).image, cap(ashlar(2), 32).image)
    return [
        recolour(tile, swaps)
        for tile in tiles + sides(ashlar(3).image, ashlar(4).image, C.SLATE3)
    ]


def cracked(image: Pixels) -> Pixels:
    cell = Canvas()
    cell.put(image)
    crack = cell.line((19, 2), (14, 11), (18, 17), (12, 29)) | cell.line(
        (18, 17), (25, 21)
    )
    lighten(cell.image, np.roll(crack, 1, axis=1))
    cell.fill(crack, C.INK)
    return cell.image


def chimney(columns: int) -> list[Pixels]:
    """Its top row of tiles, then its stack."""
    width = 32 * columns
    cell = Canvas((width, 64))
    cell.put(
        masonry(
            (width, 64), (8, 4), C.WINE1, (C.RUST, C.RUST, C.RUST, C.WINE3, C.WOOD6), 5
        )
    )
    darken(cell.image, cell.box(0, 0, 7, 64) | cell.box(0, 12, width, 3))
    lighten(cell.image, cell.box(width - 5, 0, 3, 64) & (cell.image == C.RUST))
    for x in (0, width - 2):
        cell.rect(x, 0, 2, 64, C.INK)
    cell.image[:, [0, -1]] = C.CLEAR
    cell.part(cell.box(1, 0, width - 2, 11), (C.SLATE3, C.DIM, C.TEXT), 3)
    cell.rect(5, 5, width - 10, 2, C.SLATE2)
    return cut(cell.image)


def pipe() -> list[Pixels]:
    """A riveted brass flue with a grating, two tiles wide."""
    cell = Canvas((64, 64))
    bands = (
        (3, C.INK),
        (4, C.WOOD2),
        (10, C.WOOD4),
        (20, C.WOOD6),
        (40, C.WOOD7),
        (46, C.PAPER),
        (49, C.WOOD7),
        (55, C.WOOD5),
        (60, C.INK),
        (61, C.CLEAR),
    )
    for x, colour in bands:
        cell.rect(x, 0, 64, 64, colour)
    darken(cell.image, cell.box(4, 44, 56, 1) | cell.box(4, 52, 56, 1))
    for x in range(8, 60, 8):
        cell.rect(x, 47, 2, 2, C.WOOD2)
    cell.part(cell.shape((1, 0), (62, 0), (62, 6), (58, 14), (5, 14), (1, 6)), BRASS, 3)
    for x in range(12, 52, 7):
        cell.rect(x, 5, 4, 6, C.WOOD1)
    return cut(cell.image)


def cut(image: Pixels) -> list[Pixels]:
    """Row by row."""
    return [
        image[y : y + 32, x : x + 32]
        for y in range(0, image.shape[0], 32)
        for x in range(0, image.shape[1], 32)
    ]


def ledges() -> list[Pixels]:
    def plank(has_bracket: bool) -> Pixels:
        cell = Canvas()
        if has_bracket:
            curl = cell.stroke((5, 9, 1), (6, 20, 1), (13, 13, 1), (24, 9, 1))
            cell.fill(curl, C.SLATE3)
        cell.rect(0, 0, 32, 9, C.INK)
        cell.shade(cell.box(0, 0, 32, 8), TIMBER)
        cell.rect(0, 0, 32, 2, C.PAPER)
        cell.rect(0 if has_bracket else 20, 2, 1, 6, C.WOOD2)
        return cell.image

    return [plank(True), plank(False), mirrored(plank(True))]


def spikes() -> Pixels:
    cell = Canvas()
    for x in (5, 15, 25):
        cell.shade(
            cell.shape(
                (x - 3, 21),
                (x, 11),
                (x + 1, 11),
                (x + 4, 21),
                (x + 1, 24),
                (x + 1, 31),
                (x, 31),
                (x, 24),
            ),
            (C.DIM, C.MIST, C.TEXT),
        )
        cell.rect(x, 11, 2, 4, C.DANGER)
    cell.rect(0, 28, 32, 2, C.SLATE3)
    return cell.outlined()


def brick() -> Pixels:
    cell = Canvas(TILE, C.INK)
    cell.put(masonry((30, 30), (15, 10), C.WOOD1, (C.RUST,), 1), 1, 1)
    for y in (1, 11, 21):
        lighten(cell.image, cell.box(1, y, 30, 1) & (cell.image == C.RUST))
    cell.rect(1, 0, 30, 2, C.AMBER)
    return cell.image


def block(emblem: str) -> Pixels:
    """A strongbox with brass corners. Its round window is lit while there is something in it."""
    cell = Canvas(TILE, C.INK)
    cell.shade(
        cell.box(1, 0, 30, 31),
        (C.WOOD5, C.WOOD7, C.PAPER) if emblem else (C.WOOD2, C.WOOD3, C.WOOD7),
        3,
    )
    for x in (1, 25):
        for y in (1, 25):
            cell.shade(cell.box(x, y, 6, 6), BRASS if emblem else STONE)
    cell.fill(cell.oval(16, 16, 10, 10), C.AMBER if emblem else C.WOOD2)
    cell.fill(cell.oval(16, 16, 8.5, 8.5), C.WOOD1)
    if emblem == "moon":
        cell.fill(cell.oval(16, 16, 6.5, 6.5) & ~cell.oval(19, 14, 5, 5), C.FLAME)
    elif emblem == "spark":
        spark = cell.shape(
            (15.5, 9),
            (17, 14),
            (22, 15.5),
            (17, 17),
            (15.5, 22),
            (14, 17),
            (9, 15.5),
            (14, 14),
        )
        cell.fill(spark, C.SPIRIT)
    return cell.image


def gate() -> Pixels:
    cell = Canvas()
    bars = cell.box(5, 0, 4, 32) | cell.box(14, 0, 4, 32) | cell.box(23, 0, 4, 32)
    cell.part(bars | cell.box(1, 14, 30, 4), (C.SLATE3, C.DIM, C.DIM))
    for x in (6, 15, 24):
        cell.rect(x, 15, 2, 2, C.SPIRIT)
    return cell.image
