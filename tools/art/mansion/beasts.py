"""The ghosts of animals: the dasher and the leech."""

import math

import numpy as np

from boo import draw_eyes, part
from mansion.canvas import (
    COPPER,
    LINEN,
    SILVER,
    WALNUT,
    Canvas,
    both_sides,
)
from mansion.spooks import BLUSH, CELL, EMBER, SWAY, wince
from palette import C
from pixels import (
    Mask,
    Pixels,
    Point,
    inked,
    shift,
    stamp_centred,
)


def comet_tail(ghost: Canvas, root: Point, heading: float, phase: int) -> None:
    cos, sin = math.cos(heading), math.sin(heading)

    def tongue(side: float, length: float, radius: float) -> Mask:
        knots = []
        for along in (0, 0.35, 0.7, 1):
            off = side * (0.6 + along) + 2 * along * math.sin(along * 6 - phase * 1.57)
            x, y = along * length * cos - off * sin, along * length * sin + off * cos
            knots.append((root[0] + x, root[1] + y, radius * (1 - along) + 0.6))
        return ghost.stroke(*knots)

    fire = tongue(0, 21, 7) | tongue(-6, 14, 4) | tongue(6, 16, 4)
    ghost.solid(fire, EMBER, 2)
    ghost.fill(tongue(0, 15, 4) | tongue(-5, 8, 2) | tongue(5, 9, 2), C.FLAME)
    ghost.fill(tongue(0, 8, 2), C.FLAME_CORE)


def dasher(pose: str, phase: int) -> Pixels:
    """A hound's skull and paws, on a comet's tail."""
    ghost = Canvas(*CELL)
    sway = SWAY[phase]
    # Where the head is, which way the tail streams, how far the jaw drops.
    x, y, heading, drop = {
        "prowling": (28, 19 + phase % 2, 3.0, 1),
        "aiming": (27, 27, 3.95, 3),
        "dashing": (30, 20, 3.14, 6),
        "dizzy": (27, 21, 2.5, 2),
    }[pose]
    comet_tail(ghost, (x - 6, y + 1), heading, phase * (1 if pose == "prowling" else 2))
    for side in (1, -1):
        paw = (x - 2 + side * (3 + 2 * sway), min(y + 15, 39) - (side == sway))
        ghost.solid(ghost.oval(*paw, 3.4, 2.2), LINEN)
    ear = {"dashing": (-14, -7), "dizzy": (-10, 5)}.get(pose, (-7, -15))
    for dx in (5, 0):
        root = (x - 3 + dx, y - 4, 2.8)
        ghost.solid(ghost.stroke(root, (x + ear[0] + dx, y + ear[1], 0.7)), COPPER)
    jaw = (x - 2, y + 4, 2.6), (x + 9, y + 5 + drop, 1.3)
    ghost.fill(ghost.polygon((x, y), (x + 9, y + 2), jaw[1][:2], (x, y + 5)), C.WOOD1)
    ghost.solid(ghost.stroke(*jaw), LINEN)
    snout = ghost.stroke((x + 3, y, 3.4), (x + 10, y + 1, 2.3))
    ghost.solid(ghost.oval(x, y - 1, 7, 6) | snout, LINEN, 2)
    ghost.rect(x + 10, y - 1, 2, 2, C.INK)
    ghost.image[y + 3 : y + 5, x + 4 : x + 11 : 3] = C.WHITE
    if pose == "dizzy":
        ghost.stamp(part("eye_squint"), x - 2, y - 4)
        ghost.solid(ghost.oval(x + 7, y + 9, 1.6, 3), BLUSH)
        for turn in (0, math.pi):
            angle = turn + phase * math.pi / 3
            spot = x + 10 * math.cos(angle), 8 + 3 * math.sin(angle)
            stamp_centred(ghost.image, inked(part("star")), *spot)
    else:
        ghost.stamp(part("eye"), x - 2, y - 5)
    if pose == "aiming" and phase:
        glint = ghost.area(x - 6, y - 2, 15, 1) | ghost.area(x + 1, y - 9, 1, 14)
        ghost.fill(glint, C.DANGER)
    return ghost.image


def leech(pose: str, phase: int) -> Pixels:
    """A moth, which feeds on light."""
    ghost = Canvas(*CELL)
    beat = {"drifting": (0, 3, 6, 3), "draining": (0, 2), "lit": (4, 7)}[pose][phase]
    lower = ghost.stroke((19, 24, 2), (11 + beat / 3, 30, 5), (9 + beat / 2, 40, 0.8))
    ghost.solid(both_sides(lower), LINEN._replace(base=C.WOOD7, shade=C.WOOD6), 2)
    tip = 5 + beat * 1.3
    upper = ghost.polygon(
        (20, 17), (10, tip + 2), (1, tip), (2, tip + 11), (8, 26), (20, 25)
    )
    ghost.solid(both_sides(upper), LINEN._replace(base=C.ACCENT, shade=C.AMBER), 2)
    spot = C.FLAME if pose == "draining" else C.TEAL4
    ghost.fill(both_sides(ghost.oval(8.5, tip + 10 - beat / 2, 3.5)), C.WOOD2)
    ghost.fill(both_sides(ghost.oval(8.5, tip + 10 - beat / 2, 1.8)), spot)
    belly = (
        ghost.oval(22, 31, 5.5, 9) if pose == "draining" else ghost.oval(22, 30, 4, 8)
    )
    ghost.solid(belly, WALNUT)
    ghost.fill(
        belly & (ghost.y % 3 == phase % 2), C.FLAME if pose == "draining" else C.WOOD7
    )
    feeler = ghost.line((20, 13), (18, 7), (14, 3 + phase % 2))
    ghost.solid(both_sides(feeler | (shift(feeler, -1, 0) & (ghost.y % 2 == 1))), LINEN)
    fluff = 7.5 + 0.8 * np.sin(np.arctan2(ghost.y - 18.5, ghost.x - 21.5) * 9)
    ghost.solid(np.hypot(ghost.x - 21.5, ghost.y - 18.5) < fluff, LINEN, 2)
    if pose == "lit":
        wince(ghost, 22, 14, phase)
        return ghost.image
    draw_eyes(ghost.image, part("eye"), 22, 15)
    if pose == "draining":
        ghost.solid(ghost.line((24, 23), (32, 26), (42, 24 + phase)), SILVER)
        ghost.fill(ghost.oval(38 - phase * 6, 25.5, 2), C.FLAME_CORE)
    else:
        ghost.fill(ghost.line((23, 22), (24, 26), (27, 26), (27, 24)), C.PANEL)
    return ghost.image
