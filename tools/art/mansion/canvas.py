"""A picture built from shapes, each outlined and lit from the upper left."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

import pixels
from palette import C
from pixels import Field, Mask, Pixels, Point, grow, shift


class Stuff(NamedTuple):
    """The four tones of a material."""

    deep: C
    shade: C
    base: C
    light: C


OAK = Stuff(C.WOOD2, C.WOOD4, C.WOOD6, C.WOOD7)
WALNUT = Stuff(C.WOOD1, C.WOOD2, C.WOOD4, C.WOOD6)
EBONY = Stuff(C.INK, C.PANEL, C.SLATE1, C.SLATE3)
IRON = Stuff(C.PANEL, C.SLATE1, C.SLATE2, C.DIM)
STONE = Stuff(C.SLATE1, C.SLATE2, C.SLATE3, C.DIM)
MARBLE = Stuff(C.SLATE2, C.SLATE3, C.DIM, C.MIST)
PEARL = Stuff(C.DIM, C.MIST, C.TEXT, C.WHITE)
SILVER = Stuff(C.SLATE3, C.DIM, C.MIST, C.TEXT)
LINEN = Stuff(C.WOOD5, C.WOOD7, C.PAPER, C.TEXT)
BRASS = Stuff(C.RUST, C.ORANGE, C.AMBER, C.ACCENT)
COPPER = Stuff(C.WINE1, C.WINE3, C.RUST, C.ORANGE)
VELVET = Stuff(C.WINE1, C.WINE2, C.WINE3, C.SKIN1)
ROSE = Stuff(C.WINE2, C.WINE3, C.SKIN1, C.SKIN2)
BAIZE = Stuff(C.TEAL1, C.TEAL2, C.TEAL3, C.TEAL4)
JADE = Stuff(C.TEAL2, C.TEAL3, C.TEAL4, C.MIST)


class Canvas:
    def __init__(self, width: int, height: int, colour: C = C.CLEAR) -> None:
        self.size = (width, height)
        self.image = pixels.blank(self.size, colour)
        self.y, self.x = np.mgrid[:height, :width]

    def area(self, x: int, y: int, width: int, height: int, round_by: int = 0) -> Mask:
        dx = abs(self.x + 0.5 - x - width / 2) - width / 2 + round_by
        dy = abs(self.y + 0.5 - y - height / 2) - height / 2 + round_by
        return np.asarray(np.hypot(dx.clip(0), dy.clip(0)) <= round_by)

    def oval(self, x: float, y: float, rx: float, ry: float | None = None) -> Mask:
        return pixels.ellipse(self.size, x, y, rx, ry or rx)

    def ring(self, x: float, y: float, rx: float, ry: float, width: float) -> Mask:
        return self.oval(x, y, rx, ry) & ~self.oval(x, y, rx - width, ry - width)

    def polygon(self, *corners: Point) -> Mask:
        return pixels.polygon(self.size, corners)

    def line(self, *points: Point, width: int = 1) -> Mask:
        return pixels.line(self.size, points, width)

    def stroke(self, *knots: tuple[float, float, float]) -> Mask:
        return pixels.stroke(self.size, knots)

    def streaks(self, run: int, seed: int) -> Field:
        """Level dashes of random strength, which wrap round as a tile must."""
        random = np.random.RandomState(seed)
        width, height = self.size
        rows = random.rand(height, width // run + 1).repeat(run, axis=1)[:, :width]
        return np.array([np.roll(row, random.randint(width)) for row in rows])

    def fill(self, shape: Mask, colour: C) -> None:
        self.image[shape] = colour

    def rect(self, x: int, y: int, width: int, height: int, colour: C) -> None:
        pixels.rect(self.image, x, y, width, height, colour)

    def bands(self, x: int, y: int, width: int, colours: Sequence[C]) -> None:
        """One row of each colour, from `y` down."""
        for row, colour in enumerate(colours):
            self.rect(x, y + row, width, 1, colour)

    def stamp(self, source: Pixels, x: int, y: int) -> None:
        pixels.stamp(self.image, source, x, y)

    def darken(self, where: Mask) -> None:
        pixels.darken(self.image, where)

    def lighten(self, where: Mask) -> None:
        pixels.lighten(self.image, where)

    def solid(
        self, shape: Mask, stuff: Stuff, depth: int = 1, edge: C | None = C.INK
    ) -> None:
        """A shape with volume: `depth` is the width of its shaded side."""
        if edge:
            self.fill(grow(shape), edge)
        self.fill(shape, stuff.base)
        self.fill(shape & ~(shift(shape, 1, 0) & shift(shape, 0, 1)), stuff.light)
        self.fill(shape & ~shift(shape, -depth, -depth), stuff.shade)
        if depth > 1:
            rim = max(depth // 3, 1)
            self.fill(shape & ~shift(shape, -rim, -rim), stuff.deep)

    def block(self, x: int, y: int, width: int, height: int, stuff: Stuff) -> None:
        self.solid(self.area(x, y, width, height), stuff)

    def panel(self, x: int, y: int, width: int, height: int, stuff: Stuff) -> None:
        """A panel sunk into a door or a wall."""
        self.rect(x, y, width, height, stuff.light)
        self.rect(x, y, width - 1, height - 1, stuff.deep)
        self.rect(x + 1, y + 1, width - 2, height - 2, stuff.shade)
        self.rect(x + 3, y + 3, width - 5, height - 5, stuff.base)

    def turned(self, shape: Mask, stuff: Stuff) -> None:
        """A shape that is round about an upright axis, as a vase or a column is."""
        self.fill(grow(shape), C.INK)
        across = (shape.cumsum(axis=1) - 0.5) / shape.sum(axis=1, keepdims=True).clip(1)
        self.fill(shape, stuff.base)
        self.fill(shape & (abs(across - 0.27) < 0.13), stuff.light)
        self.fill(shape & (across > 0.62), stuff.shade)
        self.fill(shape & (across > 0.86), stuff.deep)

    def grain(self, shape: Mask, stuff: Stuff, seed: int) -> None:
        plain = shape & (self.image == stuff.base)
        self.darken(plain & (self.streaks(9, seed) < 0.14))

    def shadow(self, shape: Mask) -> None:
        """A contact shadow. Texels are opaque or holes, so its rim is dithered."""
        rim = grow(shape, 2) & ((self.x + self.y) % 2 == 0)
        self.fill((shape | rim) & (self.image == C.CLEAR), C.WOOD1)


def both_sides(shape: Mask) -> Mask:
    """The shape and its mirror image about the middle of the picture."""
    return shape | shape[:, ::-1]
