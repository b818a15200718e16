"""The hungry ghost: a stout diner in a bowler hat, with his cutlery at the ready."""

from dataclasses import dataclass, replace

import numpy as np

from palette import C
from pixels import (
    Mask,
    Pixels,
    blank,
    centres,
    dither,
    ellipse,
    grow,
    line,
    outline,
    polygon,
    sheet,
    shift,
    stamp,
    stroke,
)

from .shapes import DARK_STONE, STONE, Ramp, box, solid

CELL = (72, 72)
MIDDLE = 36
# The game puts this row on the hole's position.
MOUTH_Y = 50
PALE: Ramp = (C.DIM, C.MIST, C.TEXT)


@dataclass(frozen=True)
class Mood:
    skin: Ramp = PALE
    # The colour that rises in his face.
    flush: C | None = None
    iris: C = C.PANEL
    # How far the inner end of each brow drops; a pleading brow rises.
    frown: int = 0
    fangs: int = 0
    gape: float = 12
    hat_lift: int = 0
    # How far his fists pound.
    fidget: int = 1
    drools: bool = False
    steams: bool = False
    is_chewing: bool = False
    is_content: bool = False


PECKISH = Mood()
HUNGRY = Mood(frown=-3, fidget=2, drools=True)
STARVING = Mood(flush=C.SKIN1, frown=3, fangs=3, fidget=4, drools=True)
RAVENOUS = replace(
    STARVING,
    skin=STONE,
    flush=C.RUST,
    iris=C.DANGER,
    frown=5,
    fangs=6,
    gape=13,
    hat_lift=3,
    fidget=6,
    steams=True,
)


def body(mood: Mood, phase: int, bob: int) -> Pixels:
    x, y = centres(CELL)
    cheeks = 27 + 2 * (mood.is_chewing and phase % 2)
    mask = ellipse(CELL, MIDDLE, 35 + bob, 21, 21) | ellipse(
        CELL, MIDDLE, 50, cheeks, 18
    )
    hem = 67.5 + 2.5 * np.sin(x * 0.62 + phase * np.pi / 2)
    mask |= (y > 52) & (y < hem) & (abs(x - MIDDLE) < 24 + (y - 52) * 0.3)
    dark, middle, light = mood.skin
    image = blank(CELL)
    image[mask] = dark
    image[mask & shift(mask, -3, -3)] = middle
    image[mask & shift(mask, -2, 0) & ellipse(CELL, 32, 34 + bob, 23, 23)] = light
    if mood.flush is not None:
        image[mask & dither(CELL, (42 + bob - y) / 14)] = mood.flush
    return image


def teeth(size: int, top: float, bottom: float) -> Mask:
    if size == 0:
        return box(CELL, 30, round(top), 5, 5) | box(CELL, 37, round(top), 5, 4)
    fangs = [
        polygon(CELL, [(x - 3, y), (x + 2, y), (x, y + way * (size + 2))])
        for y, way, columns in (
            (top, 1, (25, 32, 39, 46)),
            (bottom, -1, (28, 43) if size > 3 else ()),
        )
        for x in columns
    ]
    return np.asarray(np.any(fangs, axis=0))


def draw_mouth(image: Pixels, mood: Mood, phase: int) -> None:
    if mood.is_content or mood.is_chewing:
        sag = 6 if mood.is_content else 3 - 5 * (phase % 2)
        lips = stroke(CELL, [(24, 47, 1), (MIDDLE, 47 + sag, 1.3), (48, 47, 1)])
        if mood.is_content:
            image[ellipse(CELL, 41 + phase % 2 * 2, 55, 4, 4)] = C.SKIN1
        image[lips] = C.PANEL
        return
    gape = mood.gape + phase % 2
    mouth = ellipse(CELL, MIDDLE, MOUTH_Y, 18, gape)
    image[grow(mouth, 2) & ~shift(mouth, 0, -2)] = mood.skin[0]
    image[grow(mouth)] = C.INK
    image[mouth] = C.WINE1
    image[mouth & ellipse(CELL, MIDDLE, MOUTH_Y - 3, 13, 9)] = C.INK
    wag = MIDDLE + (0, 1, 0, -1)[phase]
    tongue = mouth & ellipse(CELL, wag, MOUTH_Y + gape, 11, 8)
    solid(image, tongue, (C.WINE2, C.WINE3, C.SKIN1))
    image[tongue & box(CELL, wag, MOUTH_Y, 1, round(gape) - 3)] = C.WINE2
    image[mouth & teeth(mood.fangs, MOUTH_Y - gape, MOUTH_Y + gape)] = C.WHITE
    if mood.drools:
        drip = stroke(CELL, [(51, 57, 1), (52, 60 + 2 * phase, 1 + phase / 4)])
        image[drip] = C.SPIRIT


