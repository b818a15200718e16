"""Putt's sheets: the graveyard, the course and the hungry ghost."""

from collections.abc import Callable

from pixels import Pixels

from . import card, ghost, textures, things, tiles


def build(save: Callable[[str, Pixels], None]) -> None:
    save("putt-card", card.build())
    save("putt-ghost", ghost.build())
    save("putt-ground", textures.ground())
    save("putt-things", things.build())
    save("putt-tiles", tiles.build())
    save("putt-walls", textures.walls())
