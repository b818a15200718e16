"""The boo: a plump dollop with a wick-like curl and a ragged hem."""

import math

import numpy as np

from palette import C
from pixels import (
    DIRECTIONS,
    Mask,
    Pixels,
    blank,
    centres,
    dither,
    ellipse,
    load_grids,
    outline,
    recolour,
    sheet,
    shift,
    shrink,
    stamp,
    stamp_centred,
)

CELL = (28, 24)


def part(name: str) -> Pixels:
    return load_grids("boo")[name]


def silhouette(phase: int, dx: int = 0, dy: int = 0, arms: bool = True) -> Mask:
    """The body, with its curl and hem trailing against (dx, dy)."""
    rows = np.vstack([part("crown"), part(f"hem_{phase}")])
    if dx >= 0 and (dx, dy) != (0, 0):
        rows = rows[:, ::-1]
    body = blank(CELL)
    for y, row in enumerate(rows):
        trail = (y > 17) + (y > 19) + (y < 2)
        sway = (0, 1, 0, -1)[phase] if y < 1 else 0
        stamp(body, row[np.newaxis], 3 - dx * trail + sway, 1 + y)
    mask = body > 0
    if arms:
        flap = (0, 1, 1, 0)[phase]
        for side in (-1, 1):
            height = 13 + (flap if side < 0 else 1 - flap) + side * dx
            mask |= ellipse(CELL, 14 + side * 10.5, height, 2.5, 2)
    return mask


def shade(mask: Mask) -> Pixels:
    """Lights a silhouette from the upper left and outlines it."""
    image = blank(CELL)
    rows = np.flatnonzero(mask.any(axis=1))
    columns = np.flatnonzero(mask.any(axis=0))
    top, left = rows[0], columns[0]
    height, width = rows[-1] + 1 - top, columns[-1] + 1 - left

    def within(cx: float, cy: float, rx: float, ry: float) -> Mask:
        x, y = left + cx * width, top + cy * height
        return mask & ellipse(CELL, x, y, rx * width, ry * height)

    lit = within(0.44, 0.38, 0.46, 0.47) | within(0.5, 0, 0.5, 0.2)
    image[mask] = C.MIST
    image[lit & shift(mask, -1, 0)] = C.TEXT
    image[mask & ~lit & ~shift(mask, -1, -1)] = C.DIM
    image[within(0.36, 0.28, 0.11, 0.08) & shrink(mask)] = C.WHITE
    return outline(image)


def squash(mask: Mask, scale_x: float, scale_y: float) -> Mask:
    x, y = centres(CELL)
    columns = np.floor((x - 14) / scale_x + 14).astype(int).clip(0, CELL[0] - 1)
    rows = np.floor((y - 13) / scale_y + 13).astype(int).clip(0, CELL[1] - 1)
    return np.asarray(mask[rows, columns])


def draw_eyes(cell: Pixels, eye: Pixels, x: int, y: int, gap: int = 1) -> None:
    stamp(cell, eye, x - gap - eye.shape[1], y)
    stamp(cell, eye[:, ::-1], x + gap, y)


def chasing(dx: int, dy: int, phase: int) -> Pixels:
    cell = shade(silhouette(phase, dx, dy))
    x, y = 14 + dx * (2 if dy < 0 else 3), (6, 8, 9)[dy + 1]
    draw_eyes(cell, part("eye"), x, y, gap=1)
    mouth = part("grin_open" if phase >= 2 else "grin")
    stamp(cell, mouth[:, ::-1] if dx > 0 else mouth, x - 3, y + 7)
    for side in (-1, 1):
        stamp_centred(cell, blank((2, 1), C.SKIN2), x + side * 6, y + 7)
    return cell


