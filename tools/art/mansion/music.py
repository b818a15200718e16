"""The instruments of the ballroom and the music room."""

from mansion.canvas import BRASS, COPPER, EBONY, OAK, SILVER, VELVET, WALNUT, Canvas
from mansion.piece import TILE, Piece
from palette import C
from pixels import Pixels, grow, shift, shrink


def keyboard(canvas: Canvas, x: int, y: int, width: int, height: int) -> None:
    keys = canvas.area(x, y, width, height)
    key, within = divmod(canvas.x - x, 3)
    canvas.fill(grow(keys), C.INK)
    canvas.fill(keys, C.TEXT)
    canvas.fill(keys & (within == 2), C.DIM)
    sharps = (within > 0) & (key % 7 != 2) & (key % 7 != 6)
    canvas.fill(keys & sharps & (canvas.y < y + height * 0.55), C.INK)


def organ() -> Pixels:
    organ = Canvas(128, 96)
    organ.block(3, 26, 122, 40, WALNUT)
    for index, x in enumerate(range(8, 120, 8)):
        top = (8, 14, 20, 22, 14, 7, 2)[min(index, 13 - index)]
        pipe = organ.area(x, top, 7, 50 - top) | organ.oval(x + 3.5, 50, 3, 7)
        organ.turned(pipe, BRASS if top < 10 else SILVER)
        organ.fill(organ.oval(x + 3.5, 44, 1.6, 2.2), C.INK)
        organ.rect(x + 1, top, 5, 1, C.PANEL)
    organ.block(2, 57, 124, 35, WALNUT)
    organ.block(1, 55, 126, 4, OAK)
    for x in (6, 102):
        organ.panel(x, 63, 20, 25, WALNUT)
        organ.image[68:85:5, x + 6 : x + 16 : 4] = C.PAPER
    keyboard(organ, 37, 63, 54, 6)
    keyboard(organ, 33, 71, 62, 7)
    organ.rect(33, 81, 62, 11, C.INK)
    organ.image[86:92, 36:93:4] = organ.image[86:92, 37:94:4] = C.WOOD6
    organ.shadow(organ.area(3, 88, 122, 6))
    return organ.image


def piano() -> Pixels:
    piano = Canvas(96, 96)
    lid = piano.area(5, 3, 50, 58, 20) | piano.area(5, 30, 86, 32)
    lid = (lid | piano.area(40, 16, 36, 20)) & ~piano.oval(86, 8, 32, 29)
    for x in (9, 81):
        piano.turned(piano.area(x, 70, 6, 17), EBONY)
        piano.block(x + 1, 87, 4, 2, BRASS)
    piano.solid(shift(lid, 0, 9) | piano.area(5, 56, 86, 22), EBONY, 3)
    piano.solid(lid, EBONY)
    frame = shrink(lid, 4) & (piano.y < 49)
    piano.fill(frame, C.AMBER)
    piano.fill(shrink(frame, 2), C.RUST)
    piano.fill(shrink(frame, 2) & (piano.x % 3 == 0), C.WOOD7)
    piano.fill(frame & ((piano.x + piano.y // 4) % 22 < 2), C.AMBER)
    piano.rect(10, 43, 76, 2, C.WINE1)
    keyboard(piano, 11, 64, 74, 9)
    for x in (37, 48):
        piano.fill(grow(piano.area(x, 48, 10, 12)), C.INK)
        piano.rect(x, 48, 10, 12, C.PAPER)
        piano.image[50:59:3, x + 1 : x + 9] = C.WOOD5
    for x in (34, 59):
        piano.block(x, 86, 3, 7, WALNUT)
    piano.solid(piano.area(32, 80, 32, 9, 3), VELVET, 2)
    piano.shadow(piano.area(8, 60, 82, 30, 6))
    return piano.image


def harp() -> Pixels:
    harp = Canvas(TILE, 64)
    strung = harp.polygon((6, 14), (27, 21), (11, 54), (6, 54))
    harp.fill(strung & (harp.x % 3 == 0), C.PAPER)
    harp.solid(harp.stroke((27, 21, 2), (12, 55, 4)), COPPER, 2)
    harp.solid(
        harp.stroke((6, 11, 2), (13, 12, 2.2), (20, 19, 2), (27, 18, 2.5)), BRASS
    )
    harp.turned(harp.area(4, 9, 4, 48) | harp.oval(6, 8, 3.5), BRASS)
    harp.solid(harp.area(3, 55, 20, 5, 2), BRASS)
    harp.shadow(harp.oval(15, 58, 13, 4))
    return harp.image


def cello() -> Pixels:
    cello = Canvas(TILE, 64)
    cello.rect(15, 56, 2, 5, C.DIM)
    body = cello.oval(16, 47, 12, 10) | cello.oval(16, 31, 9, 7)
    cello.solid(body | cello.area(10, 32, 12, 12), COPPER, 3)
    cello.solid(cello.area(14, 12, 4, 26) | cello.oval(16, 11, 3, 4), EBONY)
    cello.rect(15, 15, 1, 36, C.PAPER)
    cello.rect(13, 44, 6, 1, C.WOOD7)
    cello.rect(14, 49, 4, 6, C.INK)
    for x in (10, 21):
        cello.rect(x, 40, 1, 8, C.INK)
    cello.shadow(cello.oval(16, 58, 11, 4))
    return cello.image


def pieces() -> list[Piece]:
    return [
        Piece("organ", organ(), "f"),
        Piece("piano", piano(), "ff. fff fff"),
        Piece("harp", harp(), ". l"),
        Piece("cello", cello(), ". p"),
    ]
