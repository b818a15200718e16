"""Tiles that are only pictures. They are darker than whatever can be stood on."""

from palette import C
from pixels import Pixels, recolour

from .canvas import BRASS, DARK_STONE, STONE, Canvas, masonry, mirrored
from .roofs import TILE, cut, slates

FAR = {C.SLATE1: C.PANEL, C.SLATE2: C.SLATE1, C.SLATE3: C.SLATE1, C.DIM: C.SLATE2}


def gable() -> list[Pixels]:
    """Its left slope, its inside, its right slope, a round window, and its peak."""
    inside = recolour(slates(3).image, FAR)

    def cut_to(*corners: tuple[int, int]) -> Pixels:
        cell = Canvas()
        cell.put(inside)
        cell.fill(~cell.shape(*corners, (32, 32), (0, 32)), C.CLEAR)
        cell.fill(cell.line(*corners, width=3) & (cell.image > 0), C.SLATE2)
        return cell.image

    eye = Canvas()
    eye.put(inside)
    eye.fill(eye.oval(16, 16, 9, 9), C.SLATE2)
    eye.fill(eye.oval(16, 16, 7, 7), C.PANEL)
    eye.fill(
        eye.oval(16, 16, 6, 6) & ~eye.box(15, 0, 2, 32) & ~eye.box(0, 15, 32, 2),
        C.ORANGE,
    )
    slope = cut_to((-1, 32), (32, -1))
    peak = Canvas()
    peak.rect(15, 4, 2, 16, C.SLATE2)
    peak.fill(peak.oval(16, 9, 2.5, 2.5), C.SLATE2)
    peak.put(cut_to((-1, 32), (15, 16), (16, 16), (32, 32)))
    return [slope, inside, mirrored(slope), eye.image, peak.image]


def far_chimney() -> list[Pixels]:
    cell = Canvas((32, 64))
    cell.put(masonry((24, 64), (8, 4), C.PANEL, (C.SLATE1,), 2)[20:], 4, 20)
    for x, top in ((7, 6), (18, 10)):
        cell.shade(cell.box(x, top, 7, 14) | cell.box(x - 1, top, 9, 2), DARK_STONE)
    cell.shade(cell.box(2, 18, 28, 4), DARK_STONE)
    return cut(cell.image)


def weathervane() -> list[Pixels]:
    """A fish that swims in the wind."""
    cell = Canvas((32, 64))
    cell.fill(
        cell.box(15, 12, 2, 52) | cell.box(7, 30, 18, 1) | cell.oval(16, 40, 3, 3),
        C.SLATE2,
    )
    cell.shade(cell.shape((12, 63), (15, 52), (16, 52), (19, 63)), DARK_STONE)
    fish = cell.oval(19, 12, 9, 4.5) | cell.shape((3, 6), (12, 12), (3, 17))
    cell.shade(fish, (C.SLATE1, C.SLATE1, C.SLATE2))
    cell.rect(23, 10, 2, 2, C.INK)
    return cut(cell.image)


def gargoyle() -> Pixels:
    """It leans out from a wall on its left."""
    cell = Canvas()
    cell.shade(cell.shape((2, 14), (4, 2), (10, 6), (15, 3), (14, 15)), DARK_STONE)
    cell.part(
        cell.stroke((0, 19, 6), (12, 18, 5), (21, 14, 3.5))
        | cell.shape((0, 22), (10, 22), (0, 30)),
        STONE,
    )
    head = cell.oval(23, 13, 5, 4.5) | cell.box(24, 11, 7, 3) | cell.box(23, 17, 6, 2)
    cell.part(head | cell.shape((19, 10), (18, 4), (23, 9)), STONE)
    cell.rect(24, 11, 2, 1, C.INK)
    return cell.outlined()


def cat() -> Pixels:
    cell = Canvas()
    body = cell.oval(15, 26, 6, 7) | cell.oval(17, 17, 5, 4)
    body |= cell.shape((13, 16), (13, 10), (17, 14)) | cell.shape(
        (21, 16), (21, 10), (17, 14)
    )
    cell.shade(
        body | cell.stroke((10, 30, 1.3), (4, 27, 1.2), (5, 19, 1.2)),
        (C.INK, C.PANEL, C.SLATE2),
    )
    for x in (15, 19):
        cell.rect(x, 16, 1, 2, C.FLAME)
    return cell.image


def railing() -> Pixels:
    cell = Canvas()
    for x in (0, 16, 32):
        cell.fill(cell.oval(x, 25, 6, 6) & ~cell.oval(x, 25, 5, 5), C.SLATE2)
    for x in (7, 23):
        cell.fill(cell.box(x, 14, 2, 18) | cell.oval(x + 1, 14, 2, 2), C.SLATE2)
    cell.rect(0, 18, 32, 1, C.SLATE2)
    return cell.image


