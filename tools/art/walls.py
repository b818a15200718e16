"""The back wall with its windows, door and portraits, and the thin side walls."""

import numpy as np

from palette import C
from pixels import (
    Mask,
    Pixels,
    blank,
    centres,
    darken,
    dither,
    inked,
    load_grids,
    noise,
    recolour,
    rect,
    size_of,
    stamp,
)
from plan import (
    BACK_WICKS,
    BOTTOM,
    LEFT,
    RIGHT,
    SIDE_WICKS,
    SIZE,
    TOP,
    WEST_WINDOWS,
    WINDOW_CENTRES,
    WINDOW_SILL,
    WINDOW_WIDTH,
)

PORTRAITS = {235: "lady", 510: "colonel", 770: "cat", 1045: "departed"}
PILASTERS = (286, 994)


def stripes(image: Pixels, x: int, y: int, width: int, colours: list[C]) -> None:
    """One row of each colour, from `y` down."""
    for row, colour in enumerate(colours):
        rect(image, x, y + row, width, 1, colour)


def sunk_panel(image: Pixels, x: int, y: int, width: int, height: int) -> None:
    rect(image, x, y, width, height, C.WOOD6)
    rect(image, x, y, width - 1, height - 1, C.WOOD1)
    rect(image, x + 1, y + 1, width - 2, height - 2, C.WOOD3)
    rect(image, x + 3, y + 3, width - 6, height - 6, C.WOOD4)


def panelling() -> Pixels:
    size = (SIZE[0], TOP)
    x, y = centres(size)
    wall = blank(size, C.TEAL2)
    wall[x % 16 < 2] = C.TEAL1
    wall[abs(x % 16 - 9) * 1.5 + abs(y % 12 - 6) < 4] = C.TEAL3
    darken(wall, noise(size, (5, 16), 41) * noise(size, (70, 40), 42) > 0.5)
    darken(wall, dither(size, 1.2 - y / 6))
    rect(wall, 0, 28, SIZE[0], 20, C.WOOD4)
    stripes(wall, 0, 27, SIZE[0], [C.WOOD1, C.WOOD7, C.WOOD5, C.WOOD2])
    for left in range(2, SIZE[0], 32):
        sunk_panel(wall, left, 32, 28, 10)
    stripes(wall, 0, 43, SIZE[0], [C.WOOD6, C.WOOD3, C.WOOD3, C.WOOD2, C.INK])
    return wall


def window_panes() -> Mask:
    """The leaded glass of one window, above its sill."""
    y, x = np.mgrid[:WINDOW_SILL, :WINDOW_WIDTH]
    across = (x - 1) % 21
    lead = ((across + y) % 9 == 4) | ((across - y) % 9 == 4)
    return np.asarray((across < 18) & ~lead & (abs(y - 13.5) > 1) & (y < 32))


def curtain() -> Pixels:
    y, x = np.mgrid[:44, :20]
    width = np.where(y < 27, 19 - 12 * (y / 27) ** 2, 7 + (y - 27) * 0.25)
    folds = np.array([C.WINE1, C.WINE2, C.WINE3, C.WINE2], dtype=np.uint8)
    image = folds[(x / width * 11).astype(int) % 4]
    image[(y == 27) | (y == 42)] = C.AMBER
    image[(y == 28) | (y == 43)] = C.RUST
    image[x >= width] = C.CLEAR
    return inked(image)


def draw_window(wall: Pixels, centre: int) -> None:
    left = centre - WINDOW_WIDTH // 2
    y, x = np.mgrid[:WINDOW_SILL, :WINDOW_WIDTH]
    glass = blank((WINDOW_WIDTH, WINDOW_SILL), C.SLATE3)
    glass[dither(size_of(glass), 1.6 - y / 16)] = C.DIM
    glass[(x + y + centre) % 47 < 6] = C.MIST
    glass[~window_panes()] = C.SLATE1
    glass[((x - 1) % 21 >= 18) | (abs(y - 13.5) < 1) | (y >= 32)] = C.PANEL
    rect(wall, left - 3, 0, WINDOW_WIDTH + 6, WINDOW_SILL, C.WOOD1)
    stamp(wall, glass, left, 0)
    sill = [C.DIM, C.SLATE3, C.SLATE2, C.PANEL]
    stripes(wall, left - 6, WINDOW_SILL, WINDOW_WIDTH + 12, sill)
    stamp(wall, curtain(), left - 15, -1)
    stamp(wall, curtain()[:, ::-1], left + WINDOW_WIDTH - 7, -1)


