"""The bare floor: boards in the side bays, parquet between, and a tiled border."""

import numpy as np
from numpy.typing import NDArray

from palette import C
from pixels import Mask, Pixels, Size, blank, darken, lighten, noise, rect, shift, stamp
from plan import BOTTOM, LEFT, RIGHT, SIZE, TOP

Ids = NDArray[np.int64]
BORDER = 24
AISLES = (274, 982)


def chance(ids: Ids, seed: int) -> NDArray[np.float64]:
    """A number in 0..1 that is the same wherever the id is."""
    return np.random.RandomState(seed).rand(10007)[ids % 10007]


def seam(ids: Ids, axis: int) -> Mask:
    return np.asarray(ids != np.roll(ids, -1, axis))


def timber(ids: Ids, seed: int) -> Pixels:
    """One tone a plank, drifting lighter where the floor is worn."""
    tone = chance(ids, seed)
    image = blank(SIZE, C.WOOD4)
    image[tone < 0.28] = C.WOOD3
    image[tone > 0.76] = C.WOOD5
    return image


def boards() -> Pixels:
    y, x = np.mgrid[: SIZE[1], : SIZE[0]]
    row = y // 12
    along = x + (chance(row, 1) * 400).astype(np.int64)
    ids = row * 37 + along // 104
    image = timber(ids, 2)
    grain = noise(SIZE, (26, 1), 3)
    inner = (y % 12 > 1) & (y % 12 < 10)
    darken(image, inner & (grain < 0.13) & (image != C.WOOD3))
    lighten(image, inner & (grain > 0.88) & (image != C.WOOD5))
    lighten(image, (y % 12 == 0) & (noise(SIZE, (30, 4), 4) > 0.5))
    image[np.isin(along % 104, (3, 99)) & np.isin(y % 12, (3, 8))] = C.WOOD2
    knot_x = 15 + (chance(ids, 5) * 330).astype(np.int64)
    knot = ((along % 104 - knot_x) / 4.2) ** 2 + ((y % 12 - 5) / 2.2) ** 2
    darken(image, (knot_x < 90) & (knot < 1) & ((knot > 0.4) | (knot < 0.08)))
    image[seam(ids, 0) | seam(ids, 1)] = C.WOOD2
    image[seam(ids, 0) & (noise(SIZE, (40, 6), 6) > 0.72)] = C.WOOD1
    return image


def parquet() -> Pixels:
    y, x = np.mgrid[: SIZE[1], : SIZE[0]]
    u, v = x + y, x - y + SIZE[1]
    i, j = u // 12, v // 12
    rising = (i - j) % 8 < 4
    ids = np.where(rising, j, i + 300) * 53 + (i - j) // 4
    tone = chance(ids, 7)
    image = blank(SIZE, C.WOOD4)
    image[rising & (tone > 0.5)] = C.WOOD5
    image[~rising & (tone < 0.4)] = C.WOOD3
    streak = chance(ids * 13 + np.where(rising, v, u) % 12, 8)
    broken = noise(SIZE, (9, 9), 9) > 0.5
    lighten(image, (streak > 0.9) & broken & (image != C.WOOD5))
    darken(image, (streak < 0.1) & broken & (image == C.WOOD5))
    joints = seam(ids, 0)
    image[joints] = np.where(image[joints] == C.WOOD5, C.WOOD3, C.WOOD2)
    return image


def tiles(size: Size, seed: int) -> Pixels:
    """A strip of slate and green diamonds, `BORDER` pixels across."""
    y, x = np.mgrid[: size[1], : size[0]]
    i, j = (x + y + 12) // 24, (x - y + 12) // 24
    ids = i * 101 + j
    image = blank(size, C.SLATE2)
    image[(i + j) % 2 == 1] = C.TEAL2
    vein = abs(noise(size, (9, 7), seed) - 0.5) < 0.025
    darken(image, vein & (chance(ids, seed) > 0.6))
    centre = abs(x % 24 - 12) + abs(y % 24 - 12)
    image[centre == 4] = C.TEAL3
    image[centre <= 1] = C.WOOD6
    joints = seam(ids, 0)
    lighten(image, shift(joints, 0, 1) & (chance(ids, seed + 1) > 0.6))
    image[joints] = C.TEAL1
    image[(chance(ids, seed + 2) > 0.965) & ~joints] = C.SLATE1
    return image


def band(length: int, seed: int) -> Pixels:
    """Tiles between two inlaid strips of wood."""
    image = blank((length, BORDER + 8), C.WOOD1)
    rect(image, 0, 1, length, BORDER + 6, C.WOOD5)
    rect(image, 0, 1, length, 1, C.WOOD6)
    rect(image, 0, 3, length, BORDER + 2, C.WOOD1)
    stamp(image, tiles((length, BORDER), seed), 0, 4)
    return image


def corner_stone() -> Pixels:
    y, x = np.abs(np.mgrid[-15.5:16, -15.5:16])
    edge = np.maximum(x, y)
    image = blank((32, 32), C.SLATE2)
    for dx, dy in ((5, 0), (0, 5)):
        image[np.hypot(x - dx, y - dy) < 5.2] = C.SLATE3
    for dx, dy in ((5, 0), (0, 5)):
        image[np.hypot(x - dx, y - dy) < 4] = C.SLATE1
    image[x + y < 3] = C.WOOD6
    image[edge > 12] = C.WOOD1
    image[(edge > 13) & (edge < 15)] = C.WOOD5
    return image


def build() -> Pixels:
    image = boards()
    image[:, AISLES[0] : AISLES[1]] = parquet()[:, AISLES[0] : AISLES[1]]
    columns = (LEFT - 2, AISLES[0] - 4, AISLES[1] - 4, RIGHT - 30)
    rows = (TOP, BOTTOM - 30)
    for x in columns:
        stamp(image, band(BOTTOM - TOP, x).T, x, TOP + 8)
    for y in rows:
        stamp(image, band(SIZE[0], y), 0, y)
        for x in columns:
            stamp(image, corner_stone(), x, y)
    return image
