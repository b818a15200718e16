"""The enemies, all facing right: a rat, a snail, a bat, a chimney imp and the gargoyle."""

import math

import numpy as np

from palette import C
from pixels import Pixels, recolour, sheet

from .canvas import STONE, VERDIGRIS, Canvas, Tones

CELL = (40, 40)
BOSS_CELL = (96, 80)
FUR: Tones = (C.WOOD5, C.WOOD7, C.PAPER)
PINK: Tones = (C.WINE3, C.SKIN1, C.SKIN2)
PLUM: Tones = (C.WINE2, C.WINE3, C.SKIN1)
CINDER: Tones = (C.WINE2, C.RUST, C.ORANGE)


def rat(step: int) -> Pixels:
    cell = Canvas(CELL)
    swing, bob = (3, 0, -3, 0)[step], step % 2
    tail = cell.stroke(
        (10, 32, 1.4), (4, 29, 1.2), (4 + swing / 3, 22, 1), (8, 18 + bob, 0.8)
    )
    cell.fill(tail, C.SKIN1)
    for x in (13 + swing, 23 - swing):
        cell.rect(x, 36, 5, 3, C.SKIN1)
    back = cell.oval(18, 29 - bob, 11, 8)
    snout = cell.shape(
        (23, 23 - bob), (30, 24 - bob), (37, 31 - bob), (33, 34 - bob), (22, 35)
    )
    cell.part(back | snout, FUR, 3)
    for x in (11, 15, 19):
        cell.fill(cell.line((x, 25 - bob), (x - 2, 27 - bob)), C.WOOD5)
    cell.part(cell.oval(24, 21 - bob, 4, 4.5), FUR)
    cell.fill(cell.oval(24.5, 21.5 - bob, 2, 2.5), C.SKIN1)
    cell.fill(cell.line((27, 25 - bob), (32, 28 - bob)), C.INK)
    cell.rect(28, 27 - bob, 3, 3, C.DANGER)
    cell.rect(36, 30 - bob, 3, 2, C.SKIN1)
    cell.rect(32, 34 - bob, 2, 3, C.WHITE)
    return cell.outlined()


def flattened(image: Pixels) -> Pixels:
    cell = Canvas(CELL)
    cell.put(recolour(image[1::3], {C.DANGER: C.INK}), 0, 26)
    return cell.outlined()


def draw_shell(cell: Canvas, x: float, y: float, turn: float) -> None:
    cell.part(cell.oval(x, y, 11, 10.5), (C.WINE3, C.SKIN1, C.SKIN2), 3)
    angles = np.linspace(0, 11, 40)
    coil = [
        (x - 0.5 + a * 0.8 * math.cos(a + turn), y - 0.5 + a * 0.8 * math.sin(a + turn))
        for a in angles
    ]
    cell.fill(cell.line(*coil), C.WOOD1)


def snail(step: int) -> Pixels:
    cell = Canvas(CELL)
    reach = (0, 1, 2, 1)[step]
    foot = cell.stroke(
        (4 - reach / 2, 37, 1.5), (14, 36, 3), (26, 35, 4), (30 + reach, 27, 4)
    )
    stalks = cell.line((29 + reach, 24), (27 + reach, 17), width=2)
    stalks |= cell.line((32 + reach, 24), (34 + reach, 18), width=2)
    cell.shade((foot | stalks) & cell.box(0, 0, 40, 39), VERDIGRIS)
    for x, y in ((26, 14), (33, 15)):
        cell.rect(x + reach, y + step % 2, 3, 3, C.DANGER)
    cell.fill(cell.line((30 + reach, 29), (33 + reach, 28)), C.INK)
    draw_shell(cell, 16, 25 - step % 2, 0)
    return cell.outlined()


def shell(step: int) -> Pixels:
    cell = Canvas(CELL)
    draw_shell(cell, 20, 28.5, step * math.pi / 2)
    return cell.image


def bat(step: int) -> Pixels:
    cell = Canvas(CELL)
    tip, y = (-12, -4, 6, -2)[step], 30 + (1, 0, -1, 0)[step]
    for side in (-1, 1):
        corners = [
            (4, -3),
            (10, tip / 2 - 5),
            (18, tip),
            (14, tip / 2 + 2),
            (11, tip / 3 + 5),
            (8, 2),
            (4, 5),
        ]
        wing = [(19.5 + side * dx, y + dy) for dx, dy in corners]
        cell.shade(cell.shape(*wing), PLUM)
        cell.fill(cell.line(wing[1], wing[4]), C.WINE1)
    body = cell.oval(20, y, 7, 7)
    body |= cell.shape((14, y - 3), (14, y - 11), (19, y - 5))
    body |= cell.shape((25, y - 3), (25, y - 11), (20, y - 5))
    cell.part(body, (C.SLATE3, C.DIM, C.MIST))
    for x in (17, 22):
        cell.rect(x, y - 2, 3, 3, C.DANGER)
        cell.rect(x + 1, y + 4, 1, 2, C.WHITE)
    cell.rect(17, y + 3, 8, 1, C.INK)
    return cell.outlined()


