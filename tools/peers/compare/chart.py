"""The results as an SVG bar chart on a logarithmic scale."""

from __future__ import annotations

import math
from html import escape

from .engines import BOO, CULL_OFF
from .measure import Results, adapters, is_software, rounded, speedup

WIDTH = 760
MARGIN = 24
PLOT_LEFT = 130
PLOT_RIGHT = 690
PLOT_TOP = 76
HEADING = 34
ROW = 22
BAR = 15
SIXTY_FPS_MS = 1000 / 60

# The chart has its own background: an embedded image cannot tell the page's theme.
PAPER = "#ffffff"
INK = "#1f2328"
MUTED = "#59636e"
GRID = "#dde1e6"
PEER_BAR = "#9aa4af"
GAME_BARS = {BOO: "#6f42c1", CULL_OFF: "#c3aeea"}


def svg(results: Results) -> str:
    times = [figure.ms for row in results.values() for figure in row.values()]
    # Halving leaves the shortest bar some length.
    low = math.floor(math.log10(min(*times, SIXTY_FPS_MS) / 2))
    high = math.ceil(math.log10(max(*times, SIXTY_FPS_MS)))

    def x_of(ms: float) -> float:
        share = (math.log10(ms) - low) / (high - low)
        return PLOT_LEFT + share * (PLOT_RIGHT - PLOT_LEFT)

    grid = []
    bars = []
    y = PLOT_TOP
    for boos, row in results.items():
        heading = f"{boos:,} boos"
        if (ratio := speedup(row)) is not None:
            heading += f": Boo is {rounded(ratio)} times as fast as the fastest peer"
        bars.append(text(MARGIN, y + HEADING - 10, heading, bold=True))
        y += HEADING
        bottom = y + ROW * len(row)
        grid += [rule(x_of(10**p), y, bottom, GRID) for p in range(low, high + 1)]
        grid.append(rule(x_of(SIXTY_FPS_MS), y, bottom, MUTED, dashed=True))
        for engine, figure in row.items():
            end = x_of(figure.ms)
            value = rounded(figure.ms)
            colour = GAME_BARS.get(engine, PEER_BAR)
            bars += [
                text(PLOT_LEFT - 8, y + 15, engine.label, anchor="end"),
                box(PLOT_LEFT, y + 3, end - PLOT_LEFT, BAR, colour),
                # Keeps the grid from running through the figure.
                box(end + 3, y + 3, 8 * len(value) + 4, BAR, PAPER),
                text(end + 6, y + 15, value, bold=engine == BOO),
            ]
            y += ROW

    axis = [
        text(x_of(10**p), y + 18, f"{10**p:,g} ms", colour=MUTED, anchor="middle")
        for p in range(low, high + 1)
    ]
    y += 30
    for adapter in adapters(results):
        y += 18
        note = ", a software adapter" if is_software(adapter) else ""
        axis.append(text(MARGIN, y, adapter + note, colour=MUTED, size=12))

    title = "Milliseconds per frame at 1280x720"
    subtitle = (
        "Shorter is better. Logarithmic scale. The dashed line is 60 frames a second."
    )
    height = y + MARGIN - 4
    parts = [
        (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
            f'viewBox="0 0 {WIDTH} {height}" role="img" '
            'font-family="Helvetica, Arial, sans-serif">'
        ),
        f"<title>{title}</title>",
        (
            f'<rect x="0.5" y="0.5" width="{WIDTH - 1}" height="{height - 1}" rx="8" '
            f'fill="{PAPER}" stroke="{GRID}"/>'
        ),
        text(MARGIN, 38, title, size=18, bold=True),
        text(MARGIN, 60, subtitle, colour=MUTED),
        *grid,
        *bars,
        *axis,
        "</svg>",
    ]
    return "\n".join(parts) + "\n"


def text(
    x: float,
    y: float,
    words: str,
    *,
    colour: str = INK,
    size: int = 13,
    anchor: str = "start",
    bold: bool = False,
) -> str:
    weight = ' font-weight="bold"' if bold else ""
    return (
        f'<text x="{x:.1f}" y="{y}" fill="{colour}" font-size="{size}" '
        f'text-anchor="{anchor}"{weight}>{escape(words)}</text>'
    )


def box(x: float, y: float, width: float, height: float, colour: str) -> str:
    return (
        f'<rect x="{x:.1f}" y="{y}" width="{width:.1f}" height="{height}" '
        f'fill="{colour}"/>'
    )


def rule(x: float, top: float, bottom: float, colour: str, dashed: bool = False) -> str:
    dash = ' stroke-dasharray="3 3"' if dashed else ""
    return f'<path d="M{x:.1f} {top}V{bottom}" stroke="{colour}"{dash}/>'
