"""The great hall, put together from the floor up."""

import clutter
import floor
import rugs
import walls
from pixels import Pixels
from plan import BACK_WICKS, SIDE_WICKS


def build() -> Pixels:
    image = floor.build()
    clutter.age_floor(image)
    rugs.lay_all(image)
    walls.raise_all(image)
    clutter.litter(image)
    return image


def manifest() -> str:
    wicks = "".join(f"    [{x}, {y}],\n" for x, y in BACK_WICKS + SIDE_WICKS)
    return f"# The tip of each candle's wick in room.png.\ncandles_px = [\n{wicks}]\n"