def appearing(step: int) -> Pixels:
    progress = step / 7
    body = shade(squash(silhouette(step % 4), min(1, 0.3 + progress), 1))
    x, y = centres(CELL)
    distance = np.hypot(x - 14, y - 11) / 14
    cell = blank(CELL)
    if step >= 2:
        shown = dither(CELL, progress * 1.75 - 0.25 - distance * 0.55)
        cell[shown] = body[shown]
    if step < 5:
        cell = recolour(cell, {C.TEXT: C.TEAL4, C.WHITE: C.SPIRIT, C.MIST: C.TEAL3})
    for mote in range(7 if step < 6 else 3):
        angle = mote * math.tau / 7 * (1 if step < 6 else 2) + step * 0.45
        radius = 1 - 0.05 * ((step + mote * 2) % 5)
        size = 2 if (mote + step) % 3 == 0 else 1
        spot = (14 + 12 * radius * math.cos(angle), 12 + 10 * radius * math.sin(angle))
        stamp_centred(cell, blank((size, size), C.SPIRIT), *spot)
    eye = part("eye_round")
    if step < 4:
        eye = recolour(eye, {C.PANEL: C.CLEAR})
    if step < 2:
        draw_eyes(cell, eye[3 - step : 4], 14, 11 - step)
    else:
        draw_eyes(cell, eye, 14, 8)
    if step >= 5:
        stamp_centred(cell, part("gasp" if step < 7 else "grin"), 14, 16)
    return cell


def flinching(phase: int) -> Pixels:
    scale_x, scale_y = ((1.04, 0.86), (0.92, 0.95), (1, 0.9), (0.92, 1))[phase]
    jolt = (0, -1, 0, 1)[phase]
    mask = squash(silhouette(phase, arms=False), scale_x, scale_y)
    for side in (-1, 1):
        mask |= ellipse(CELL, 14 + side * 10.5, 9 + phase % 2 * 2, 2.2, 3.2)
    cell = shade(mask)
    draw_eyes(cell, part("eye_squint"), 14 + jolt, 8, gap=2)
    stamp_centred(cell, part("wail" if phase % 2 else "grimace"), 14 + jolt, 16)
    return cell


def shrinking(step: int) -> Pixels:
    scale_x, scale_y = ((0.86, 0.9), (0.66, 0.8), (0.58, 0.52), (0.36, 0.38))[step]
    cell = shade(squash(silhouette(step), scale_x, scale_y))
    if step == 0:
        draw_eyes(cell, part("eye_squint"), 14, 8)
        stamp_centred(cell, part("wail"), 14, 16)
    elif step < 3:
        draw_eyes(cell, part("eye_squint_small"), 14, 9 + step)
        stamp_centred(cell, part("gasp"), 14, 15 + step // 2)
    else:
        draw_eyes(cell, blank((1, 2), C.PANEL), 14, 12)
    if step > 0:
        cell[cell == C.INK] = C.SPIRIT if step == 3 else C.TEAL4
    return cell


def stunned(phase: int) -> Pixels:
    lean = (-1, 0, 1, 0)[phase]
    cell = shade(squash(silhouette(phase), 1, 0.92))
    eye = np.rot90(part("eye_dizzy"), phase)
    stamp(cell, eye, 7 + lean, 9 + min(lean, 0))
    stamp(cell, eye[::-1, ::-1], 15 + lean, 9 - max(lean, 0))
    stamp_centred(cell, part("grimace"), 14 + lean, 17)
    star = outline(np.pad(part("star"), 1))
    for turn in (0, math.pi):
        angle = phase * math.pi / 4 + turn
        stamp_centred(cell, star, 13.6 + 10 * math.cos(angle), 4 + 2 * math.sin(angle))
    return cell


def build() -> Pixels:
    rows = [[chasing(dx, dy, phase) for phase in range(4)] for dx, dy in DIRECTIONS]
    rows.append([appearing(step) for step in range(8)])
    for pose in (flinching, shrinking, stunned):
        rows.append([pose(phase) for phase in range(4)])
    return sheet(CELL, 8, rows)
