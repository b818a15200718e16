"""The moor, painted from its plan at each zoom.

What grows on it repeats within the 32 kB that a PNG can look back, or the five pictures would
outweigh the rest of the game's art. Each keeps to 16 colours, so that two pixels share a byte.
"""

from collections.abc import Sequence

import numpy as np

from flood import plan, stones
from flood.view import SIZE, View, curve
from palette import C
from pixels import (
    Mask,
    Pixels,
    blank,
    grow,
    load_grids,
    recolour,
    shift,
    shrink,
    stamp,
    stamp_centred,
)

ZOOMS = (1, 2, 4, 8, 16)
# The shade and the highlight of each ground.
TONES = {
    C.TEAL3: (C.TEAL2, C.WOOD6),
    C.TEAL2: (C.TEAL1, C.TEAL3),
    C.TEAL1: (C.PANEL, C.TEAL2),
    C.WOOD4: (C.WOOD3, C.WOOD5),
    C.WOOD3: (C.WOOD2, C.WOOD4),
}


def motifs(name: str, zoom: int) -> list[Pixels]:
    """The drawings `NAME_ZOOM_*`, for the nearest zoom that has any."""
    grids = load_grids("flood-land")
    found = [
        grid for title, grid in grids.items() if title.startswith(f"{name}_{zoom}_")
    ]
    return found or motifs(name, zoom // 2)


def sow(
    where: Mask, kinds: Sequence[Pixels], gap: tuple[int, int], repeat: tuple[int, int]
) -> Pixels:
    """Motifs on a staggered lattice, whose irregularities recur every `repeat` places."""
    layer = blank(SIZE)
    luck = np.random.RandomState(gap[0]).randint(0, 1000, (*repeat, 2))
    for row, y in enumerate(range(0, SIZE[1], gap[1])):
        # Each recurrence is slid sideways, or the motifs would line up in columns.
        slide = row // repeat[1] * 22 % (gap[0] * repeat[0])
        for column, left in enumerate(range(-slide, SIZE[0], gap[0])):
            stray, kind = luck[column % repeat[0], row % repeat[1]]
            x = left + row % 2 * gap[0] // 2 + stray % (gap[0] * 2 // 3)
            x -= x % 2
            if 0 <= x < SIZE[0] and where[y, x]:
                motif = kinds[kind % len(kinds)]
                stamp(
                    layer, motif, x - motif.shape[1] // 4 * 2, y - motif.shape[0] // 2
                )
    return layer


def shade(image: Pixels, where: Mask) -> None:
    image[where] = recolour(image[where], {c: tones[0] for c, tones in TONES.items()})


def terrace(image: Pixels, view: View, step: plan.Terrace) -> None:
    """A level top, which slopes away to the north and ends in a low bank to the south."""
    top = view.patch(step.top)
    drop = view.px(step.drop / 2, 2) * 2
    bank = np.any([shift(top, 0, down) for down in range(2, drop + 1, 2)], axis=0)
    shade(image, shift(bank, 2, view.px(step.drop / 5) * 2) & ~bank)
    image[bank] = C.WOOD2
    if drop > 6:
        rock = np.tile(load_grids("flood-land")["bank"], (SIZE[1], SIZE[0] // 16))
        image[bank] = rock[: SIZE[1], : SIZE[0]][bank]
        image[shift(top, 0, 2)] = C.TEAL1
    north = (view.row < view.at(step.top[:2])[1]) & ~bank
    top |= view.patch(step.top, 6) & north
    image[top] = step.ground
    if view.zoom <= 2:
        rim = grow(top, 3 // view.zoom) & grow(~top, 3 // view.zoom)
        fringe = sow(rim, motifs("fringe", view.zoom), (12 // view.zoom + 2, 4), (2, 2))
        image[fringe > 0] = step.ground


def enclosures(image: Pixels, view: View) -> None:
    """The park's lawn, and the fields, of which some are ploughed."""
    image[view.polygon(plan.PARK)] = C.TEAL2
    for colour, corners in plan.FIELDS:
        field = view.polygon(corners)
        image[field] = colour
        if colour != C.TEAL2:
            shade(image, field & (view.row % 4 == 0))


def grass(image: Pixels, view: View) -> None:
    """Cropped turf, with swathes of tussocks."""
    zoom = view.zoom
    gap = (32, 12) if zoom <= 2 else (32, 16)
    marks = sow(image > 0, motifs("tuft", zoom), gap, (3, 4) if zoom == 1 else (3, 2))
    if zoom <= 4:
        rank = view.patches(plan.TUSSOCKS)
        gap = {1: (16, 8), 2: (12, 6)}.get(zoom, (12, 4))
        marks[rank] = C.CLEAR
        stamp(marks, sow(rank, motifs("tussock", zoom), gap, (3, 2)), 0, 0)
    ground = image.copy()
    for colour, (dark, light) in TONES.items():
        image[(ground == colour) & (marks == C.TEAL1)] = dark
        image[(ground == colour) & (marks == C.TEAL3)] = light


def trodden(view: View) -> Mask:
    ways = [view.trail(path, 40) for path in plan.PATHS]
    ways += [view.trail(plan.DRIVE, 110), view.patch(plan.Patch(0, 2, 108, 76, 0.07))]
    return np.asarray(np.any(ways, axis=0))


def paths(image: Pixels, view: View) -> None:
    way = trodden(view)
    image[way] = C.WOOD5
    if view.zoom <= 2:
        verge = grow(way, 4 // view.zoom) & grow(~way, 2 // view.zoom)
        worn = sow(verge, motifs("fringe", view.zoom), (12 // view.zoom + 2, 4), (2, 2))
        image[worn > 0] = C.WOOD4
        gap = (24, 12) if view.zoom == 1 else (12, 6)
        stamp(image, sow(way & ~verge, motifs("flag", view.zoom), gap, (3, 4)), 0, 0)


def water(image: Pixels, view: View) -> None:
    tarns = view.patches(plan.TARNS)
    wet = np.any([tarns, *(view.trail(way, w) for w, way in plan.STREAMS)], axis=0)
    image[wet] = C.SLATE1
    image[tarns & ~shift(wet, 0, view.px(12) * 2)] = C.PANEL
    image[wet & ~shift(wet, 0, -1)] = C.SLATE2
    open_water = tarns & shift(tarns, 0, 8) & shift(tarns, 0, -4)
    ripples = sow(open_water, motifs("ripple", 1), (32, 6), (2, 4))
    stamp(image, ripples * tarns, 0, 0)


def thickets(image: Pixels, view: View) -> None:
    """Heather, which thins to single clumps at its edge, and the bogs."""
    zoom = view.zoom
    heath = view.patches(plan.HEATHER, 16 if zoom == 1 else 7)
    if zoom <= 2:
        image[shrink(heath, 8 // zoom)] = C.WINE1
    gap = {1: (16, 8), 2: (10, 6)}.get(zoom, (8, 4))
    stamp(
        image,
        sow(heath, motifs("heather", zoom), gap, (3 if zoom == 1 else 2, 2)),
        0,
        0,
    )
    bog = view.patches(plan.BOGS, 8)
    image[bog] = C.TEAL1
    stamp(image, sow(bog, motifs("reeds", 1), (24, 8), (2, 2)), 0, 0)


def woods(image: Pixels, view: View) -> None:
    if view.zoom >= 4:
        trees = motifs("tree", view.zoom)
        gap = {4: (20, 8), 8: (16, 6)}.get(view.zoom, (10, 4))
        wood = view.patches(plan.WOODS, 3)
        image[shrink(wood, 4)] = C.TEAL1
        stamp(image, sow(wood, trees, gap, (3, 2)), 0, 0)
        for x, y in curve(plan.DRIVE, 2)[1:6]:
            for side in (-1, 1):
                stamp_centred(
                    image, trees[0], *view.at((x + side * 90, y - side * 170))
                )


def walls(image: Pixels, view: View) -> None:
    rings = [(*ring, ring[0]) for ring in (plan.PARK, *(c for _, c in plan.FIELDS))]
    width = view.px(12)
    ways = (*rings, *map(curve, plan.WALLS))
    tops = np.any([view.line(way, width) for way in ways], axis=0)
    for x, y, rx, ry, _ in plan.FOLDS:
        inside = view.oval(x, y, rx, ry)
        gap = view.oval(x - rx / 2, y + ry, rx / 3, ry / 2)
        tops |= grow(inside, width) & ~inside & ~gap
    tops &= ~view.oval(*plan.GATE, 110, 110)
    image[shift(tops, 0, view.px(6)) | shift(tops, 0, view.px(8, 2))] = C.PANEL
    image[tops] = C.SLATE3
    if view.zoom <= 4:
        joints = ((view.column + view.row // 4 * 4) % 8 == 0) | (view.row % 4 == 0)
        image[tops & joints] = C.SLATE2


def build(zoom: int) -> Pixels:
    view = View(zoom)
    image = blank(SIZE, C.WOOD2)
    for step in (*plan.TERRACES, *plan.KNOLLS):
        terrace(image, view, step)
    for draw in (grass, enclosures, thickets, water, paths, walls, woods, stones.draw):
        draw(image, view)
    return view.crop(image)