def imp(step: int) -> Pixels:
    cell = Canvas(CELL)
    wave = (0, 2, 0, -2)[step]
    cell.shade(cell.stroke((20, 40, 5), (20 + wave, 31, 4.5), (20, 22, 6)), CINDER)
    for side in (-1, 1):
        arm = cell.stroke(
            (20 + side * 4, 27, 1.6),
            (20 + side * 12, 26, 1.5),
            (20 + side * 14, 19 + side * wave, 2.2),
        )
        cell.shade(arm, CINDER)
        horn = cell.stroke(
            (20 + side * 6, 10, 2.2), (20 + side * 10, 7, 1.6), (20 + side * 9, 2, 0.8)
        )
        cell.shade(horn, FUR)
    cell.part(cell.oval(20, 15, 9.5, 8), CINDER, 3)
    cell.fill(cell.shape((14, 11), (19, 13), (18, 15), (14, 14)), C.INK)
    cell.fill(cell.shape((27, 11), (22, 13), (23, 15), (27, 14)), C.INK)
    for x in (15, 24):
        cell.rect(x, 13, 3, 2, C.DANGER)
    cell.rect(15, 18, 12, 2 + step % 2, C.INK)
    for x in (16, 19, 22, 25):
        cell.rect(x, 18, 1, 2, C.FLAME_CORE)
    for index in range(3):
        cell.rect(
            18 + index * 2 + wave // 2, 27 + (index * 5 + step * 2) % 11, 1, 2, C.FLAME
        )
    return cell.outlined()


def build_foes() -> Pixels:
    rows = [[draw(step) for step in range(4)] for draw in (rat, snail, shell, bat, imp)]
    for row in (rows[0], rows[4]):
        row.append(flattened(row[0]))
    return sheet(CELL, 5, rows)


def gargoyle(wings: int, jaw: int, is_stone: bool = False) -> Pixels:
    """`wings` is how far their tips have sunk, and `jaw` how far his mouth is open."""
    cell = Canvas(BOSS_CELL)
    hide, webs = (
        (STONE, (C.SLATE1, C.SLATE2, C.SLATE3)) if is_stone else (VERDIGRIS, PLUM)
    )
    span = 0.7 if is_stone else 1.0
    for side in (-1, 1):
        corners = [
            (10, 42),
            (24, 10 + wings * 0.6),
            (46, 6 + wings),
            (39, 22 + wings * 0.8),
            (43, 36 + wings * 0.7),
            (31, 39 + wings * 0.5),
            (28, 53 + wings * 0.3),
            (12, 58),
        ]
        wing = [(47.5 + side * dx * span, y) for dx, y in corners]
        cell.part(cell.shape(*wing), webs, 3)
        for rib in (wing[0], wing[2], wing[4], wing[6]):
            cell.fill(cell.line(wing[1], rib, width=2), hide[0])
    tail = cell.stroke((36, 70, 4), (20, 74, 2.5), (12, 66, 1.5)) | cell.shape(
        (7, 66), (12, 57), (17, 65)
    )
    cell.part(tail, hide)
    cell.part(cell.oval(48, 58, 18, 17), hide, 5)
    for y in (60, 65, 70):
        cell.fill(cell.line((42, y), (48, y + 1), (56, y)), hide[0])
    for side in (-1, 1):
        x = 48 + side * 15
        cell.part(cell.oval(x, 68, 7, 8) | cell.oval(x + side, 76, 8, 3), hide, 3)
        cell.part(
            cell.stroke((x, 50, 4.5), (x + side * 5, 58, 3.5), (x - side * 2, 63, 3.5)),
            hide,
        )
        for toe in (-4, 0, 4):
            cell.rect(x + side + toe - 1, 76, 2, 3, C.MIST)
        horn = cell.stroke(
            (50 + side * 10, 30, 4), (50 + side * 18, 24, 3), (50 + side * 15, 14, 1)
        )
        cell.part(horn, STONE if is_stone else FUR)
    cell.part(
        cell.oval(50, 38, 16, 12) | cell.oval(52, 46 + jaw / 2, 12, 6 + jaw / 2),
        hide,
        4,
    )
    cell.fill(cell.oval(52, 46 + jaw / 2, 9, 1.5 + jaw / 2), C.INK)
    if jaw > 3:
        cell.fill(cell.oval(52, 48 + jaw / 2, 5, 2), C.FLAME)
    for side in (-1, 1):
        x = 52 + side * 7
        cell.fill(
            cell.shape((x - 1, 48 + jaw), (x + 1, 48 + jaw), (x, 42 + jaw)), C.TEXT
        )
        eye = cell.shape((x + side * 5, 33), (x - side * 4, 37), (x + side * 3, 39))
        cell.fill(eye, C.SLATE1 if is_stone else C.DANGER)
        cell.fill(cell.line((x + side * 6, 31), (x - side * 5, 36), width=2), C.INK)
        cell.rect(52 + side * 2, 41, 1, 2, C.INK)
    return cell.image


def cracked() -> Pixels:
    cell = Canvas(BOSS_CELL)
    cell.put(gargoyle(14, 6, is_stone=True))
    for crack in (
        ((50, 27), (46, 36), (53, 52), (44, 62), (49, 74)),
        ((53, 52), (62, 58), (60, 68)),
        ((46, 36), (37, 41)),
    ):
        cell.fill(cell.line(*crack, width=2), C.SPIRIT)
    return cell.image


def build_boss() -> Pixels:
    flying = [gargoyle(wings, 2) for wings in (0, 14, 30, 14)]
    others = [
        gargoyle(0, 7),
        gargoyle(26, 6),
        gargoyle(14, 0, is_stone=True),
        cracked(),
    ]
    return sheet(BOSS_CELL, 8, [flying + others])
