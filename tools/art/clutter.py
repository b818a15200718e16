"""Flat things that lie on the floor. None may look like an obstacle."""

import math
from itertools import pairwise

import numpy as np

from palette import C
from pixels import (
    Pixels,
    Point,
    blank,
    centres,
    darken,
    ellipse,
    lighten,
    line,
    load_grids,
    noise,
    polygon,
    rect,
    shift,
    shrink,
    size_of,
    stamp,
    stamp_centred,
)
from plan import BOTTOM, LEFT, RIGHT, SIZE, TOP, WINDOW_CENTRES

Random = np.random.RandomState


def drop(room: Pixels, item: Pixels, x: float, y: float) -> None:
    left, top = round(x), round(y)
    width, height = size_of(item)
    darken(room[top + 1 : top + 1 + height, left : left + width], item > 0)
    stamp(room, item, left, top)


def paper(angle: float) -> Pixels:
    size = (24, 24)
    cos, sin = math.cos(angle), math.sin(angle)

    def turned(*points: Point) -> list[Point]:
        return [(12 + u * cos - v * sin, 12 + u * sin + v * cos) for u, v in points]

    image = blank(size)
    image[polygon(size, turned((-5, -7), (2, -7), (5, -4), (5, 7), (-5, 7)))] = C.WOOD7
    image[polygon(size, turned((2, -7), (5, -4), (2, -4)))] = C.WOOD6
    for row, end in ((-4, 0), (-1, 3), (2, 3), (5, 0)):
        image[line(size, turned((-3, row), (end, row)))] = C.WOOD5
    return image


def trapdoor() -> Pixels:
    image = blank((62, 52), C.WOOD1)
    rect(image, 1, 1, 60, 50, C.WOOD3)
    rect(image, 4, 4, 54, 44, C.INK)
    for index, left in enumerate(range(5, 57, 9)):
        rect(image, left, 5, 8 if index < 5 else 7, 42, (C.WOOD5, C.WOOD4)[index % 2])
        rect(image, left + 8, 5, int(index < 5), 42, C.WOOD2)
    darken(image, (noise((62, 52), (1, 12), 51) < 0.16) & (image >= C.WOOD4))
    for top in (11, 37):
        rect(image, 2, top, 42, 5, C.PANEL)
        rect(image, 2, top, 43, 4, C.SLATE1)
        rect(image, 2, top, 42, 1, C.SLATE2)
        image[top + 2, 7:44:8] = C.SLATE3
    stamp(image, load_grids("room")["ring"], 45, 22)
    return image


def chalk_circle(room: Pixels, cx: int, cy: int) -> None:
    """What is left of a seance: two rings, with the moon's phases between."""
    x, y = centres(SIZE)
    radius = np.hypot(x - cx, (y - cy) * 1.25)
    chalk = (abs(radius - 62) < 0.9) | (abs(radius - 43) < 0.8)
    for index in range(10):
        angle = index * math.tau / 10
        u, v = cx + 52.5 * math.cos(angle), cy + 42 * math.sin(angle)
        bite = ellipse(SIZE, u + (index - 4.5) * 1.3, v, 4, 4)
        moon = ellipse(SIZE, u, v, 4.5, 4.5)
        chalk |= moon & ~(bite & shrink(moon))
    lid = 14 - (x - cx) ** 2 / 60 - abs(y - cy)
    chalk |= (abs(lid) < 0.8) | (abs(np.hypot(x - cx, y - cy) - 9) < 0.7)
    chalk |= ellipse(SIZE, cx, cy, 2, 6)
    room[chalk & (noise(SIZE, (5, 4), 52) > 0.22)] = C.DIM


def stain(room: Pixels, x: int, y: int, radius: int) -> None:
    u, v = centres(SIZE)
    depth = 1 - np.hypot(u - x, (v - y) * 1.5) / radius
    darken(room, depth + (noise(SIZE, (8, 6), x) - 0.5) * 0.7 > 0.15)


