"""The ghosts of the household, and the sheets of all six kinds."""

import numpy as np

from boo import draw_eyes, part
from mansion.beasts import dasher, leech
from mansion.canvas import (
    BRASS,
    COPPER,
    MARBLE,
    PEARL,
    ROSE,
    SILVER,
    STONE,
    VELVET,
    WALNUT,
    Canvas,
)
from mansion.gluttons import glutton, morsel
from mansion.spooks import BLUSH, CELL, GLUTTON_CELL, SWAY, ragged, wince
from palette import C
from pixels import DIRECTIONS, Pixels, sheet, shift, shrink


def lurker(pose: str, phase: int) -> Pixels:
    ghost = Canvas(*CELL)
    sway = SWAY[phase]
    x = 21 + {"creeping": 3, "frozen": 0, "lit": -2 + sway}[pose]
    y = 10 + (phase % 2 if pose == "creeping" else 0)
    gown, veil = (MARBLE, MARBLE) if pose == "frozen" else (STONE, SILVER)

    def arm(lift: int) -> None:
        wrist = (x + 10, y + 11 + lift) if pose == "creeping" else (x + lift * 3, y + 1)
        elbow = (x + 5, y + 14 + lift) if pose == "creeping" else (x + lift * 3, y + 9)
        limb = ghost.stroke((x, y + 11, 1.4), (*elbow, 1.1), (*wrist, 1.3))
        for dx, dy in (
            ((5, 0), (4, 3), (1, 4)) if pose == "creeping" else ((-2, -4), (2, -4))
        ):
            limb |= ghost.line(wrist, (wrist[0] + dx, wrist[1] + dy))
        ghost.solid(limb, PEARL._replace(shade=C.TEXT))

    train = 9 + sway if pose == "creeping" else 14
    lace = ghost.stroke((x - 1, y, 6.5), (x - 4, y + 10, 5), (train, 33, 4.5))
    ghost.solid(ragged(ghost, lace, 37, 4, phase / 4), veil, 2)
    skirt = ghost.stroke((x, y + 7, 3.5), (21, 25, 3.2), (20 - sway, 40, 7))
    ghost.solid(ragged(ghost, skirt, 43, 5, phase / 4), gown, 2)
    ghost.fill(ghost.line((21, 29), (19 - sway, 39)), gown.shade)
    ghost.solid(ghost.oval(x, y, 7, 8.5), veil, 2)
    if pose == "frozen":
        ghost.solid(
            ghost.polygon((15, 9), (27, 9), (26, 24), (21, 29), (16, 24)), veil, 2, None
        )
        ghost.fill(
            ghost.line((19, 15), (19, 25)) | ghost.line((23, 15), (23, 23)), C.SLATE3
        )
        ghost.image[11:13, (18, 19, 23, 24)] = C.DANGER
    else:
        ghost.fill(
            ghost.oval(x + 1, y + 2, 5, 6), C.INK if pose == "creeping" else C.TEXT
        )
        arm(-3 + sway if pose == "creeping" else -3)
        arm(3 - sway if pose == "creeping" else 3)
    if pose == "creeping":
        for left in (x - 3, x + 2):
            ghost.rect(left, y, 3, 4, C.DANGER)
        ghost.image[y, (x - 1, x + 2)] = C.INK
    if pose == "lit":
        draw_eyes(ghost.image, part("eye_squint_small"), x + 1, y - 1)
        ghost.fill(ghost.oval(x + 1, y + 5.5, 1.5, 2.5), C.PANEL)
    for dx, dy in ((-4, -5), (0, -7), (4, -5)):
        ghost.solid(
            ghost.oval(x + dx, y + dy, 2),
            STONE if pose == "frozen" else VELVET,
            edge=None,
        )
    return ghost.image


def snuffer(pose: str, phase: int) -> Pixels:
    ghost = Canvas(*CELL)
    sway = SWAY[phase]
    x, y = (15, 28) if pose == "snuffing" else (21, 28 - phase % 2)
    for side in (-1, 1):
        ghost.solid(
            ghost.oval(x + 1 + side * (4 + 2 * sway), 39 - (side == sway), 3.5, 2),
            WALNUT,
        )
    smoke = ghost.stroke(
        (x - 5, y + 3, 4), (x - 10, y + 1 + sway, 2.2), (x - 12, y - 5, 0.8)
    )
    ghost.solid(ghost.oval(x, y, 9.5, 9) | smoke, MARBLE, 3)
    if pose == "lit":
        wince(ghost, x + sway, y - 5, phase)
    else:
        draw_eyes(ghost.image, part("eye"), x + 2, y - 4)
        ghost.stamp(part("grin")[:, ::-1], x, y + 3)
    hx, brim, half = x + sway, y - 4, 11
    if pose == "snuffing":
        hx, brim, half = 34, 22 + phase * 8, 8
        ghost.solid(
            ghost.line((x + 7, y + 3), (26, 13 + phase * 3), (hx, brim - 15)), MARBLE
        )
    elif pose == "lit":
        brim -= 4 + phase
    if pose != "snuffing":
        handle = ghost.stroke(
            (hx, brim - 14, 1), (hx - 8, brim - 16, 1), (hx - 16, brim - 9, 1.2)
        )
        ghost.solid(handle, COPPER)
    slope = (ghost.y - brim + 17) / 17
    cone = (
        (abs(ghost.x + 0.5 - hx) < 1 + (half - 1) * slope**2)
        & (slope > 0)
        & (slope < 1)
    )
    ghost.turned(cone | ghost.oval(hx, brim - 15, 2.2), BRASS)
    ghost.fill(cone & (ghost.y == brim - 4), C.RUST)
    return ghost.image


