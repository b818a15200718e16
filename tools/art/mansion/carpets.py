"""Rugs and inlays. Each is its north-west quarter, which a floor flips for the rest."""

import numpy as np

from mansion.canvas import Canvas, Stuff
from mansion.floors import marble, repeated, shine
from mansion.piece import Piece
from palette import C
from pixels import Field, Pixels, load_grids, noise, stamp_centred
from rugs import rings

WINE = Stuff(C.WOOD1, C.WINE1, C.WINE2, C.WINE3)
TEAL = Stuff(C.PANEL, C.TEAL1, C.TEAL2, C.TEAL3)
INDIGO = Stuff(C.PANEL, C.SLATE1, C.SLATE2, C.SLATE3)
RUSSET = Stuff(C.WINE1, C.WINE2, C.WINE3, C.RUST)


def rug(field: Stuff, border: Stuff, motif: str) -> Pixels:
    """A corner, the two edges and the field, which repeat to any size."""
    quarter = Canvas(64, 64, field.base)
    x, y = abs(quarter.x % 32 - 15.5), abs(quarter.y % 32 - 15.5)
    quarter.fill(x + y == 16, field.shade)
    quarter.fill((np.hypot(x - 3, y) < 2.4) | (np.hypot(x, y - 3) < 2.4), field.light)
    quarter.fill(x + y > 28, field.light)
    quarter.fill((x + y > 30) | (x + y < 2), C.WOOD6)
    depth = np.minimum(quarter.x, quarter.y)
    frame = Canvas(64, 64)
    outer = [(3, C.WOOD1), (4, field.light), (6, C.WOOD6), (7, border.shade)]
    inner = [(9, border.base), (23, border.shade), (25, C.WOOD6), (26, field.shade)]
    rings(frame.image, depth * 1.0, [*outer, *inner, (30, C.WOOD6), (31, field.shade)])
    along = np.maximum(frame.x, frame.y)
    frame.fill((abs(depth - 27.5) < 1) & ((along + 1) % 4 < 2), field.light)
    for image in (frame.image, frame.image.T):
        stamp_centred(image, load_grids("room")[motif], 48, 16)
        for at in (32, 64):
            image[abs(frame.x + 0.5 - at) + abs(frame.y - 15.5) < 4] = border.light
    stamp_centred(frame.image, load_grids("room")["bud"], 16, 16)
    frame.fill((frame.x < 4) & (frame.y > 3) & (frame.y % 2 == 1), C.WOOD7)
    quarter.image[depth < 32] = frame.image[depth < 32]
    return quarter.image


def polar(quarter: Canvas, squash: float) -> tuple[Field, Field]:
    """The radius and angle about the south-east corner."""
    x = quarter.size[0] - quarter.x - 0.5
    y = (quarter.size[1] - quarter.y - 0.5) * squash
    return np.hypot(x, y), np.arctan2(y, x)


def medallion() -> Pixels:
    quarter = Canvas(96, 64)
    radius, angle = polar(quarter, 1.5)
    lobes = 86 + 9 * abs(np.cos(angle * 8)) - radius
    image = quarter.image
    rings(image, lobes, [(0, C.WOOD1), (2, C.WOOD6), (4, C.TEAL1), (6, C.TEAL2)])
    rings(image, 64 - radius, [(0, C.WOOD6), (1.5, C.WINE1), (4, C.WINE2)])
    petals = 57 - 24 * abs(np.sin(angle * 4)) ** 0.8 - radius
    rings(image, petals, [(0, C.WINE1), (2, C.WINE3), (8, C.RUST)])
    rings(image, 24 - radius, [(0, C.WINE1), (2, C.TEAL2)])
    rings(image, 18 - 11 * abs(np.sin(angle * 2)) ** 0.6 - radius, [(0, C.WOOD7)])
    for turn in np.arange(0.5, 4) * np.pi / 8:
        spot = 96 - 75 * np.cos(turn), 64 - 50 * np.sin(turn)
        stamp_centred(image, load_grids("room")["bud"], *spot)
    return image


def compass_rose() -> Pixels:
    quarter = Canvas(96, 96)
    radius, angle = polar(quarter, 1)
    rim = [(0, C.WOOD1), (1, C.WOOD7), (3, C.WOOD2), (4, C.TEAL2), (15, C.WOOD2)]
    rings(quarter.image, 95 - radius, [*rim, (16, C.WOOD7), (18, C.WOOD3)])
    bead = np.hypot(radius - 85.5, (angle % (np.pi / 16) - np.pi / 32) * radius)
    quarter.fill(bead < 3, C.WOOD6)
    quarter.fill(abs(radius - 46) < 1, C.WOOD5)
    for points, reach, offset in ((8, 58, 0.0), (4, 68, 0.0), (4, 77, 0.5)):
        sector = 2 * np.pi / points
        turn = (angle + offset * sector) % sector - sector / 2
        spare = (reach - radius * np.cos(turn)) * 0.22 - abs(radius * np.sin(turn))
        quarter.fill(spare > -1, C.WOOD1)
        quarter.fill(spare > 0, C.WOOD7 if offset else C.WOOD6)
        quarter.fill((spare > 0) & (turn > 0), C.RUST if offset else C.WINE3)
    rings(quarter.image, 11 - radius, [(0, C.WOOD1), (1, C.WOOD7), (4, C.TEAL2)])
    return quarter.image


def chalk_circle() -> Pixels:
    quarter = Canvas(64, 64)
    radius, angle = polar(quarter, 1.15)
    chalk = (abs(radius - 62) < 0.9) | (abs(radius - 46) < 0.8)
    moon = np.hypot(radius - 54, (angle % (np.pi / 6) - np.pi / 12) * radius)
    chalk |= (moon < 4.5) & ((moon > 3.2) | (radius > 55))
    chalk |= abs(radius - 44 + 22 * abs(np.sin(angle * 4)) ** 0.7) < 1.1
    chalk |= (abs(radius - 12) < 0.8) | quarter.oval(64, 64, 2, 7)
    quarter.fill(chalk & (noise(quarter.size, (4, 3), 52) > 0.16), C.MIST)
    return quarter.image


def rose_window() -> Pixels:
    """The moonlight under a round skylight."""
    radius, angle = polar(Canvas(96, 96), 1)
    sector = np.pi / 6
    turn = angle % sector - sector / 2
    side = abs(radius * np.sin(turn))
    petal = (radius > 22) & (radius < 58) & (side < radius * 0.255 - 2)
    petal |= np.hypot(radius * np.cos(turn) - 58, side) < 12.8
    between = sector / 2 - abs(turn)
    beads = np.hypot(radius * np.cos(between) - 76, radius * np.sin(between)) < 6
    rim = (abs(radius - 89) < 3.5) & (side > 1.5)
    glass = (petal & (abs(radius - 45) > 1.2)) | beads | rim | (radius < 17)
    return shine(glass, radius / 96)


def pieces() -> list[Piece]:
    chalk = chalk_circle()
    return [
        Piece("compass_rose", compass_rose(), moonlight=rose_window()),
        Piece("skylit_marble", repeated(marble(), (96, 96)), moonlight=rose_window()),
        Piece("medallion", medallion()),
        Piece("wine_rug", rug(WINE, TEAL, "bat")),
        Piece("teal_rug", rug(TEAL, WINE, "bat")),
        Piece("indigo_rug", rug(INDIGO, RUSSET, "bud")),
        Piece("russet_rug", rug(RUSSET, INDIGO, "bud")),
        Piece("chalk_circle", chalk, moonlight=(chalk > 0) * np.uint8(100)),
    ]
