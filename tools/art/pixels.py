"""Drawing on arrays of palette indices, with no anti-aliasing."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from palette import BY_CHARACTER, RAMPS, C

Pixels = NDArray[np.uint8]
Mask = NDArray[np.bool_]
Field = NDArray[np.float64]
Point = tuple[float, float]
Size = tuple[int, int]

GRIDS = Path(__file__).parent / "grids"
# E, SE, S, SW, W, NW, N, NE, with y down.
DIRECTIONS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))
BAYER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]])


def blank(size: Size, colour: int = C.CLEAR) -> Pixels:
    return np.full((size[1], size[0]), colour, dtype=np.uint8)


def size_of(image: Pixels | Mask) -> Size:
    return image.shape[1], image.shape[0]


def centres(size: Size) -> tuple[Field, Field]:
    """The x and y of every pixel's centre."""
    y, x = np.mgrid[: size[1], : size[0]]
    return x + 0.5, y + 0.5


@cache
def load_grids(name: str) -> dict[str, Pixels]:
    """Reads grids/NAME.txt: `[title]`, then rows of palette characters."""
    rows: dict[str, list[list[C]]] = {}
    title = ""
    for line in (GRIDS / f"{name}.txt").read_text().splitlines():
        if line.startswith("["):
            title = line.strip("[]")
            rows[title] = []
        elif line and not line.startswith("#"):
            rows[title].append([BY_CHARACTER[character] for character in line])
    for title, grid in rows.items():
        if len({len(row) for row in grid}) != 1:
            raise ValueError(f"{name}.txt: the rows of [{title}] differ in length")
    return {title: np.array(grid, dtype=np.uint8) for title, grid in rows.items()}


def stamp(target: Pixels, source: Pixels, x: int, y: int) -> None:
    """Copies the opaque pixels of `source`, clipped to `target`."""
    left, top = max(x, 0), max(y, 0)
    right = min(x + source.shape[1], target.shape[1])
    bottom = min(y + source.shape[0], target.shape[0])
    if left < right and top < bottom:
        part = source[top - y : bottom - y, left - x : right - x]
        np.copyto(target[top:bottom, left:right], part, where=part != C.CLEAR)


def stamp_centred(target: Pixels, source: Pixels, x: float, y: float) -> None:
    width, height = size_of(source)
    stamp(target, source, round(x) - width // 2, round(y) - height // 2)


def centred(source: Pixels, size: Size) -> Pixels:
    cell = blank(size)
    stamp_centred(cell, source, size[0] // 2, size[1] // 2)
    return cell


def shift(mask: Mask, dx: int, dy: int) -> Mask:
    moved = blank(size_of(mask))
    stamp(moved, mask.astype(np.uint8), dx, dy)
    return moved > 0


def grow(mask: Mask, steps: int = 1) -> Mask:
    """Dilates by edges and by corners in turn, which keeps shapes round."""
    for step in range(steps):
        offsets = DIRECTIONS if step % 2 else DIRECTIONS[::2]
        mask = np.any([mask, *(shift(mask, dx, dy) for dx, dy in offsets)], axis=0)
    return mask


def shrink(mask: Mask, steps: int = 1) -> Mask:
    return ~grow(~mask, steps)


def outline(image: Pixels, colour: int = C.INK, width: int = 1) -> Pixels:
    """The image at the same size, with a line round its opaque pixels."""
    result = image.copy()
    result[grow(image > 0, width) & (image == 0)] = colour
    return result


def inked(image: Pixels) -> Pixels:
    """The image with an ink outline, one pixel larger on every side."""
    return outline(np.pad(image, 1))


def recolour(image: Pixels, swaps: Mapping[C, C]) -> Pixels:
    table = np.array([swaps.get(colour, colour) for colour in C], dtype=np.uint8)
    return table[image]


def darken(image: Pixels, where: Mask) -> None:
    """Moves pixels one step down their ramp."""
    swaps = {light: dark for ramp in RAMPS for dark, light in pairwise(ramp)}
    image[where] = recolour(image[where], swaps)


def lighten(image: Pixels, where: Mask) -> None:
    """Moves pixels one step up their ramp."""
    swaps = {dark: light for ramp in RAMPS[::-1] for dark, light in pairwise(ramp)}
    swaps[C.WOOD1] = C.WOOD2
    swaps.pop(C.WINE3)
    image[where] = recolour(image[where], swaps)


def rect(image: Pixels, x: int, y: int, width: int, height: int, colour: int) -> None:
    image[max(y, 0) : max(y + height, 0), max(x, 0) : max(x + width, 0)] = colour


def ellipse(size: Size, cx: float, cy: float, rx: float, ry: float) -> Mask:
    x, y = centres(size)
    return ((x - cx) / rx) ** 2 + ((y - cy) / ry) ** 2 <= 1


def polygon(size: Size, points: Sequence[Point]) -> Mask:
    image = Image.new("L", size)
    ImageDraw.Draw(image).polygon([(round(x), round(y)) for x, y in points], fill=1)
    return np.array(image) > 0


def line(size: Size, points: Sequence[Point], width: int = 1) -> Mask:
    image = Image.new("L", size)
    path = [(round(x), round(y)) for x, y in points]
    ImageDraw.Draw(image).line(path, fill=1, width=width)
    return np.array(image) > 0


def stroke(size: Size, knots: Sequence[tuple[float, float, float]]) -> Mask:
    """A smooth brush stroke through (x, y, radius) knots."""
    x, y = centres(size)
    mask = np.zeros(x.shape, dtype=np.bool_)
    padded = np.array([knots[0], *knots, knots[-1]], dtype=np.float64)
    for index in range(len(knots) - 1):
        a, b, c, d = padded[index : index + 4]
        for t in np.linspace(0, 1, 32):
            # Catmull-Rom, so that the stroke passes through every knot.
            bend = (2 * a - 5 * b + 4 * c - d) + t * (3 * (b - c) + d - a)
            cx, cy, radius = b + 0.5 * t * (c - a + t * bend)
            mask |= (x - cx) ** 2 + (y - cy) ** 2 <= radius**2
    return mask


def dither(size: Size, level: float | Field) -> Mask:
    """An ordered pattern that covers the fraction `level` of the pixels."""
    y, x = np.mgrid[: size[1], : size[0]]
    return np.asarray((BAYER[y % 4, x % 4] + 0.5) / 16 < level)


def noise(size: Size, cell: Size, seed: int) -> Field:
    """Smooth value noise in 0..1, with features about `cell` large."""
    x, y = centres(size)
    x, y = x / cell[0], y / cell[1]
    column, row = x.astype(int), y.astype(int)
    # RandomState's stream is frozen across numpy releases.
    knots = np.random.RandomState(seed).rand(row.max() + 2, column.max() + 2)
    u, v = (t * t * (3 - 2 * t) for t in (x % 1, y % 1))
    top = knots[row, column] * (1 - u) + knots[row, column + 1] * u
    bottom = knots[row + 1, column] * (1 - u) + knots[row + 1, column + 1] * u
    return np.asarray(top * (1 - v) + bottom * v)


def sheet(cell: Size, columns: int, rows: Sequence[Sequence[Pixels]]) -> Pixels:
    """Lays cells on a grid; short rows end in transparent cells."""
    image = blank((cell[0] * columns, cell[1] * len(rows)))
    for row, frames in enumerate(rows):
        for column, frame in enumerate(frames):
            if size_of(frame) != cell or column >= columns:
                raise ValueError(f"row {row}, column {column} does not fit the grid")
            stamp(image, frame, column * cell[0], row * cell[1])
    return image
