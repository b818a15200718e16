"""The moor's shapes as masks, at one zoom."""

from collections.abc import Iterable, Sequence

import numpy as np

import pixels
from flood.plan import Patch
from pixels import Field, Mask, Pixels, Point

PICTURE = (1280, 720)
# Drawn beyond the picture, so that no shape gets a rim where it is cut off.
MARGIN = 32
SIZE = (PICTURE[0] + 2 * MARGIN, PICTURE[1] + 2 * MARGIN)
# An edge has no bends shorter than this many of the picture's pixels.
FINEST_BEND = 16


def curve(knots: Sequence[Point], steps: int = 12) -> list[Point]:
    """A Catmull-Rom curve through every knot."""
    padded = np.array([knots[0], *knots, knots[-1]], dtype=np.float64)
    points = []
    for index in range(len(knots) - 1):
        a, b, c, d = padded[index : index + 4]
        for t in np.linspace(0, 1, steps, endpoint=False):
            bend = (2 * a - 5 * b + 4 * c - d) + t * (3 * (b - c) + d - a)
            x, y = b + 0.5 * t * (c - a + t * bend)
            points.append((float(x), float(y)))
    return [*points, knots[-1]]


def world_noise(x: Field, y: Field, seed: int) -> Field:
    """Value noise in -1..1 with a feature per unit, the same from wherever it is seen."""
    knots = np.random.RandomState(seed).uniform(-1, 1, (65, 65))
    knots[64], knots[:, 64] = knots[0], knots[:, 0]
    column, row = np.floor(x).astype(int) % 64, np.floor(y).astype(int) % 64
    u, v = (t * t * (3 - 2 * t) for t in (x % 1, y % 1))
    top = knots[row, column] * (1 - u) + knots[row, column + 1] * u
    bottom = knots[row + 1, column] * (1 - u) + knots[row + 1, column + 1] * u
    return np.asarray(top * (1 - v) + bottom * v)


def doubled(mask: Mask) -> Mask:
    return mask.repeat(2, axis=0).repeat(2, axis=1)


class View:
    def __init__(self, zoom: int) -> None:
        self.zoom = zoom
        self.row, self.column = np.mgrid[: SIZE[1], : SIZE[0]]
        # Edges step by two pixels, which are one byte of the file.
        self.x: Field = (np.arange(0, SIZE[0], 2) + 1.0 - SIZE[0] / 2) * zoom
        self.y: Field = (np.arange(0, SIZE[1], 2) + 1.0 - SIZE[1] / 2) * zoom
        # Level dashes in -1..1, which repeat.
        dashes = np.random.RandomState(1).uniform(-1, 1, (6, 4))
        row, column = np.mgrid[: len(self.y), : len(self.x)]
        self.streaks: Field = dashes[row % 6, (column + row % 2 * 2) // 4 % 4]

    def at(self, point: Point) -> Point:
        return point[0] / self.zoom + SIZE[0] / 2, point[1] / self.zoom + SIZE[1] / 2

    def px(self, length: float, least: int = 1) -> int:
        return max(round(length / self.zoom), least)

    def noise(self, x: Field, y: Field, bend: float, seed: int) -> Field:
        """Bends of every length from `bend` down to the finest that this zoom shows."""
        total, depth = world_noise(x / bend, 2 * y / bend, seed), 1.0
        while (bend := bend / 2) >= FINEST_BEND * self.zoom:
            depth, seed = depth * 0.56, seed + 1
            total += depth * world_noise(x / bend, 2 * y / bend, seed)
        return total

    def patch(self, patch: Patch, fray: float = 0) -> Mask:
        """`fray` is how many of the picture's pixels its edge breaks up over."""
        mask = np.zeros((len(self.y), len(self.x)), dtype=np.bool_)
        reach = 1.2 + 2 * patch.roughness
        rows = abs(self.y - patch.y) < patch.ry * reach
        columns = abs(self.x - patch.x) < patch.rx * reach
        x, y = np.meshgrid(self.x[columns] - patch.x, self.y[rows] - patch.y)
        radius = np.hypot(x / patch.rx, y / patch.ry)
        seed = int(abs(patch.x) + patch.rx)
        radius += patch.roughness * self.noise(x, y, patch.rx * 0.5, seed)
        fray = min(fray * self.zoom / patch.ry, 0.25)
        radius += fray * self.streaks[np.ix_(rows, columns)]
        mask[np.ix_(rows, columns)] = radius < 1
        return doubled(mask)

    def patches(self, patches: Iterable[Patch], fray: float = 0) -> Mask:
        return np.asarray(np.any([self.patch(p, fray) for p in patches], axis=0))

    def oval(self, x: float, y: float, rx: float, ry: float) -> Mask:
        return pixels.ellipse(SIZE, *self.at((x, y)), rx / self.zoom, ry / self.zoom)

    def polygon(self, corners: Sequence[Point]) -> Mask:
        return pixels.polygon(SIZE, [self.at(corner) for corner in corners])

    def line(self, points: Sequence[Point], width: int = 1) -> Mask:
        return pixels.line(SIZE, [self.at(point) for point in points], width)

    def trail(self, knots: Sequence[Point], width: float) -> Mask:
        """A band along a curve, whose width wavers."""
        mask = np.zeros((len(self.y), len(self.x)), dtype=np.bool_)
        for index, (cx, cy) in enumerate(curve(knots, 90)):
            waver = 1 + 0.14 * np.sin(index * 0.13) + 0.1 * np.sin(index * 0.37)
            radius = max(width / 2 * waver, 1.6 * self.zoom)
            rows, columns = abs(self.y - cy) < radius, abs(self.x - cx) < radius
            x, y = np.meshgrid(self.x[columns] - cx, self.y[rows] - cy)
            mask[np.ix_(rows, columns)] |= np.hypot(x, y * 1.25) < radius
        return doubled(mask)

    @staticmethod
    def crop(image: Pixels) -> Pixels:
        return image[MARGIN:-MARGIN, MARGIN:-MARGIN]
