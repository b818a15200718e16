"""Both font sheets, from the glyphs in grids/font.txt."""

import unicodedata
from functools import cache

import numpy as np

from palette import C
from pixels import GRIDS, Pixels, Size, blank, sheet, stamp
from upscale import double

CELL = (14, 20)
ASCII = [chr(code) for code in range(32, 127)] + ["□"]
REPLACED = {164: "←", 166: "↑", 168: "→", 175: "↓", 172: "★", 160: " ", 173: "-"}
LATIN_1 = [REPLACED.get(code, chr(code)) for code in range(160, 256)]
CEDILLA = "\u0327"
ACCENTS = {
    "\u0300": "ˋ",
    "\u0301": "ˊ",
    "\u0302": "ˆ",
    "\u0303": "˜",
    "\u0308": "¨",
    "\u030a": "˚",
    CEDILLA: "¸",
}


@cache
def drawn_glyphs() -> dict[str, Pixels]:
    """Each glyph as wide as its ink and as tall as a cell."""
    glyphs = {" ": blank((1, CELL[1]))}
    text = (GRIDS / "font.txt").read_text(encoding="utf-8")
    for band in text.split("\n\n")[1:]:
        heading, *rows = (line.split() for line in band.splitlines())
        top = int(heading[0])
        for index, character in enumerate(heading[1:]):
            grid = [row[index] for row in rows]
            ink = np.array([[mark == "#" for mark in row] for row in grid])
            glyphs[character] = blank((ink.shape[1], CELL[1]))
            glyphs[character][top : top + len(grid)][ink] = C.WHITE
    return glyphs


def glyph(character: str) -> Pixels:
    glyphs = drawn_glyphs()
    if character in glyphs:
        return glyphs[character]
    letter, mark = list(unicodedata.normalize("NFD", character))
    base, accent = glyphs["ı" if letter == "i" else letter], glyphs[ACCENTS[mark]]
    width = max(base.shape[1], accent.shape[1])
    drop = 0 if mark == CEDILLA else 1 if letter.isupper() else 4
    image = blank((width, CELL[1]))
    stamp(image, base, (width - base.shape[1]) // 2, 0)
    stamp(image, accent, (width - accent.shape[1]) // 2, drop)
    return image


def lay_out(glyphs: list[Pixels], cell: Size, margin: int) -> Pixels:
    cells = [blank(cell) for _ in glyphs]
    for target, image in zip(cells, glyphs, strict=True):
        stamp(target, image, margin, 0)
    return sheet(cell, 16, [cells[at : at + 16] for at in range(0, len(cells), 16)])


def build() -> Pixels:
    return lay_out([glyph(character) for character in ASCII + LATIN_1], CELL, 1)


def build_large() -> Pixels:
    masks = [double(glyph(character) > 0) for character in ASCII]
    glyphs = [np.where(mask, C.WHITE, C.CLEAR).astype(np.uint8) for mask in masks]
    return lay_out(glyphs, (CELL[0] * 2, CELL[1] * 2), 2)
