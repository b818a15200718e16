"""The sheets of blast."""

from collections.abc import Callable

from blast import cellar, overlay, staff, things
from pixels import Pixels


def build(save: Callable[[str, Pixels], None]) -> None:
    save("blast-tiles", cellar.tiles())
    save("blast-staff", staff.figures())
    save("blast-things", things.things())
    save("blast-fire", things.fire())
    save("blast-icons", overlay.icons())
    save("blast-faces", overlay.faces())
    save("blast-card", overlay.card())
