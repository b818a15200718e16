"""Writes every file in assets/sprites/. Run: python3 tools/art/build.py"""

from pathlib import Path

import zopfli.png  # type: ignore[import-untyped]
from PIL import Image

import blast
import boo
import dressings
import effects
import flood
import font
import hearth
import icon
import logo
import mansion
import mario
import maze
import medals
import moonlight
import palette
import putt
import rooftops
import room
import sea
import survival_card
import ui
from pixels import Pixels

OUTPUT = Path(__file__).resolve().parents[2] / "assets" / "sprites"


def save(name: str, pixels: Pixels) -> None:
    image = Image.fromarray(pixels)
    image.putpalette(palette.rgb_bytes())
    image.save(OUTPUT / f"{name}.png", optimize=True, transparency=palette.C.CLEAR)


def save_packed(name: str, pixels: Pixels) -> None:
    """Takes seconds for a large picture, and makes it a quarter smaller."""
    save(name, pixels)
    path = OUTPUT / f"{name}.png"
    path.write_bytes(zopfli.png.optimize(path.read_bytes(), filter_strategies="0"))


def main() -> None:
    OUTPUT.mkdir(parents=True, exist_ok=True)
    hall = room.build()
    save("room", hall)
    save("survival-card", survival_card.build(hall))
    save("survival-hearth", hearth.fireplace())
    save("survival-flames", hearth.flames())
    dressings.build(save)
    save("mario", mario.build())
    save("boo", boo.build())
    save("effects", effects.build())
    save("font", font.build())
    save("font-large", font.build_large())
    save("font-extra", font.build_extra())
    save("logo", logo.build())
    save("ui", ui.build())
    save("medals", medals.build())
    save("icon", icon.build())
    icon.export(OUTPUT / "icon.png")
    blast.build(save)
    flood.build(save_packed)
    mansion.build(save)
    maze.build(save)
    putt.build(save)
    rooftops.build(save)
    sea.sheet().save(OUTPUT / "sea.png", optimize=True)
    light = Image.fromarray(moonlight.build(hall))
    light.save(OUTPUT / "room-moonlight.png", optimize=True)
    (OUTPUT / "room.toml").write_text(room.manifest(), newline="\n")
    (OUTPUT / "font.txt").write_text(font.manifest(), encoding="utf-8", newline="\n")
    (OUTPUT / "palette.gpl").write_text(palette.gimp_palette(), newline="\n")


if __name__ == "__main__":
    main()
