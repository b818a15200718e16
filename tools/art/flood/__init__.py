"""The sheets of the flood."""

from collections.abc import Callable

from flood import card, digits, house, icons, lamp, land, watchman
from pixels import Pixels


def build(save: Callable[[str, Pixels], None]) -> None:
    for zoom in land.ZOOMS:
        save(f"flood-land-{zoom}", land.build(zoom))
    save("flood-house", house.build())
    save("flood-mario", watchman.build())
    save("flood-things", lamp.build())
    save("flood-icons", icons.build())
    save("flood-digits", digits.build())
    save("flood-card", card.build())
