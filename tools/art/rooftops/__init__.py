"""The sheets of the rooftops mode."""

from collections.abc import Callable

from pixels import Pixels

from . import backdrop, card, creatures, items, props, tiles, watchman


def build(save: Callable[[str, Pixels], None]) -> None:
    save("rooftops-tiles", tiles.build())
    save("rooftops-mario", watchman.build())
    save("rooftops-foes", creatures.build_foes())
    save("rooftops-boss", creatures.build_boss())
    save("rooftops-items", items.build())
    save("rooftops-props", props.build())
    save("rooftops-castle", backdrop.castle())
    save("rooftops-town", backdrop.town())
    save("rooftops-moon", backdrop.moon())
    save("rooftops-clouds", backdrop.clouds())
    save("rooftops-walls", backdrop.walls())
    save("rooftops-icons", items.build_icons())
    save("rooftops-card", card.build())
