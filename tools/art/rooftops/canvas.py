"""A picture with short ways to paint shaded shapes on it."""

from collections.abc import Sequence

import numpy as np

import pixels
from palette import C
from pixels import Mask, Pixels, Point, Size, shift

# Shadow, body and highlight.
Tones = tuple[C, C, C]

STONE: Tones = (C.SLATE2, C.SLATE3, C.DIM)
DARK_STONE: Tones = (C.PANEL, C.SLATE1, C.SLATE2)
PALE: Tones = (C.DIM, C.MIST, C.TEXT)
BRASS: Tones = (C.ORANGE, C.AMBER, C.ACCENT)
TIMBER: Tones = (C.WOOD3, C.WOOD6, C.WOOD7)
VERDIGRIS: Tones = (C.TEAL2, C.TEAL3, C.TEAL4)


class Canvas:
    def __init__(self, size: Size = (32, 32), colour: C = C.CLEAR) -> None:
        self.size = size
        self.image = pixels.blank(size, colour)

    def oval(self, x: float, y: float, rx: float, ry: float) -> Mask:
        return pixels.ellipse(self.size, x, y, rx, ry)

    def shape(self, *corners: Point) -> Mask:
        return pixels.polygon(self.size, corners)

    def line(self, *corners: Point, width: int = 1) -> Mask:
        return pixels.line(self.size, corners, width)

    def stroke(self, *knots: tuple[float, float, float]) -> Mask:
        return pixels.stroke(self.size, knots)

    def box(self, x: int, y: int, width: int, height: int) -> Mask:
        image = pixels.blank(self.size)
        pixels.rect(image, x, y, width, height, 1)
        return image > 0

    def arch(self, x: int, y: int, width: int, height: int) -> Mask:
        half = width / 2
        top = self.oval(x + half, y + half, half, half)
        return top | self.box(x, y + width // 2, width, height - width // 2)

    def fill(self, mask: Mask, colour: C) -> None:
        self.image[mask] = colour

    def rect(self, x: int, y: int, width: int, height: int, colour: C) -> None:
        pixels.rect(self.image, x, y, width, height, colour)

    def shade(self, mask: Mask, tones: Tones, depth: int = 2) -> None:
        """Fills a shape as if the moon were above it and to the right."""
        self.fill(mask, tones[1])
        self.fill(mask & ~shift(mask, depth // 2, -depth), tones[0])
        self.fill(mask & ~shift(mask, -(depth // 2), max(1, depth - 1)), tones[2])

    def part(self, mask: Mask, tones: Tones, depth: int = 2) -> None:
        """A shaded shape with an outline, which parts it from what is behind."""
        self.fill(pixels.grow(mask), C.INK)
        self.shade(mask, tones, depth)

    def put(self, image: Pixels, x: int = 0, y: int = 0) -> None:
        pixels.stamp(self.image, image, x, y)

    def outlined(self) -> Pixels:
        return pixels.outline(self.image)


def masonry(
    size: Size, brick: Size, mortar: C, faces: Sequence[C], seed: int
) -> Pixels:
    """Courses that repeat from one picture to the next, each brick in one of `faces`."""
    y, x = np.mgrid[: size[1], : size[0]]
    course = y // brick[1]
    along = (x + course % 2 * (brick[0] // 2)) % size[0]
    luck = np.random.RandomState(seed).randint(len(faces), size=(size[1], size[0]))
    # The bricks that cross a seam are all alike, so any two pictures fit together.
    luck[1::2, 0] = 0
    image = np.array(faces, dtype=np.uint8)[luck[course, along // brick[0]]]
    if brick[1] >= 16:
        pixels.lighten(image, (y % brick[1] == 0) & (along % brick[0] > 1))
    image[(y % brick[1] == brick[1] - 1) | (along % brick[0] == 0)] = mortar
    return np.asarray(image, dtype=np.uint8)


def mirrored(image: Pixels) -> Pixels:
    return image[:, ::-1].copy()