def draw_portrait(wall: Pixels, centre: int, sitter: str) -> None:
    frame = blank((26, 27), C.WOOD5)
    rect(frame, 0, 0, 25, 26, C.AMBER)
    rect(frame, 1, 1, 24, 25, C.WOOD7)
    frame[1:-1:3, (1, -2)] = frame[(1, -2), 1:-1:3] = C.WOOD5
    rect(frame, 3, 3, 20, 21, C.WOOD1)
    rect(frame, 4, 4, 18, 20, C.WINE2 if sitter == "cat" else C.TEAL3)
    stamp(frame, load_grids("room")[sitter], 5, 6)
    stamp(wall, inked(frame), centre - 14, 1)


def draw_pilaster(wall: Pixels, centre: int) -> None:
    rect(wall, centre - 10, 0, 20, TOP, C.INK)
    flutes = [C.DIM, C.SLATE3, C.SLATE2] * 3 + [C.SLATE3, C.SLATE2, C.SLATE1] * 3
    stripes(wall.T, 0, centre - 9, 38, flutes)
    rect(wall, centre - 13, 37, 26, 11, C.INK)
    base = [C.DIM, C.SLATE3, C.SLATE1, C.DIM, *[C.SLATE3] * 3, C.SLATE2, C.SLATE1]
    stripes(wall, centre - 12, 38, 24, base)


def draw_door(wall: Pixels) -> None:
    rect(wall, 598, 0, 84, 47, C.INK)
    rect(wall, 600, 0, 80, 45, C.WOOD5)
    for left in (603, 643):
        for dx in (0, 18):
            sunk_panel(wall, left + dx, -4, 16, 22)
            sunk_panel(wall, left + dx, 28, 16, 14)
    rect(wall, 639, 0, 2, 46, C.INK)
    brass = {C.SLATE2: C.ORANGE, C.SLATE3: C.AMBER, C.DIM: C.ACCENT}
    ring = recolour(load_grids("room")["ring"], brass)
    for left in (629, 643):
        stamp(wall, ring, left, 19)
    stripes(wall, 598, 45, 84, [C.DIM, C.SLATE2])
    for left in (590, 682):
        rect(wall, left - 1, 0, 10, TOP, C.INK)
        stripes(wall.T, 0, left, 47, [C.DIM, *[C.SLATE3] * 5, C.SLATE2, C.SLATE1])
        wall[7:47:10, left : left + 8] = C.SLATE1


def back_wall() -> Pixels:
    wall = panelling()
    for centre in WINDOW_CENTRES:
        draw_window(wall, centre)
    for centre, sitter in PORTRAITS.items():
        draw_portrait(wall, centre, sitter)
    for centre in PILASTERS:
        draw_pilaster(wall, centre)
    draw_door(wall)
    return wall


def coping(length: int, thickness: int) -> Pixels:
    """The top of a wall, with the room along its last row."""
    image = blank((length, thickness), C.SLATE1)
    image[:, ::28] = C.PANEL
    stripes(image, 0, 0, length, [C.PANEL])
    stripes(image, 0, thickness - 5, length, [C.SLATE2, C.PANEL, C.WOOD6, C.WOOD3])
    stripes(image, 0, thickness - 1, length, [C.INK])
    return image


def west_panes() -> Mask:
    panes = np.zeros((SIZE[1], SIZE[0]), dtype=np.bool_)
    for centre in WEST_WINDOWS:
        for top in range(centre - 30, centre + 30, 21):
            panes[top : top + 18, 3:7] = True
    return panes


def cast_shadows(room: Pixels) -> None:
    x, y = centres(SIZE)
    from_sides = np.minimum(np.minimum(x - LEFT, RIGHT - x), BOTTOM - y)
    darken(room, (from_sides < 3) | (y < TOP + 6))
    darken(room, y < TOP + 2)


def raise_all(room: Pixels) -> None:
    cast_shadows(room)
    stamp(room, back_wall(), 0, 0)
    stamp(room, coping(SIZE[0], SIZE[1] - BOTTOM)[::-1], 0, BOTTOM)
    side = coping(BOTTOM + 4, LEFT).T
    stamp(room, side, 0, 0)
    stamp(room, side[:, ::-1], RIGHT, 0)
    for centre in WEST_WINDOWS:
        rect(room, 1, centre - 33, 10, 66, C.PANEL)
        rect(room, 8, centre - 33, 3, 66, C.SLATE3)
    room[west_panes()] = C.DIM
    for x, y in BACK_WICKS + SIDE_WICKS:
        stamp(room, load_grids("room")["sconce"], x - 4, y)
