"""The moor's stonework: the beacon's footing, the ring round it, the tors and the gate."""

import numpy as np

from flood import plan
from flood.view import View
from mansion.canvas import Canvas
from palette import C
from pixels import Pixels, grow, load_grids, shift, stamp_centred

RING_STONES = 12
# The slabs of a tor from back to front: x, y and half width.
SLABS = (
    (-50, -34, 52),
    (44, -26, 60),
    (-96, 10, 38),
    (-8, 6, 66),
    (92, 26, 34),
    (-40, 48, 28),
)


def mark(name: str) -> Pixels:
    return load_grids("flood-land")[name]


def boulder(radius: float, seed: int) -> Pixels:
    """A fallen slab, `radius` pixels to either side."""
    side = int(radius * 1.5 + 3) * 2
    stone, middle = Canvas(side, side), side / 2
    luck = np.random.RandomState(seed)
    height = max(round(radius * 0.28), 1)
    angles = np.radians(
        np.array([-25, 30, 95, 155, 205, 280]) + luck.uniform(-14, 14, 6)
    )
    reach = luck.uniform(0.9, 1.15, 6) * radius
    xs = np.cos(angles) * reach
    ys = np.sin(angles) * reach * 0.5 + xs * luck.uniform(-0.2, 0.2) - height / 2
    top = stone.polygon(*zip(xs + middle, ys + middle, strict=True))
    body = np.any([shift(top, 0, down) for down in range(height + 1)], axis=0)
    stone.fill(shift(body, round(radius / 8), max(round(radius / 8), 1)), C.TEAL1)
    if radius > 6:
        stone.fill(grow(body), C.TEAL1)
    stone.fill(body, C.SLATE2)
    stone.fill(body & (stone.x > middle + radius * 0.35), C.SLATE1)
    stone.fill(top, C.SLATE3)
    if radius > 6:
        stone.fill(top & ~shift(top, 1, 1), C.DIM)
    if radius > 20:
        stamp_centred(
            stone.image, mark(f"carving_{seed % 3}"), middle, middle - height / 2
        )
        stone.fill(body & ~top & (stone.streaks(5, seed) < 0.3), C.TEAL2)
    return stone.image


def footing(zoom: int) -> Pixels:
    """Two rings of dressed stone round a hearth of cold ash."""
    disc = Canvas(160, 128)
    x, y = (disc.x + 0.5 - 80) * zoom, (disc.y + 0.5 - 64) * zoom / 0.72
    radius, turn = np.hypot(x, y), np.arctan2(y, x) / (2 * np.pi)
    whole = radius < 68
    side = shift(whole, 0, max(4 // zoom, 1))
    disc.fill(grow(side | whole) if zoom <= 2 else side, C.PANEL)
    disc.fill(side, C.SLATE1)
    for outer, inner, count, colour in ((68, 50, 18, C.SLATE2), (50, 30, 10, C.SLATE2)):
        ring = (radius < outer) & (radius >= inner)
        disc.fill(ring, colour)
        if zoom <= 2:
            block = np.floor(turn * count + 0.3) % count
            joint = (block != np.roll(block, 1, 0)) | (block != np.roll(block, 1, 1))
            disc.darken(ring & (joint | grow(radius < inner)))
            if zoom == 1:
                disc.lighten(ring & ~joint & ~shift(ring & ~joint, 0, 1))
    hearth = radius < 30
    disc.fill(hearth, C.SLATE1)
    if zoom <= 2:
        disc.fill(hearth & ~shift(hearth, 0, 4 // zoom), C.PANEL)
        # A sun is cut in the hearth, for the dawn that the beacon stood in for.
        rays = abs(turn * 8 % 1 - 0.5) * 2 > (radius - 9) / 15
        disc.fill(rays & (radius > 11), C.SLATE2)
        disc.fill(radius < 8, C.SLATE2)
    return disc.image


def draw(image: Pixels, view: View) -> None:
    zoom = view.zoom
    stamp_centred(image, footing(zoom), *view.at((0, 0)))
    luck = np.random.RandomState(4)
    for index in range(RING_STONES):
        angle = (index + 0.1) * 2 * np.pi / RING_STONES
        place = plan.STONE_RING.rx * np.cos(angle), plan.STONE_RING.ry * np.sin(angle)
        radius = luck.uniform(21, 30) / zoom
        stamp_centred(image, boulder(radius, index), *view.at(place))
    for seed, (x, y) in enumerate(plan.TORS):
        # The far tors are the great ones.
        size = 0.5 + np.hypot(x, y) / 3600
        for dx, dy, radius in SLABS:
            place = x + dx * size * (-1) ** seed, y + dy * size
            slab = boulder(radius * size / zoom, seed + radius)
            stamp_centred(image, slab, *view.at(place))
    if zoom >= 8:
        stamp_centred(image, mark(f"gate_{zoom}"), *view.at(plan.GATE))
