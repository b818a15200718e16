"""The mansion's sheets, and the tileset that its floors are painted from."""

from collections.abc import Callable
from pathlib import Path

from PIL import Image

from mansion import card, evolutions, ghosts, giant, things, tileset, upgrades
from pixels import Pixels

ASSETS = Path(__file__).resolve().parents[3] / "assets"


def build(save: Callable[[str, Pixels], None]) -> None:
    save("mansion-ghosts", ghosts.build())
    save("mansion-mirror", ghosts.build_mirror())
    save("mansion-glutton", ghosts.build_glutton())
    save("mansion-giant", giant.build())
    save("mansion-things", things.build())
    save("mansion-lights", things.build_lights())
    save("mansion-icons", things.build_icons())
    save("mansion-upgrades", upgrades.build())
    save("mansion-evolutions", evolutions.build())
    save("mansion-lighthouse", things.build_lighthouse())
    save("mansion-card", card.build())
    placed = tileset.pack()
    tiles, moonlight = tileset.pictures(placed)
    save("mansion-tiles", tiles)
    light = Image.fromarray(moonlight)
    light.save(ASSETS / "sprites" / "mansion-tiles-moonlight.png", optimize=True)
    tsx = ASSETS / "levels" / "mansion" / "mansion.tsx"
    tsx.write_text(tileset.tsx(placed), newline="\n")
