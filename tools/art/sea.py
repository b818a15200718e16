"""The colours of a swarm that is seen from afar, from one faint boo to a pixel full of them."""

import itertools

from PIL import Image

DEPTHS = 256
Stops = list[tuple[int, tuple[int, int, int]]]

WATER: Stops = [
    (0, (30, 22, 84)),
    (40, (56, 42, 140)),
    (90, (84, 84, 198)),
    (150, (112, 160, 232)),
    (210, (168, 228, 250)),
    (255, (255, 255, 255)),
]
DANGER: Stops = [(0, (190, 36, 76)), (90, (255, 60, 92)), (255, (255, 150, 160))]


def colour_at(depth: int, stops: Stops) -> tuple[int, ...]:
    for (start, before), (end, after) in itertools.pairwise(stops):
        if depth <= end:
            share = (depth - start) / (end - start)
            return tuple(
                round(a + (b - a) * share) for a, b in zip(before, after, strict=True)
            )
    raise ValueError(depth)


def sheet() -> Image.Image:
    image = Image.new("RGB", (DEPTHS, 2))
    for row, stops in enumerate([WATER, DANGER]):
        for depth in range(DEPTHS):
            image.putpixel((depth, row), colour_at(depth, stops))
    return image
