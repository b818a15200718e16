"""A picture of whole tiles, with what each of them does."""

from dataclasses import dataclass

from pixels import Pixels

TILE = 32
CLASSES = {"w": "wall", "f": "furniture", "p": "pillar", "l": "low", ".": None}


@dataclass(frozen=True)
class Piece:
    name: str
    image: Pixels
    # A letter of CLASSES for each tile, with a space between rows; or one for all.
    plan: str = "."
    moonlight: Pixels | None = None

    @property
    def columns(self) -> int:
        return int(self.image.shape[1]) // TILE

    @property
    def rows(self) -> int:
        return int(self.image.shape[0]) // TILE

    def class_at(self, column: int, row: int) -> str | None:
        letter = self.plan if len(self.plan) == 1 else self.plan.split()[row][column]
        return CLASSES[letter]
