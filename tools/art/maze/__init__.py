"""The sheets of the maze."""

from collections.abc import Callable

from maze import figures, garden, hedges, overlay
from pixels import Pixels


def build(save: Callable[[str, Pixels], None]) -> None:
    save("maze-tiles", hedges.tileset())
    save("maze-ground", garden.ground())
    save("maze-garden", garden.ornaments())
    save("maze-things", garden.things())
    save("maze-mario", figures.mario())
    save("maze-ghosts", figures.ghosts())
    save("maze-faces", figures.faces())
    save("maze-icons", overlay.icons())
    save("maze-card", overlay.card())
