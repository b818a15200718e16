"""The watchman at the size of the maze's corridors, and the four ghosts."""

import math
from dataclasses import dataclass

import numpy as np

from palette import C
from pixels import (
    Pixels,
    blank,
    centred,
    ellipse,
    inked,
    load_grids,
    outline,
    recolour,
    sheet,
    shift,
    stamp,
    stamp_centred,
    stroke,
)

MARIO = (28, 32)
GHOST = (28, 32)
FACE = (12, 8)
FRAMES = 4
TORCHES = {"e": (18, 19), "s": (11, 21), "n": (21, 15)}
# The body's bob, and how far each boot is along its stride.
STANDING = (0, 0, 0)
RUNNING = ((0, -1, 1), (-1, 0, 0), (0, 1, -1), (-1, 0, 0))


def part(name: str) -> Pixels:
    return load_grids("maze")[name]


def pile(size: tuple[int, int], parts: list[tuple[Pixels, int, int]]) -> Pixels:
    cell = blank(size)
    for image, x, y in parts:
        stamp(cell, image, x, y)
    return outline(cell)


def watchman(facing: str, pose: tuple[int, int, int]) -> Pixels:
    bob, *strides = pose
    parts = []
    for x, stride in zip((9, 15), strides, strict=True):
        dx, dy = (2 * stride + (12 - x) // 2, 0) if facing == "e" else (0, stride)
        parts += [(part("boot"), x + dx, y + dy) for y in (25, 27)]
    if facing != "n":
        tail = blank(MARIO)
        tip = (3, 19 + bob + strides[0], 1.2)
        tail[stroke(MARIO, [(9, 19.5 + bob, 1.2), (6, 20 + bob, 1.2), tip])] = C.TEAL4
        parts.append((tail, 0, 0))
    parts += [
        (part(f"coat_{facing}"), 6, 19 + bob),
        (part(f"head_{facing}"), 6, 7 + bob),
    ]
    x, y = TORCHES[facing]
    return pile(MARIO, [*parts, (part(f"torch_{facing}"), x, y + bob)])


def caught(face: str, drop: int, cap_y: int, hands_y: int) -> Pixels:
    spread = 2 if drop else 0
    parts = [(part("boot"), x, 27 + min(drop, 0)) for x in (9 - spread, 15 + spread)]
    parts += [(part("coat_s"), 6, 19 + drop), (part(face), 6, 11 + drop)]
    parts += [(part("hand"), x, hands_y) for x in (4, 22)]
    return pile(MARIO, [*parts, (part("head_s")[:6], 6 - max(drop, 0) // 2, cap_y)])


def mario() -> Pixels:
    """Rows for east, south, west and north, and one for being caught."""
    east, south, north = (
        [watchman(way, pose) for pose in (STANDING, *RUNNING)] for way in "esn"
    )
    falling = [
        caught("head_scream", -1, 3, 18),
        caught("head_scream", -2, 1, 14),
        caught("head_scream", 0, 1, 16),
        caught("head_faint", 2, 4, 24),
        caught("head_faint", 3, 10, 26),
    ]
    return sheet(
        MARIO, 5, [east, south, [cell[:, ::-1] for cell in east], north, falling]
    )


@dataclass(frozen=True)
class Kind:
    habit: str
    radii: tuple[float, float]
    # A part, where it goes, and whether it has a twin on the other side.
    wears: tuple[str, int, int, bool]


KINDS = (
    Kind("follow", (9, 8), ("ear_long", 2, 10, True)),
    Kind("ambush", (9.5, 7.5), ("ear_pointed", 5, 6, True)),
    Kind("flank", (8, 8.5), ("top_hat", 8, 4, False)),
    Kind("wander", (10.5, 7.5), ("nightcap", 8, 5, False)),
)
SCARED = {C.TEXT: C.SPIRIT, C.MIST: C.TEAL4, C.DIM: C.TEAL3}


def ghost(kind: Kind, frame: int) -> Pixels:
    """A round head that trails off into one curling wisp. Its face is a sprite of its own."""
    sway = math.sin(frame * math.tau / FRAMES)
    curl = math.cos(frame * math.tau / FRAMES)
    wisp = [
        (14, 20, 6.5),
        (12.5 + sway, 24.5, 3.8),
        (8.5 + sway, 27.5, 2),
        (4.5, 26 + 1.5 * curl, 0.9),
    ]
    mask = ellipse(GHOST, 14, 16, *kind.radii) | stroke(GHOST, wisp)
    for side in (-1, 1):
        mask |= ellipse(
            GHOST, 14 + side * (kind.radii[0] + 0.5), 20 + side * sway, 2, 1.6
        )
    cell = blank(GHOST)
    cell[mask] = C.TEXT
    cell[mask & ~shift(mask, -2, -3)] = C.MIST
    cell[mask & ~shift(mask, 0, -1)] = C.DIM
    cell[mask & ~shift(mask, 1, 1) & (np.indices(mask.shape)[0] < 15)] = C.WHITE
    name, x, y, has_twin = kind.wears
    worn = blank(GHOST)
    stamp(worn, part(name), x, y + (sway > 0.5))
    stamp(cell, np.maximum(worn, worn[:, ::-1]) if has_twin else worn, 0, 0)
    return outline(cell)


def ghosts() -> Pixels:
    """A row for each habit: its own colours, and then those of fright."""
    rows = [[ghost(kind, frame) for frame in range(FRAMES)] for kind in KINDS]
    return sheet(
        GHOST,
        2 * FRAMES,
        [row + [recolour(cell, SCARED) for cell in row] for row in rows],
    )


def faces() -> Pixels:
    eyes = [part(f"eyes_{kind.habit}") for kind in KINDS]
    # Ink round the glow keeps it readable on a body that the beam has turned white.
    looks = [*map(inked, eyes), part("face_held"), part("face_scared")]
    return sheet(FACE, len(looks), [[centred(look, FACE) for look in looks]])


def portraits() -> list[Pixels]:
    """Each ghost with its face on, as it is and then scared."""
    calm = [(ghost(kind, 0), inked(part(f"eyes_{kind.habit}"))) for kind in KINDS]
    scared = [(recolour(body, SCARED), part("face_scared")) for body, _ in calm]
    for body, face in calm + scared:
        stamp_centred(body, face, 14, 17)
    return [body for body, _ in calm + scared]
