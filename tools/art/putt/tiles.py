"""The tileset. assets/levels/putt/putt.tsx gives some of its tiles a class."""

from palette import C
from pixels import Pixels, blank, centred, sheet, stamp

from . import landmarks, ornaments, things
from .ornaments import TILE
from .shapes import DARK_STONE, scatter
from .textures import cobbles

COLUMNS = 16
SIDE = TILE[0]


def rough(seed: int, *strewn: C) -> Pixels:
    """Uncut grass, strewn with leaves, flowers or frost."""
    image = blank(TILE, C.TEAL1)
    tuft = [(-2, 0), (-1, 1), (0, -1), (0, 0), (0, 1), (2, 0), (1, 1)]
    scatter(image, seed, 7, [(dx, dy, C.TEAL2) for dx, dy in tuft])
    scatter(image, seed + 40, 9, [(0, 0, C.PANEL), (1, 0, C.PANEL), (2, -1, C.PANEL)])
    for nth, colour in enumerate(strewn):
        fleck = [(0, 0, colour), (1, 0, colour), (1, 1, colour), (2, 1, C.PANEL)]
        scatter(image, seed * 7 + nth, 3, fleck)
    return image


def ground() -> list[Pixels]:
    strews = [(), (C.RUST, C.WOOD5), (C.WINE3, C.DIM), (C.MIST, C.DIM, C.SLATE3)]
    grass = [rough(seed, *strews[seed // 3]) for seed in range(12)]
    road = [cobbles(SIDE, 4, 1, DARK_STONE, C.PANEL) for _ in range(2)]
    scatter(road[1], 3, 6, [(0, 0, C.TEAL3), (1, 0, C.TEAL2), (0, 1, C.TEAL2)])
    return grass + road


def build() -> Pixels:
    stones = ornaments.headstones()
    in_play = [
        ornaments.tee(),
        centred(things.ghost_icon(), TILE),
        ornaments.bumper(is_hit=False),
        ornaments.bumper(is_hit=True),
        ornaments.open_grave(),
        ornaments.lantern(),
        ornaments.candles(),
    ]
    litter = [
        ornaments.railings(has_pier=False),
        ornaments.railings(has_pier=True),
        ornaments.blades(1, 12, 24, C.WOOD6),
        ornaments.lily_pads(),
        ornaments.toadstools(),
        ornaments.bones(),
        ornaments.spade_in_heap(),
        ornaments.little_pumpkins(),
        ornaments.vines(),
        ornaments.blades(2, 12, 12, None),
        ornaments.blades(3, 10, 11, C.MIST),
        ornaments.mound(),
        ornaments.ledger(),
        ornaments.stepping_stones(1),
        ornaments.stepping_stones(2),
        ornaments.crow(),
    ]
    standing = [*in_play, *stones, ornaments.stump(), ornaments.bush()]
    image = sheet(TILE, COLUMNS, [ground(), standing, litter, [], [], []])
    left = 0
    for landmark in (
        landmarks.crypt(),
        landmarks.dead_tree(),
        landmarks.yew(),
        landmarks.willow(),
        landmarks.angel(),
        landmarks.lamp_post(),
        landmarks.scarecrow(),
        landmarks.tomb(),
    ):
        stamp(image, landmark, left, 3 * SIDE)
        left += landmark.shape[1]
    winter = [ornaments.snowed_on(thing) for thing in (*stones[:3], ornaments.bush())]
    for column, tile in enumerate([ornaments.snowdrift(), *winter], start=11):
        stamp(image, tile, column * SIDE, 5 * SIDE)
    return image
