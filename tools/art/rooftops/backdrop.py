"""What lies behind the roofs: the moon, clouds, the far town, the castle and indoor walls."""

import numpy as np

from palette import C
from pixels import Mask, Pixels, darken, dither, lighten, sheet, shift

from .canvas import BRASS, STONE, Canvas, masonry

HOUSE = (80, 176)
CLOUD = (192, 32)
CASTLE = (256, 256)
CRATERS = (
    (44, 42, 13),
    (78, 70, 17),
    (50, 86, 9),
    (86, 34, 7),
    (28, 66, 6),
    (66, 104, 5),
)


def moon() -> Pixels:
    cell = Canvas((128, 128))
    disc = cell.oval(64, 64, 60, 60)
    cell.fill(disc, C.TEXT)
    for x, y, radius in CRATERS:
        cell.fill(
            cell.oval(x, y, radius + 3, radius + 2) & dither(cell.size, 0.25), C.MIST
        )
        cell.fill(cell.oval(x, y, radius, radius * 0.9), C.MIST)
    cell.fill(disc & ~cell.oval(74, 58, 62, 62) & dither(cell.size, 0.5), C.MIST)
    darken(cell.image, disc & ~cell.oval(70, 60, 62, 62))
    return cell.image


def clouds() -> Pixels:
    """Pale, for the game to tint."""

    def cloud(seed: int) -> Pixels:
        cell, luck = Canvas(CLOUD), np.random.RandomState(seed)
        mask = cell.oval(96, 26, 94, 3.5)
        for x in range(40, 160, 17):
            height = (1 - abs(x - 96) / 90) * luck.uniform(10, 24)
            mask |= cell.oval(x, 26, luck.uniform(16, 28), height) & cell.box(
                0, 0, 192, 28
            )
        cell.shade(mask, (C.DIM, C.MIST, C.WHITE), 3)
        return cell.image

    return sheet(CLOUD, 1, [[cloud(seed)] for seed in (1, 2, 3)])


def skyline(cell: Canvas, kind: int) -> Mask:
    def house(x: int, width: int, eaves: int, rise: int) -> Mask:
        roof = cell.shape(
            (x - 2, eaves), (x + width / 2, eaves - rise), (x + width + 1, eaves)
        )
        return roof | cell.box(x, eaves, width, 176)

    def stack(x: int, top: int) -> Mask:
        return cell.box(x, top, 7, 50) | cell.box(x - 1, top + 4, 9, 2)

    mansard = cell.shape((4, 112), (14, 88), (65, 88), (75, 112)) | cell.box(
        6, 112, 68, 64
    )
    dome = cell.oval(40, 84, 24, 28) | cell.box(12, 84, 56, 92) | house(36, 8, 48, 16)
    steps = [
        cell.box(8 + step * 8, 112 - step * 10, 64 - step * 16, 99) for step in range(4)
    ]
    shapes = (
        house(6, 68, 118, 34) | stack(56, 84),
        house(26, 26, 74, 72) | house(4, 72, 134, 20),
        mansard | stack(18, 72) | stack(52, 76),
        dome,
        house(3, 36, 104, 28) | house(40, 37, 126, 24) | stack(62, 98),
        house(22, 36, 50, 30) | cell.box(18, 84, 44, 4) | cell.box(4, 140, 72, 36),
        np.any(steps, axis=0),
        house(2, 76, 140, 22) | stack(12, 108) | stack(24, 104),
    )
    return np.asarray(shapes[kind])


def town() -> Pixels:
    """Eight buildings in white, for the game to tint by distance."""

    def building(kind: int) -> Pixels:
        cell, luck = Canvas(HOUSE), np.random.RandomState(kind)
        mask = skyline(cell, kind) | cell.box(0, 160, 80, 16)
        cell.fill(mask, C.MIST)
        cell.fill(mask & ~shift(mask, -2, 1) & cell.box(0, 0, 78, 158), C.WHITE)
        for y in range(96, 168, 15):
            for x in range(13, 68, 12):
                if mask[y - 8 : y + 8, x - 4 : x + 8].all() and luck.rand() < 0.6:
                    cell.rect(x, y, 3, 5, C.FLAME if luck.rand() < 0.4 else C.DIM)
        if kind == 5:
            cell.fill(cell.oval(40, 66, 9, 9), C.FLAME_CORE)
            cell.fill(cell.line((40, 59), (40, 66), (44, 68)), C.DIM)
        return cell.image

    return sheet(HOUSE, 8, [[building(kind) for kind in range(8)]])


def castle() -> Pixels:
    """Its door is in the middle of its bottom edge."""
    cell = Canvas(CASTLE)
    stones = masonry(
        CASTLE, (16, 8), C.SLATE1, (C.SLATE2, C.SLATE2, C.SLATE2, C.SLATE3), 4
    )

    def wall(x: int, top: int, width: int) -> None:
        mask = cell.box(x, top, width, 256) | cell.box(x - 4, top, width + 8, 12)
        for left in range(x - 4, x + width, 16):
            mask |= cell.box(left, top - 8, 8, 8)
        cell.part(mask, STONE)
        cell.image[mask] = stones[mask]
        darken(cell.image, mask & ~shift(mask, 8, 0) | cell.box(x, top + 12, width, 4))
        lighten(cell.image, mask & ~shift(mask, -3, 2))

    def tower(x: int, top: int, width: int, spire: int) -> None:
        middle = x + width // 2
        cone = cell.shape(
            (x - 2, top),
            (middle - 6, top - spire * 0.55),
            (middle, top - spire),
            (middle + 6, top - spire * 0.55),
            (x + width + 1, top),
        )
        cell.part(cone, (C.TEAL1, C.TEAL2, C.TEAL4), 4)
        cell.rect(middle, top - spire - 12, 1, 12, C.DIM)
        cell.fill(
            cell.shape(
                (middle + 1, top - spire - 12),
                (middle + 15, top - spire - 9),
                (middle + 1, top - spire - 5),
            ),
            C.ORANGE,
        )
        wall(x, top, width)
        for y in range(top + 26, 200, 48):
            cell.fill(cell.arch(middle - 6, y - 1, 12, 22), C.INK)
            cell.fill(cell.arch(middle - 4, y + 1, 8, 18), C.FLAME)

    tower(104, 76, 48, 62)
    tower(58, 122, 32, 44)
    wall(40, 168, 176)
    tower(8, 140, 48, 52)
    tower(200, 120, 48, 60)
    cell.part(cell.arch(98, 186, 60, 72), (C.SLATE3, C.DIM, C.MIST))
    cell.fill(cell.arch(105, 193, 46, 64), C.WOOD1)
    cell.fill(cell.arch(109, 203, 38, 54), C.RUST)
    cell.fill(cell.arch(113, 211, 30, 46), C.AMBER)
    cell.fill(cell.arch(118, 221, 20, 36), C.FLAME)
    for x in range(109, 150, 7):
        cell.fill(cell.box(x, 193, 2, 17) & cell.arch(105, 193, 46, 64), C.INK)
    for x in (78, 172):
        cell.part(cell.shape((x - 4, 214), (x + 8, 214), (x + 2, 226)), BRASS)
        cell.fill(cell.stroke((x + 2.5, 209, 4), (x + 3, 199, 1)), C.FLAME)
    return cell.image


def walls() -> Pixels:
    """Behind a hall, and behind the underground."""
    size = (64, 64)
    hall = masonry(size, (32, 16), C.INK, (C.PANEL,), 1)
    cellar = masonry(size, (16, 8), C.PANEL, (C.TEAL1,), 2)
    return sheet(size, 2, [[hall, cellar]])