def washing() -> list[Pixels]:
    cell = Canvas((96, 32))
    cell.fill(cell.box(1, 0, 2, 32) | cell.box(93, 0, 2, 32), C.WOOD3)
    cell.fill(cell.stroke((2, 2, 0.6), (48, 7, 0.6), (94, 2, 0.6)), C.SLATE3)
    shirt = cell.box(16, 5, 12, 15) | cell.box(11, 5, 22, 5)
    cell.shade(shirt, STONE)
    cell.shade(
        cell.shape((40, 7), (60, 7), (62, 25), (51, 23), (41, 25)),
        (C.WINE1, C.WINE2, C.WINE3),
    )
    for x in (69, 78):
        cell.shade(
            cell.box(x, 6, 4, 10) | cell.box(x, 13, 7, 3), (C.TEAL1, C.TEAL2, C.TEAL3)
        )
    return cut(cell.image)


def battlement() -> Pixels:
    cell = Canvas()
    cell.shade(cell.box(0, 24, 32, 8) | cell.box(7, 12, 18, 12), DARK_STONE)
    return cell.image


def post() -> Pixels:
    cell = Canvas()
    cell.rect(13, 0, 6, 32, C.WOOD2)
    cell.rect(18, 0, 1, 32, C.WOOD4)
    cell.rect(12, 14, 8, 3, C.WOOD1)
    return cell.image


def pillar() -> Pixels:
    cell = Canvas()
    for x, colour in (
        (4, C.PANEL),
        (7, C.SLATE1),
        (20, C.SLATE2),
        (24, C.SLATE1),
        (27, C.PANEL),
        (28, C.CLEAR),
    ):
        cell.rect(x, 0, 32, 32, colour)
    cell.rect(4, 31, 24, 1, C.PANEL)
    return cell.image


def tall_window() -> list[Pixels]:
    cell = Canvas((32, 64))
    cell.fill(cell.arch(2, 2, 28, 60), C.SLATE2)
    glass = cell.arch(5, 5, 22, 54)
    cell.fill(glass, C.TEAL3)
    cell.fill(glass & cell.box(0, 0, 32, 30), C.TEAL4)
    for y in range(-24, 64, 12):
        cell.fill(
            glass & (cell.line((4, y), (28, y + 24)) | cell.line((27, y), (3, y + 24))),
            C.TEAL1,
        )
    cell.fill(cell.oval(16, 17, 4, 4), C.SPIRIT)
    return cut(cell.image)


def banner() -> list[Pixels]:
    cell = Canvas((32, 64))
    cell.shade(
        cell.shape((6, 4), (25, 4), (25, 58), (15.5, 49), (6, 58)),
        (C.WINE1, C.WINE2, C.WINE3),
    )
    cell.fill(cell.oval(16, 24, 6, 6) & ~cell.oval(18.5, 22, 5, 5), C.WOOD7)
    cell.rect(3, 2, 26, 2, C.WOOD6)
    return cut(cell.image)


def barrel() -> Pixels:
    cell = Canvas()
    cell.part(
        cell.oval(16, 19, 11, 20) & cell.box(0, 7, 32, 25),
        (C.WOOD1, C.WOOD2, C.WOOD4),
        3,
    )
    for y in (12, 25):
        cell.rect(6, y, 20, 2, C.SLATE2)
    return cell.image


def cobweb() -> Pixels:
    cell = Canvas()
    for far in (10, 19, 28):
        cell.fill(
            cell.line(
                (far, 0),
                (far * 0.72, far * 0.3),
                (far * 0.6, far * 0.6),
                (far * 0.3, far * 0.72),
                (0, far),
            ),
            C.SLATE3,
        )
    for tip in ((28, 11), (22, 22), (11, 28)):
        cell.fill(cell.line((0, 0), tip), C.SLATE3)
    return cell.image


def sconce() -> Pixels:
    cell = Canvas(TILE)
    cell.part(
        cell.shape((10, 18), (21, 18), (17, 23), (16, 30), (15, 30), (14, 23)), BRASS
    )
    cell.fill(cell.stroke((16, 13, 4), (15, 8, 2.4), (17, 3, 0.8)), C.FLAME)
    cell.fill(cell.oval(16, 14, 2, 3), C.FLAME_CORE)
    return cell.image


def nook() -> Pixels:
    """The back of a room behind a false wall."""
    return masonry(TILE, (16, 8), C.INK, (C.PANEL,), 1)


def chain() -> Pixels:
    cell = Canvas()
    for y in (4, 20):
        cell.fill(cell.oval(16, y, 3, 5) & ~cell.oval(16, y, 1.5, 3.5), C.SLATE2)
        cell.rect(15, y + 3, 2, 10, C.SLATE1)
    return cell.image


def lantern() -> Pixels:
    cell = Canvas()
    cell.rect(15, 0, 2, 8, C.SLATE2)
    cell.part(
        cell.shape((8, 11), (15, 6), (16, 6), (23, 11), (21, 28), (10, 28)), DARK_STONE
    )
    cell.fill(cell.shape((11, 13), (20, 13), (19, 25), (12, 25)), C.FLAME)
    cell.fill(cell.oval(16, 20, 2, 4), C.FLAME_CORE)
    return cell.image


def ivy() -> Pixels:
    cell = Canvas()
    for x, length in ((5, 16), (14, 28), (24, 21)):
        cell.rect(x, 0, 1, length, C.TEAL1)
        for y in range(2, length, 5):
            leaf = cell.oval(x + (2 if y % 2 else -1), y, 2.6, 2.2)
            cell.shade(leaf, (C.TEAL1, C.TEAL2, C.TEAL3))
    return cell.image
