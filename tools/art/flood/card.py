"""The mode's picture in the menu: a beam that carves a glittering sea."""

import numpy as np

from flood import watchman
from mansion.canvas import Canvas
from palette import C
from pixels import Pixels, dither, grow, inked, noise, stamp_centred

SIZE = (128, 72)
MARIO = (34, 46)
NEAR_BOOS = (
    (11, 33),
    (26, 23),
    (45, 25),
    (63, 27),
    (7, 53),
    (19, 65),
    (53, 66),
    (84, 17),
)
SEA = (C.PANEL, C.SLATE1, C.SLATE2, C.SLATE3, C.DIM, C.MIST, C.TEXT)


def build() -> Pixels:
    card = Canvas(*SIZE)
    luck = np.random.RandomState(3).rand(SIZE[1], SIZE[0])
    x, y = card.x - MARIO[0], card.y - MARIO[1]
    swirl = noise(SIZE, (22, 14), 5)
    swell = (np.hypot(x, y * 1.5) / 19 + swirl * 1.1) % 1
    tone = 1.0 + 3.4 * (1 - swell) ** 2 + luck**5 * 3.6
    card.image[:] = np.array(SEA, dtype=np.uint8)[
        tone.astype(int).clip(0, len(SEA) - 1)
    ]

    beam = card.polygon((43, 48), (140, 4), (140, 52))
    wake = card.polygon((40, 48), (140, 50), (140, 68), (70, 62))
    clearing = (np.hypot(x, y * 1.25) < 17 + swirl * 6) | grow(beam, 2) | wake
    card.fill(grow(clearing, 3) & (luck > 0.45), C.MIST)
    card.fill(grow(clearing, 1) & (luck > 0.25), C.TEXT)
    card.fill(clearing, C.PANEL)
    card.fill(card.oval(MARIO[0], MARIO[1] + 7, 14, 7), C.TEAL1)
    card.fill(card.oval(MARIO[0], MARIO[1] + 8, 10, 4), C.TEAL2)
    card.fill(wake & (luck > 0.95), C.SLATE3)
    card.fill(beam, C.ORANGE)
    for colour, reach in ((C.AMBER, 108), (C.ACCENT, 76), (C.FLAME_CORE, 42)):
        card.fill(beam & dither(SIZE, (reach - x) / 24), colour)
    card.fill(beam & (luck > 1.04 - x / 800), C.WHITE)
    for spot in NEAR_BOOS:
        stamp_centred(card.image, inked(watchman.part("far_boo")), *spot)
    stamp_centred(card.image, watchman.frame(watchman.EAST, watchman.STANDING), *MARIO)
    return card.image
