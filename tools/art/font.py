"""The font's sheets, from the glyphs in grids/font*.txt.

`font` holds Latin-1, `font-extra` all the rest, and `font-large` ASCII. The game
doubles the other large letters itself.
"""

import unicodedata
from functools import cache

import numpy as np

from palette import C
from pixels import GRIDS, Pixels, blank, sheet, stamp
from upscale import double

CELL = (14, 20)
ASCII = [chr(code) for code in range(32, 127)] + ["□"]
REPLACED = {164: "←", 166: "↑", 168: "→", 175: "↓", 172: "★", 160: " ", 173: "-"}
LATIN_1 = [REPLACED.get(code, chr(code)) for code in range(160, 256)]
# What the extra sheet holds: first and last of each run.
EXTRA_RUNS = "Āſ ƏƏ Șț əə ʻʼ ΆΊ ΌΌ ΎΡ Σώ Ѐџ Ґґ ‐― ‘‚ “„ †• …… ′″ ‹› €€ №№ ™™ −− ♥♥"
EXTRA = sorted(
    [chr(code) for code in range(160, 256) if REPLACED.get(code, "-") not in " -"]
    + [
        chr(code)
        for run in EXTRA_RUNS.split()
        for code in range(ord(run[0]), ord(run[1]) + 1)
    ]
)
EXTRA_COLUMNS = 32
# Each of these is drawn as the character under it.
TWINS = dict(
    pair
    for characters, models in (
        ("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧομ\u0387", "ABEZHIKMNOPTYXoµ·"),
        ("АВЕКМНОРСТХЅІЈГПФаеорсухѕіјкћ", "ABEKMHOPCTXSIJΓΠΦaeopcyxsijκħ"),
        ("Đĸʻʼ‐‑‒―−", "Ðκ‘’--–—–"),
    )
    for pair in zip(characters, models, strict=True)
)
ABOVE = {
    "\u0300": "ˋ",
    "\u0301": "ˊ",
    "\u0302": "ˆ",
    "\u0303": "˜",
    "\u0304": "ˉ",
    "\u0306": "˘",
    "\u0307": "˙",
    "\u0308": "¨",
    "\u030a": "˚",
    "\u030b": "˝",
    "\u030c": "ˇ",
}
OGONEK, COMMA, TONOS = "˛", "ˏ", "΄"
BELOW = {"\u0326": COMMA, "\u0327": "¸", "\u0328": OGONEK}
# Latvian writes as a comma what Unicode calls a cedilla.
WITH_COMMA = "ĢĶķĻļŅņŖŗ"
DOTLESS = {"i": "ı", "j": "ȷ"}
# Signs that are a mark alone.
LONE_MARKS = {"¨": "¨", "¯": "ˉ"}


@cache
def drawn_glyphs() -> dict[str, Pixels]:
    """Each glyph as wide as its ink and as tall as a cell."""
    glyphs = {" ": blank((1, CELL[1]))}
    texts = (path.read_text(encoding="utf-8") for path in GRIDS.glob("font*.txt"))
    for band in (band for text in texts for band in text.split("\n\n")[1:]):
        heading, *rows = (line.split() for line in band.splitlines())
        top = int(heading[0])
        for index, character in enumerate(heading[1:]):
            grid = [row[index] for row in rows]
            ink = np.array([[mark == "#" for mark in row] for row in grid])
            glyphs[character] = blank((ink.shape[1], CELL[1]))
            glyphs[character][top : top + len(grid)][ink] = C.WHITE
    return glyphs


def ink_rows(image: Pixels) -> tuple[int, int]:
    """The first row with ink, and the one below the last."""
    rows = np.flatnonzero(image.any(axis=1))
    return int(rows[0]), int(rows[-1]) + 1


def marked(base: Pixels, mark: Pixels, left: int | None, drop: int) -> Pixels:
    """The mark starts `left` px into the letter, or else is centred on it."""
    if left is None:
        width = max(base.shape[1], mark.shape[1])
        base_x, mark_x = (width - base.shape[1]) // 2, (width - mark.shape[1]) // 2
    else:
        base_x, mark_x = max(-left, 0), max(left, 0)
        width = max(base_x + base.shape[1], mark_x + mark.shape[1])
    image = blank((width, CELL[1]))
    stamp(image, base, base_x, 0)
    stamp(image, mark, mark_x, drop)
    return image


def with_mark_above(base: Pixels, mark: str, left: int | None = None) -> Pixels:
    """A blank row parts the two, but a ring sits on its letter."""
    image = drawn_glyphs()[mark]
    gap = 0 if mark == "˚" else 1
    return marked(base, image, left, ink_rows(base)[0] - gap - ink_rows(image)[1])


def composed(character: str) -> Pixels:
    glyphs = drawn_glyphs()
    letter, *marks = list(unicodedata.normalize("NFD", character))
    letter = TWINS.get(letter, letter)
    if marks[0] in BELOW:
        mark = COMMA if character in WITH_COMMA else BELOW[marks[0]]
        base = glyphs[letter]
        left = base.shape[1] - glyphs[mark].shape[1] if mark == OGONEK else None
        return marked(base, glyphs[mark], left, 0)
    base = glyphs[DOTLESS.get(letter, letter)]
    if len(marks) == 2:
        return with_mark_above(base, "΅", -2 if letter == "ι" else None)
    if "TONOS" not in unicodedata.name(character):
        # Over the stem, where that is not in the middle.
        return with_mark_above(base, ABOVE[marks[0]], {"ι": -1, "L": 1}.get(letter))
    if letter.islower():
        return with_mark_above(base, TONOS)
    # A capital has its tonos beside it.
    return marked(base, glyphs[TONOS], {"A": -2, "O": -3, "Ω": -3}.get(letter, -4), 3)


def glyph(character: str) -> Pixels:
    glyphs = drawn_glyphs()
    if character in LONE_MARKS:
        return np.roll(glyphs[LONE_MARKS[character]], 4, axis=0)
    character = TWINS.get(character, character)
    return glyphs[character] if character in glyphs else composed(character)


def large_glyph(character: str) -> Pixels:
    return np.where(double(glyph(character) > 0), C.WHITE, C.CLEAR).astype(np.uint8)


def lay_out(characters: list[str], columns: int, scale: int) -> Pixels:
    cell = (CELL[0] * scale, CELL[1] * scale)
    cells = [blank(cell) for _ in characters]
    for target, character in zip(cells, characters, strict=True):
        image = glyph(character) if scale == 1 else large_glyph(character)
        if scale + image.shape[1] > cell[0]:
            raise ValueError(f"{character} is too wide for its cell")
        stamp(target, image, scale, 0)
    starts = range(0, len(cells), columns)
    return sheet(cell, columns, [cells[at : at + columns] for at in starts])


def build() -> Pixels:
    return lay_out(ASCII + LATIN_1, 16, 1)


def build_large() -> Pixels:
    return lay_out(ASCII, 16, 2)


def build_extra() -> Pixels:
    return lay_out(EXTRA, EXTRA_COLUMNS, 1)


def manifest() -> str:
    """A line of the extra characters, and one of each letter, mark and their sum."""
    sums = []
    for character in LATIN_1 + EXTRA:
        parts = unicodedata.decomposition(character).split()
        if len(parts) == 2 and not parts[0].startswith("<"):
            sums.append("".join(chr(int(part, 16)) for part in parts) + character)
    return f"{''.join(EXTRA)}\n{''.join(sums)}\n"
