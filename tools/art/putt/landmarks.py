"""The things in the graveyard that take several tiles."""

import math

import numpy as np

from palette import C
from pixels import (
    Mask,
    Pixels,
    blank,
    centres,
    ellipse,
    grow,
    line,
    outline,
    polygon,
    stamp,
    stroke,
)

from .shapes import (
    BARK,
    DARK_STONE,
    LEAF,
    MARBLE,
    RIND,
    STONE,
    box,
    mossy,
    solid,
    standing,
)
from .textures import courses

LARGE = (120, 120)
TALL = (40, 80)


def crypt() -> Pixels:
    image = blank(LARGE)
    masonry = np.tile(courses(8, 16, DARK_STONE, C.SLATE1), (2, 2))[:120, :120]
    walls = box(LARGE, 14, 52, 92, 54)
    image[walls] = masonry[walls]
    x, y = centres(LARGE)
    roof = polygon(LARGE, [(6, 54), (6, 30), (59.5, 6), (113, 30), (113, 54)])
    solid(image, roof, (C.WINE1, C.WINE2, C.WINE3))
    image[roof & (x > 60)] = C.WINE1
    image[roof & (((y - abs(x - 60) * 0.45) % 6 < 1) | (abs(x - 60) < 1))] = C.WOOD1
    gable = polygon(LARGE, [(6, 57), (6, 53), (59.5, 29), (113, 53), (113, 57)])
    solid(image, gable, MARBLE)
    image[polygon(LARGE, [(26, 52), (59.5, 36), (93, 52)])] = C.SLATE2
    image[ellipse(LARGE, 60, 46, 4, 4)] = C.SPIRIT
    image[box(LARGE, 59, 42, 2, 8) | box(LARGE, 56, 45, 8, 2)] = C.SLATE1
    door = box(LARGE, 47, 78, 26, 28) | ellipse(LARGE, 60, 78, 13, 13)
    image[grow(door, 3)] = C.DIM
    image[door] = C.INK
    image[door & ((x % 5 < 1) | (abs(y - 88) < 1))] = C.SLATE2
    image[81:83, 56:65:7] = C.SPIRIT
    for left in (14, 31, 80, 97):
        column = box(LARGE, left + 1, 58, 7, 46) | box(LARGE, left - 1, 58, 11, 3)
        solid(image, column | box(LARGE, left - 1, 101, 11, 4), MARBLE, 3)
    solid(image, box(LARGE, 10, 105, 100, 5), STONE)
    solid(image, box(LARGE, 5, 110, 110, 6), STONE)
    mossy(image, 8, 106)
    return standing(image, 115, 58)


def branches(x: float, y: float, angle: float, girth: float, seed: int) -> Mask:
    random = np.random.RandomState(seed)
    length, bend = 9 + girth * 3.3, random.uniform(-0.5, 0.5)
    knee = (
        x + length / 2 * math.cos(angle + bend),
        y + length / 2 * math.sin(angle + bend),
    )
    tip = (x + length * math.cos(angle), y + length * math.sin(angle))
    mask = stroke(LARGE, [(x, y, girth), (*knee, girth * 0.8), (*tip, girth * 0.65)])
    for side in (-1, 1) if girth > 1.3 else ():
        turn = side * random.uniform(0.4, 0.8)
        mask |= branches(*tip, angle + turn, girth * 0.62, seed * 3 + side + 1)
    return mask


def roots() -> Mask:
    return polygon(
        LARGE, [(42, 115), (53, 104), (54, 84), (66, 84), (68, 104), (80, 115)]
    )


def dead_tree() -> Pixels:
    image = blank(LARGE)
    solid(
        image,
        branches(60, 108, -math.pi / 2, 7.5, 5) | roots(),
        (C.WOOD2, C.WOOD4, C.WOOD6),
        3,
    )
    image[ellipse(LARGE, 60, 92, 4, 6)] = C.INK
    image[90:92, 58:62:3] = C.FLAME
    return standing(image, 115, 26)


def willow() -> Pixels:
    image, random = blank(LARGE), np.random.RandomState(3)
    solid(image, roots() | box(LARGE, 54, 50, 12, 40), BARK, 4)
    image[ellipse(LARGE, 60, 48, 46, 34)] = C.TEAL1
    for top in (46, 32, 20, 10):
        for x in range(52 - top, 70 + top, 7):
            y, drop = top + (x - 60) ** 2 / 150, random.randint(30, 46)
            out = (x - 60) / 7
            frond = stroke(
                LARGE, [(x, y, 3), (x + out, y + 12, 3.4), (x + out, y + drop, 1)]
            )
            solid(image, frond, LEAF)
    return standing(image, 115, 34)


