"""The mode's picture in the menu: a leap between two roofs, under the moon."""

from palette import C
from pixels import Pixels, centres, dither, recolour

from . import backdrop, items, roofs, watchman
from .canvas import Canvas

SIZE = (128, 72)


def build() -> Pixels:
    card = Canvas(SIZE, C.PANEL)
    depth = centres(SIZE)[1] / SIZE[1]
    card.fill(dither(SIZE, depth * 2.4 - 0.4), C.SLATE1)
    card.fill(dither(SIZE, depth * 3 - 2), C.WINE2)
    for x, y in ((8, 7), (27, 15), (40, 4), (118, 9), (15, 28), (104, 3)):
        card.rect(x, y, 1, 1, C.MIST)
    card.put(backdrop.moon()[::3, ::3], 56, 2)
    dusky = {C.MIST: C.PANEL, C.WHITE: C.SLATE2, C.DIM: C.PANEL}
    card.put(recolour(backdrop.town()[::3, ::3], dusky), -4, 18)
    slate, clay = roofs.roof({}), roofs.roof(roofs.CLAY)
    card.put(slate[3], 0, 56)
    card.put(clay[0], 88, 52)
    card.put(clay[1], 120, 52)
    card.put(items.coin(0), 92, 22)
    card.put(watchman.figure(watchman.STANCES[10], watchman.SMALL), 32, -4)
    return card.image
