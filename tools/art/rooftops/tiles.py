"""The tileset. assets/levels/rooftops/rooftops.tsx gives each tile its class, by its place here."""

import boo
from palette import C
from pixels import Pixels, centred, sheet

from . import creatures, items, props, roofs, scenery, watchman
from .canvas import BRASS, Canvas

MOSSY = {
    C.SLATE1: C.WOOD1,
    C.SLATE2: C.WOOD3,
    C.SLATE3: C.WOOD5,
    C.DIM: C.TEAL3,
    C.MIST: C.TEAL4,
    C.TEXT: C.TEAL4,
}


def markers() -> list[Pixels]:
    """What Tiled shows for the objects. The game draws these from its other sheets."""
    door = Canvas()
    door.part(door.arch(6, 2, 20, 29), BRASS)
    return [
        watchman.figure(watchman.Stance(), watchman.SMALL)[21:53, 8:40],
        door.image,
        props.princess(0, 6, True)[28:60, 16:48],
        props.street_lamp(0)[:32, 16:48],
        items.moonstone(0),
        items.sign(),
        items.arrow(),
        items.arrow()[::-1],
        *(
            draw(0)[8:, 6:38]
            for draw in (creatures.rat, creatures.snail, creatures.bat)
        ),
        creatures.imp(0)[:32, 4:36],
        centred(boo.build()[:24, :28], roofs.TILE),
    ]


def build() -> Pixels:
    brick_front, stone_front = roofs.house_front(True), roofs.house_front(False)
    castle, cellar = roofs.stonework({}), roofs.stonework(MOSSY)
    blocks = [roofs.block(emblem) for emblem in ("moon", "spark", "")]
    false_walls = [
        roofs.cracked(tile) for tile in (brick_front[1], castle[5], cellar[5])
    ]
    rows = [
        roofs.roof({}) + roofs.ledges(),
        roofs.roof(roofs.CLAY) + blocks,
        [*roofs.roof(roofs.COPPER), roofs.brick(), items.coin(0), roofs.spikes()],
        brick_front + stone_front + [*false_walls, roofs.gate()],
        castle + cellar,
        [
            *roofs.chimney(1), *roofs.chimney(2), *roofs.pipe(),
            *scenery.gable(), scenery.sconce(),
        ],
        [
            *scenery.far_chimney(), *scenery.weathervane(), *scenery.washing(),
            *scenery.tall_window(), *scenery.banner(), scenery.gargoyle(), scenery.cat(),
            scenery.railing(), scenery.battlement(), scenery.post(),
        ],
        [scenery.pillar(), scenery.barrel(), scenery.cobweb(), *markers()],
        [
            brick_front[1], castle[5], cellar[5],
            scenery.nook(), scenery.chain(), scenery.lantern(), scenery.ivy(),
            *roofs.hip({}), *roofs.hip(roofs.CLAY), *roofs.hip(roofs.COPPER),
        ],
    ]  # fmt: skip
    return sheet(roofs.TILE, 16, rows)
