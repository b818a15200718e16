"""The one palette. Ramps run from violet shadows to warm highlights."""

from enum import IntEnum, auto


class C(IntEnum):
    """A palette index. Within a ramp, a higher number is lighter."""

    CLEAR = 0
    INK = auto()
    PANEL = auto()
    SLATE1 = auto()
    SLATE2 = auto()
    SLATE3 = auto()
    DIM = auto()
    MIST = auto()
    TEXT = auto()
    WHITE = auto()
    WOOD1 = auto()
    WOOD2 = auto()
    WOOD3 = auto()
    WOOD4 = auto()
    WOOD5 = auto()
    WOOD6 = auto()
    WOOD7 = auto()
    PAPER = auto()
    WINE1 = auto()
    WINE2 = auto()
    WINE3 = auto()
    RUST = auto()
    ORANGE = auto()
    AMBER = auto()
    ACCENT = auto()
    SKIN1 = auto()
    SKIN2 = auto()
    TEAL1 = auto()
    TEAL2 = auto()
    TEAL3 = auto()
    TEAL4 = auto()
    SPIRIT = auto()
    FLAME = auto()
    FLAME_CORE = auto()
    DANGER = auto()


# Each colour's character in grids/*.txt, and its sRGB value.
SWATCHES: dict[C, tuple[str, str]] = {
    C.CLEAR: (".", "000000"),
    C.INK: ("k", "120C24"),
    C.PANEL: ("p", "241A44"),
    C.SLATE1: ("a", "3D3263"),
    C.SLATE2: ("b", "554B80"),
    C.SLATE3: ("c", "736AA0"),
    C.DIM: ("d", "9A90C2"),
    C.MIST: ("e", "C8C2EA"),
    C.TEXT: ("f", "F2EEFF"),
    C.WHITE: ("W", "FFFFFF"),
    C.WOOD1: ("1", "35203A"),
    C.WOOD2: ("2", "4D3648"),
    C.WOOD3: ("3", "614852"),
    C.WOOD4: ("4", "705557"),
    C.WOOD5: ("5", "80635D"),
    C.WOOD6: ("6", "9B7A63"),
    C.WOOD7: ("7", "BC9A72"),
    C.PAPER: ("P", "DECBA6"),
    C.WINE1: ("r", "4C3050"),
    C.WINE2: ("s", "654060"),
    C.WINE3: ("t", "83566B"),
    C.RUST: ("o", "B4532F"),
    C.ORANGE: ("O", "DE8134"),
    C.AMBER: ("y", "EFA948"),
    C.ACCENT: ("Y", "FFD166"),
    C.SKIN1: ("n", "DB9587"),
    C.SKIN2: ("N", "FAD0AC"),
    C.TEAL1: ("g", "25384F"),
    C.TEAL2: ("h", "365765"),
    C.TEAL3: ("i", "4A7677"),
    C.TEAL4: ("j", "55B8AC"),
    # The game draws these four at full brightness in the dark.
    C.SPIRIT: ("S", "7DF9E1"),
    C.FLAME: ("G", "FFB43C"),
    C.FLAME_CORE: ("F", "FFF6C9"),
    C.DANGER: ("X", "FF3B5C"),
}

BY_CHARACTER = {character: colour for colour, (character, _) in SWATCHES.items()}

# Darkest first; the last entry of a ramp is where lightening stops.
RAMPS = (
    (C.INK, C.PANEL, C.SLATE1, C.SLATE2, C.SLATE3, C.DIM, C.MIST, C.TEXT),
    (C.INK, C.WOOD1, C.WOOD2, C.WOOD3, C.WOOD4, C.WOOD5, C.WOOD6, C.WOOD7, C.PAPER),
    (C.WOOD1, C.WINE1, C.WINE2, C.WINE3),
    (C.PANEL, C.TEAL1, C.TEAL2, C.TEAL3),
    (C.WINE3, C.RUST, C.ORANGE, C.AMBER, C.ACCENT),
)


def rgb_bytes() -> bytes:
    """The palette as a PNG stores it."""
    return b"".join(bytes.fromhex(SWATCHES[colour][1]) for colour in C)


def gimp_palette() -> str:
    """The opaque colours in GIMP's .gpl format."""
    lines = ["GIMP Palette", "Name: Boo", "Columns: 8", "#"]
    for colour in list(C)[1:]:
        red, green, blue = bytes.fromhex(SWATCHES[colour][1])
        lines.append(f"{red:3} {green:3} {blue:3}\t{colour.name.lower()}")
    return "\n".join(lines) + "\n"
