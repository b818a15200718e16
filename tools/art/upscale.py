"""Doubles a one-bit shape, turning stairs into diagonals but keeping corners."""

import numpy as np

from pixels import Mask, Point, centres

Corner = tuple[int, int]


def contours(mask: Mask) -> list[list[Corner]]:
    """The corners of each closed boundary between ink and paper."""
    padded = np.pad(mask, 1)
    edges: dict[Corner, list[Corner]] = {}
    for y, x in np.argwhere(mask).tolist():
        square = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]
        for side, (dx, dy) in enumerate(((0, -1), (1, 0), (0, 1), (-1, 0))):
            if not padded[y + 1 + dy, x + 1 + dx]:
                edges.setdefault(square[side], []).append(square[(side + 1) % 4])
    loops = []
    for start, exits in edges.items():
        while exits:
            path = [start]
            while (following := edges[path[-1]].pop()) != start:
                path.append(following)
            loops.append([path[i] for i in range(len(path)) if turn(path, i)])
    return loops


def turn(path: list[Corner], index: int) -> int:
    """1 at a convex corner, -1 at a concave one and 0 on a straight."""
    (ax, ay), (bx, by), (cx, cy) = (path[(index + i) % len(path)] for i in (-1, 0, 1))
    return int(np.sign((bx - ax) * (cy - by) - (by - ay) * (cx - bx)))


def bevel(path: list[Corner]) -> list[Point]:
    """Cuts off both corners of every one-pixel step."""
    points: list[Point] = []
    for index, (x, y) in enumerate(path):
        cuts = []
        on_step = False
        for side in (-1, 1):
            other = (index + side) % len(path)
            dx, dy = path[other][0] - x, path[other][1] - y
            length = abs(dx + dy)
            on_step |= length == 1 and turn(path, other) != turn(path, index)
            reach = (1.0 if length == 2 else 0.5) / length
            cuts.append((x + dx * reach, y + dy * reach))
        points += cuts if on_step else [(x, y)]
    return points


def double(mask: Mask) -> Mask:
    x, y = (axis / 2 for axis in centres((mask.shape[1] * 2, mask.shape[0] * 2)))
    shapes = [bevel(path) for path in contours(mask)]
    # Diagonals pass exactly through pixel centres; sampling on both sides of a
    # centre settles those ties the same way on the left and on the right.
    samples = []
    for nudge in (-0.01, 0.01):
        inside = np.zeros(x.shape, dtype=np.bool_)
        for points in shapes:
            for (ax, ay), (bx, by) in zip(points, points[1:] + points[:1], strict=True):
                if ay != by:
                    crossing = ax + (y - ay) * (bx - ax) / (by - ay)
                    inside ^= ((ay > y) != (by > y)) & (x + nudge < crossing)
        samples.append(inside)
    return np.asarray(samples[0] | samples[1])