def crack(room: Pixels, start: Point, heading: float, random: Random) -> None:
    points = [start]
    for _ in range(random.randint(5, 9)):
        angle, step = heading + random.uniform(-0.9, 0.9), random.uniform(3, 8)
        x, y = points[-1]
        points.append((x + step * math.cos(angle), y + step * math.sin(angle)))
    x, y = points[2]
    fork = (x + 9 * math.cos(heading + 1), y + 9 * math.sin(heading + 1))
    mask = line(SIZE, points) | line(SIZE, [points[2], fork])
    lighten(room, shift(mask, 0, 1) & ~mask)
    room[mask] = C.WOOD1


def cobweb(room: Pixels, corner: Point, sx: int, sy: int, reach: int) -> None:
    def at(angle: float, radius: float) -> Point:
        # Longer along the walls, as a web that hangs between them is.
        radius *= 1 - 0.22 * math.sin(2 * angle)
        dx, dy = radius * math.cos(angle), radius * math.sin(angle)
        return corner[0] + sx * dx, corner[1] + sy * dy

    spokes = [index * math.pi / 10 for index in range(6)]
    for ring, radius in enumerate(range(14, reach, 10)):
        for index, (a, b) in enumerate(pairwise(spokes)):
            if (ring * 3 + index + reach) % 8:
                sag = at((a + b) / 2, radius * 0.9)
                room[line(SIZE, [at(a, radius), sag, at(b, radius)])] = C.DIM
    for angle in spokes[1:-1]:
        room[line(SIZE, [corner, at(angle, reach + 4)])] = C.DIM


def footprints(room: Pixels, start: Point, end: Point, count: int) -> None:
    prints = blank(SIZE)
    for step in range(count):
        t = step / (count - 1)
        x = start[0] + (end[0] - start[0]) * t
        y = start[1] + (end[1] - start[1]) * t * t + (step % 2) * 9
        stamp_centred(prints, load_grids("room")["footprint"], x, y)
    room[prints > 0] = C.WOOD2


def age_floor(room: Pixels) -> None:
    """The marks that rugs lie on top of."""
    random = Random(60)
    for x, y, radius in (
        (120, 300, 30),
        (820, 140, 26),
        (440, 630, 34),
        (1190, 440, 22),
    ):
        stain(room, x, y, radius)
    for x, y, heading in (
        (16, 150, 0.3), (276, 330, 0.6), (284, 520, 2.2), (985, 220, 0.9),
        (1262, 470, 3.0), (1000, 610, 2.4), (520, 52, 1.2), (780, 708, 4.4),
        (190, 708, 5.1), (1060, 52, 1.9), (14, 500, 5.9), (1262, 160, 2.7),
    ):  # fmt: skip
        crack(room, (x, y), heading, random)
    stamp(room, trapdoor(), 1110, 570)
    chalk_circle(room, 152, 310)
    footprints(room, (860, 640), (1092, 596), 13)


def litter(room: Pixels) -> None:
    random = Random(61)
    parts = load_grids("room")
    for x, y, count in ((350, 570, 5), (925, 170, 3), (1150, 160, 3), (80, 130, 2)):
        for _ in range(count):
            dx, dy = random.uniform(-1, 1, 2) * (44, 30)
            drop(room, paper(random.uniform(-1.2, 1.2)), x + dx, y + dy)
    for centre in WINDOW_CENTRES[1::2]:
        for index in range(14):
            depth = random.uniform(0, 1) ** 2 * 90
            drift = random.uniform(-1, 1) * (24 + depth / 2)
            drop(room, np.rot90(parts["leaf"], index), centre + drift, TOP + 6 + depth)
    drop(room, parts["key"], 742, 590)
    cobweb(room, (LEFT, TOP), 1, 1, 66)
    cobweb(room, (RIGHT - 1, TOP), -1, 1, 55)
    cobweb(room, (LEFT, BOTTOM - 1), 1, -1, 47)
    cobweb(room, (RIGHT - 1, BOTTOM - 1), -1, -1, 68)