def looking_glass(ghost: Canvas, dx: int, dy: int, bob: int) -> None:
    """Its glass faces (dx, dy), and its gleam shows that side in the dark too."""
    x, y = 22 + dx * (11 if dy else 13), (16, 22, 30)[dy + 1] + bob
    rx, ry = (14, 11.5) if dx == 0 else (8, 12.5) if dy else (5, 18)
    across = ghost.x + 0.5 - x + dx * dy * (ghost.y - y) * 0.35
    frame = (across / rx) ** 2 + ((ghost.y + 0.5 - y) / ry) ** 2 <= 1
    ghost.solid(frame, BRASS)
    glass = shrink(frame, 2)
    if dy < 0:
        ghost.fill(glass, C.WOOD4)
        ghost.fill(glass & (ghost.x % 4 == 0), C.WOOD2)
    else:
        ghost.fill(glass, C.TEAL4)
        ghost.fill(glass & ~shift(glass, 1, 2), C.TEAL2)
        ghost.fill(
            glass & np.isin(ghost.x - x + ghost.y - y + bob * 2, (-4, -3, -2, 1, 8)),
            C.FLAME_CORE,
        )
    ghost.fill(frame & ~shift(frame, -dx * 2, -dy * 2), C.FLAME_CORE)


def mirror_bearer(dx: int, dy: int, phase: int, lit: bool = False) -> Pixels:
    """A vain dowager, whose back is her weak side."""
    ghost = Canvas(*CELL)
    if dy < 0:
        looking_glass(ghost, dx, dy, phase)
    x, y = 22 - dx * 5, (25, 19, 15)[dy + 1]
    gown = ghost.stroke((x, y + 6, 7), (x - dx * 2, y + 19, 11))
    ghost.solid(ragged(ghost, gown, min(y + 22, 43), 5, phase / 2), ROSE, 2)
    ghost.fill(
        shrink(gown, 2)
        & (ghost.y > y + 10)
        & ((ghost.x - x) % 6 == 0)
        & (ghost.image == ROSE.base),
        ROSE.shade,
    )
    if dy == 0:
        ghost.solid(
            ghost.stroke((x + dx * 3, y + 10, 2), (22 + dx * 10, y + 8, 2)), BLUSH
        )
    if dy >= 0:
        ghost.solid(ghost.oval(x - dx * 4, y - 10, 4.5, 3.8), SILVER, 2)
    head = ghost.oval(x, y, 9.5, 8.5)
    ghost.solid(head, BLUSH, 2)
    face = (
        ghost.oval(x + dx * 4, y + 4, 10, 9.5)
        if dy >= 0
        else ghost.oval(x + dx * 10, y + 1, 5 * abs(dx) + 0.1, 6)
    )
    ghost.solid(head & ~face, SILVER, 2, None)
    if lit:
        wince(ghost, x + 2 + phase, y - 3, phase)
    elif dy >= 0:
        draw_eyes(ghost.image, part("eye"), x + dx * 2, y - 3 - (dx == 0))
        ghost.rect(x + dx * 2 - 1, y + 5, 3, 2, C.WINE2)
    else:
        ghost.solid(ghost.oval(x - dx * 2, y + 1, 4), SILVER, 2, C.SLATE3)
        for side in (dx,) if dx else (-1, 1):
            ghost.fill(ghost.oval(x + side * 8, y, 1.6, 2.6), C.DANGER)
    if dy >= 0:
        looking_glass(ghost, dx, dy, phase * (3 if lit else 1))
    return ghost.image


def build() -> Pixels:
    runs = [
        [
            (lurker, "creeping", 4),
            (lurker, "frozen", 1),
            (lurker, "lit", 2),
            (dasher, "dizzy", 3),
        ],
        [
            (dasher, "prowling", 4),
            (dasher, "aiming", 2),
            (dasher, "dashing", 2),
            (leech, "lit", 2),
        ],
        [(leech, "drifting", 4), (leech, "draining", 2)],
        [(snuffer, "walking", 4), (snuffer, "snuffing", 2), (snuffer, "lit", 2)],
    ]
    rows = [
        [draw(pose, phase) for draw, pose, frames in row for phase in range(frames)]
        for row in runs
    ]
    rows[2] += [morsel(False, phase) for phase in range(4)]
    rows[3][:0] = [morsel(True, phase) for phase in range(2)]
    return sheet(CELL, 10, rows)


def build_mirror() -> Pixels:
    rows = [[mirror_bearer(dx, dy, phase) for phase in (0, 1)] for dx, dy in DIRECTIONS]
    rows.append([mirror_bearer(1, 0, phase, lit=True) for phase in (0, 1)])
    return sheet(CELL, 2, rows)


def build_glutton() -> Pixels:
    drifting = [glutton(False, phase) for phase in range(4)]
    return sheet(GLUTTON_CELL, 6, [[*drifting, glutton(True, 0), glutton(True, 1)]])