def draw_eyes(image: Pixels, mood: Mood, phase: int, y: int) -> None:
    for side in (-1, 1):
        x = MIDDLE + side * 9
        image[ellipse(CELL, MIDDLE + side * 19, y + 10, 3, 2)] = C.SKIN1
        if mood.is_content or mood.is_chewing:
            image[line(CELL, [(x - 4, y + 3), (x, y), (x + 3, y + 3)], 2)] = C.PANEL
            continue
        eye = ellipse(CELL, x, y, 4.5, 5.5)
        brow = [(x - side * 5, y - 7 + mood.frown * 1.2), (x + side * 5, y - 7)]
        eye &= ~polygon(CELL, [*brow, (x + side * 5, 0), (x - side * 5, 0)])
        image[grow(eye)] = C.PANEL
        image[eye] = C.WHITE if mood.iris == C.PANEL else C.FLAME_CORE
        glance = x + (0, -1, 0, 1)[phase]
        image[eye & ellipse(CELL, glance, y + 1.5, 2.6, 3.2)] = mood.iris
        image[y, glance - 1] = C.WHITE
        if mood.frown:
            image[line(CELL, brow, 2)] = C.PANEL


def hat(y: int, tilt: int) -> Pixels:
    image, x = blank(CELL), MIDDLE + 4 + tilt
    crown = ellipse(CELL, x, y - 1, 8, 9) & box(CELL, 0, 0, CELL[0], y)
    solid(image, crown | ellipse(CELL, x, y, 13, 2.4), DARK_STONE)
    image[crown & box(CELL, 0, y - 4, CELL[0], 2)] = C.AMBER
    return outline(image)


def fist(mood: Mood, side: int, y: int) -> Pixels:
    """A fork in one, and a spoon in the other."""
    image, x = blank(CELL), MIDDLE + side * 30
    cutlery = box(CELL, x - 1, y - 13, 2, 21)
    if side < 0:
        cutlery |= box(CELL, x - 4, y - 19, 8, 8)
        cutlery &= ~(box(CELL, x - 2, 0, 1, y - 13) | box(CELL, x + 1, 0, 1, y - 13))
    else:
        cutlery |= ellipse(CELL, x, y - 15, 3.8, 5.2)
    solid(image, cutlery, (C.ORANGE, C.AMBER, C.ACCENT), 1)
    solid(image, ellipse(CELL, x, y, 4.6, 4.4), mood.skin)
    return outline(image)


def draw(mood: Mood, phase: int) -> Pixels:
    bob = (0, 1, 2, 1)[phase]
    image = body(mood, phase, bob)
    draw_mouth(image, mood, phase)
    draw_eyes(image, mood, phase, 29 + bob // 2)
    image = outline(image)
    rattle = mood.hat_lift * (phase % 2)
    stamp(image, hat(15 + bob - rattle, rattle // 2), 0, 0)
    for side in (-1, 1):
        pound = mood.fidget * (0, 1, 2, 1)[(phase + side + 1) % 4] // 2
        stamp(image, fist(mood, side, 47 - pound), 0, 0)
        if mood.steams:
            radius = 2 + phase * 0.7
            puff = ellipse(
                CELL, MIDDLE + side * (19 + 2 * phase), 18 - 4 * phase, radius, radius
            )
            solid(image, puff, PALE, 1)
    return image


def build() -> Pixels:
    moods = (PECKISH, HUNGRY, STARVING, RAVENOUS)
    rows = [[draw(mood, phase) for phase in range(4)] for mood in moods]
    chewing, content = Mood(is_chewing=True), Mood(is_content=True, fidget=6)
    rows.append(
        [draw(chewing, 0), draw(chewing, 1), draw(content, 0), draw(content, 3)]
    )
    roaring = replace(RAVENOUS, gape=15, fangs=8, hat_lift=5, fidget=14)
    rows.append([draw(roaring, phase) for phase in range(4)])
    return sheet(CELL, 4, rows)
