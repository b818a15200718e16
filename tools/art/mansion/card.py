"""The mode's picture in the menu: the house on its hill, with a beam at one window."""

from mansion.canvas import Canvas, both_sides
from palette import C
from pixels import Pixels, dither, shift

SIZE = (128, 72)


def sky(card: Canvas) -> None:
    for colour, start in ((C.SLATE1, 6), (C.SLATE2, 30), (C.WINE3, 50)):
        card.fill(dither(SIZE, (card.y - start) / 16), colour)
    card.image[(5, 14, 8, 24, 3, 30), (8, 20, 40, 5, 120, 122)] = C.MIST
    # The moon is the lord of the house, looking over his roof.
    card.fill(card.oval(94, 24, 24) & dither(SIZE, 0.5), C.SLATE3)
    card.fill(card.oval(94, 24, 21), C.MIST)
    card.fill(card.oval(92, 22, 19) & card.oval(94, 24, 21), C.TEXT)
    for x, side in ((86, 1), (101, -1)):
        eye = card.oval(x, 19, 4.5) & (card.y > 16 + (card.x - x) * side * 0.6)
        card.fill(shift(eye, 0, -1) | shift(eye, 0, 1), C.PANEL)
        card.fill(eye, C.DANGER)
        whisker = (93.5 - side, 27, 1.8), (x - side, 29, 2.2), (x - side * 8, 25, 0.6)
        card.fill(card.stroke(*whisker), C.SLATE2)


def house(card: Canvas) -> None:
    walls = card.area(26, 40, 66, 26) | card.area(50, 22, 17, 30)
    walls |= card.area(20, 33, 13, 33) | card.area(85, 45, 18, 21)
    roofs = card.polygon((47, 22), (54, 15), (58, 3), (62, 15), (69, 22))
    roofs |= card.polygon((17, 33), (26, 17), (35, 33))
    roofs |= card.polygon((34, 40), (37, 31), (49, 31), (49, 40))
    roofs |= card.polygon(
        (67, 40), (67, 31), (77, 31), (92, 44), (101, 40), (106, 46), (84, 46)
    )
    roofs |= card.area(41, 25, 4, 7) | card.area(71, 24, 4, 8)
    card.fill(walls, C.PANEL)
    card.fill(walls & ~shift(walls, -1, 0), C.SLATE3)
    card.fill(roofs, C.INK)
    card.fill(roofs & ~shift(roofs, -1, 1), C.SLATE3)
    panes = [(24, 37), (24, 50), (56, 26), (56, 39), (90, 50), (97, 50)]
    panes += [(x, y) for x in (36, 44, 69, 77) for y in (43, 54)]
    for index, (x, y) in enumerate(panes):
        card.fill(
            card.area(x, y, 4, 7, 1),
            (C.ACCENT, C.SLATE1, C.AMBER, C.TEAL4, C.SLATE1)[index % 5],
        )
        card.rect(x, y + 3, 4, 1, C.PANEL)
    card.fill(card.area(53, 52, 11, 20, 5), C.ACCENT)


def grounds(card: Canvas) -> None:
    card.fill(card.oval(60, 84, 90, 21), C.INK)
    beam = card.polygon((53, 63), (63, 63), (76, 72), (42, 72))
    card.fill(beam, C.RUST)
    card.fill(beam & dither(SIZE, (73 - card.y) / 8), C.AMBER)
    watchman = card.oval(58.5, 58, 2.2) | card.area(56, 59, 5, 6, 1)
    card.fill(watchman | card.polygon((57, 65), (60, 65), (63, 72), (55, 72)), C.INK)
    tree = card.stroke((7, 70, 2.5), (9, 52, 1.6), (4, 38, 0.6))
    tree |= card.stroke((9, 55, 1.2), (14, 47, 0.8), (15, 41, 0.5))
    card.fill(tree | card.line((8, 49), (1, 46)), C.INK)
    fence = card.area(0, 61, 20, 11) & ((card.x % 4 == 1) | (card.y == 63))
    card.fill(both_sides(fence), C.INK)


def build() -> Pixels:
    card = Canvas(*SIZE, C.PANEL)
    for draw in (sky, house, grounds):
        draw(card)
    return card.image
