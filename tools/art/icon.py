"""The application icon: a boo on a dark rounded square."""

from pathlib import Path

import numpy as np
from PIL import Image

from boo import chasing
from palette import C
from pixels import Pixels, blank, centres, ellipse, shrink, stamp_centred

SIZE = (64, 64)
FOR_SYSTEMS = Path(__file__).resolve().parents[2] / "packaging" / "icons"


def build() -> Pixels:
    # Drawn at half size, so that 32 px is exact and 16 px stays readable.
    half = (SIZE[0] // 2, SIZE[1] // 2)
    x, y = (np.maximum(abs(axis - 16) - 10, 0) for axis in centres(half))
    tile = np.hypot(x, y) <= 6
    image = blank(half)
    image[tile] = C.SLATE2
    image[shrink(np.pad(tile, 1))[1:-1, 1:-1]] = C.PANEL
    image[ellipse(half, 16, 16, 13.5, 13.5)] = C.SLATE1
    stamp_centred(image, chasing(0, 0, 0), 16, 16)
    return image.repeat(2, axis=0).repeat(2, axis=1)


def export(source: Path) -> None:
    """Writes it in the sizes and formats that Windows, macOS and browsers ask for."""
    icon = Image.open(source)

    def at(side: int) -> Image.Image:
        return icon.resize((side, side), Image.Resampling.NEAREST)

    FOR_SYSTEMS.mkdir(exist_ok=True)
    for side in (192, 512):
        at(side).save(FOR_SYSTEMS / f"icon-{side}.png", optimize=True)
    # Given no picture of a size, Pillow would make a blurred one.
    sizes = {side: at(side).convert("RGBA") for side in (32, 64, 128, 256, 512, 1024)}
    sizes[256].save(
        FOR_SYSTEMS / "boo.ico",
        sizes=[(side, side) for side in (32, 64, 128, 256)],
        append_images=[sizes[32], sizes[64], sizes[128]],
    )
    sizes[1024].save(FOR_SYSTEMS / "boo.icns", append_images=list(sizes.values()))
