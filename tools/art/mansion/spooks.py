"""What the ghosts share. Each kind has its own colour and outline, and faces right."""

import numpy as np

from boo import draw_eyes, part
from mansion.canvas import (
    Canvas,
    Stuff,
)
from palette import C
from pixels import Mask

CELL = (44, 44)
GLUTTON_CELL = (64, 60)
BLUSH = Stuff(C.WINE3, C.SKIN1, C.SKIN2, C.TEXT)
EMBER = Stuff(C.WINE3, C.RUST, C.ORANGE, C.ACCENT)
SWAY = (0, 1, 0, -1)


def ragged(ghost: Canvas, body: Mask, hem: float, pitch: float, phase: float) -> Mask:
    """Cuts a body off in points that ripple along with `phase`, from 0 to 1."""
    tooth = abs((ghost.x / pitch + phase) % 1 - 0.5) * 2
    return np.asarray(body & (ghost.y < hem - tooth * pitch * 0.6))


def wince(ghost: Canvas, x: int, y: int, phase: int) -> None:
    draw_eyes(ghost.image, part("eye_squint"), x, y)
    mouth = part("wail" if phase else "grimace")
    ghost.stamp(mouth, x - mouth.shape[1] // 2, y + 7)