def yew() -> Pixels:
    size = (80, 120)
    image, random = blank(size), np.random.RandomState(6)
    solid(image, box(size, 35, 96, 10, 19), BARK, 3)
    for y in range(94, 8, -9):
        half = 27 * math.sin(min(1, y / 90) * math.pi / 2) - 5
        for x in np.linspace(40 - half, 40 + half, max(1, round(half / 5) + 1)):
            tuft = ellipse(size, x, y + random.randint(-3, 4), 8, 9)
            solid(image, tuft, LEAF if x < 46 else (C.PANEL, C.TEAL1, C.TEAL2), 4)
    return standing(image, 114, 28)


def angel() -> Pixels:
    image = blank(TALL)
    for side in (-1, 1):
        wing = [
            (20 + side * 4, 28, 3),
            (20 + side * 12, 16, 5),
            (20 + side * 14, 44, 1.5),
        ]
        solid(image, stroke(TALL, wing), STONE)
    robe = polygon(TALL, [(15, 24), (24, 24), (28, 58), (11, 58)])
    solid(image, robe, (C.DIM, C.MIST, C.TEXT), 3)
    image[line(TALL, [(17, 40), (15, 56)]) | line(TALL, [(21, 42), (22, 56)])] = C.DIM
    image[line(TALL, [(14, 28), (19.5, 35), (25, 28)])] = C.SLATE3
    solid(image, ellipse(TALL, 20, 19, 4.5, 5.5), (C.DIM, C.MIST, C.TEXT))
    image[20, [17, 18, 21, 22]] = C.SLATE2
    solid(image, box(TALL, 10, 58, 20, 14) | box(TALL, 7, 71, 26, 5), STONE, 3)
    mossy(image, 9, 66)
    return standing(image, 76, 17)


def lamp_post() -> Pixels:
    image = blank(TALL)
    iron = (
        box(TALL, 18, 28, 4, 44) | box(TALL, 15, 68, 10, 8) | box(TALL, 13, 33, 14, 2)
    )
    head = polygon(TALL, [(19.5, 4), (29, 13), (25, 29), (14, 29), (10, 13)])
    solid(image, iron | head, DARK_STONE, 1)
    image[polygon(TALL, [(13, 15), (26, 15), (23, 26), (16, 26)])] = C.FLAME
    image[ellipse(TALL, 20, 21, 2.5, 4.5)] = C.FLAME_CORE
    return standing(image, 76, 9)


def scarecrow() -> Pixels:
    image = blank(TALL)
    solid(image, box(TALL, 18, 30, 4, 46) | box(TALL, 2, 32, 36, 3), BARK, 1)
    coat = [
        (5, 30),
        (34, 30),
        (33, 40),
        (27, 38),
        (29, 60),
        (23, 55),
        (19, 61),
        (15, 55),
        (10, 60),
        (12, 38),
        (6, 41),
    ]
    solid(image, polygon(TALL, coat), (C.WINE1, C.WINE2, C.WINE3))
    solid(image, ellipse(TALL, 20, 22, 8, 7), RIND)
    solid(
        image,
        polygon(TALL, [(7, 17), (14, 14), (23, 2), (25, 14), (32, 17)]),
        DARK_STONE,
    )
    image[21:23, [16, 17, 22, 23]] = C.FLAME_CORE
    image[25, 17:23] = C.FLAME
    return standing(image, 76, 10)


def tomb() -> Pixels:
    size = (80, 80)
    image = blank(size)
    solid(image, box(size, 8, 46, 64, 22) | box(size, 5, 66, 70, 6), STONE, 3)
    for left in (13, 32, 51):
        image[box(size, left, 53, 15, 10)] = C.SLATE2
    solid(image, box(size, 4, 22, 72, 27), MARBLE)
    image[47:49, 4:76] = C.SLATE3
    sleeper = blank(size)
    figure = stroke(size, [(26, 34, 7), (44, 34, 6), (64, 34, 4)]) | ellipse(
        size, 15, 34, 5, 5
    )
    solid(sleeper, figure, (C.DIM, C.MIST, C.TEXT))
    sleeper[box(size, 28, 33, 30, 2) | box(size, 33, 30, 2, 8)] = C.SLATE3
    stamp(image, outline(sleeper, C.SLATE2), 0, 0)
    mossy(image, 10, 62)
    return standing(image, 72, 38)
