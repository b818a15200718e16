"""The results as Markdown."""

from __future__ import annotations

from collections.abc import Iterable

from .engines import BOO, CULL_OFF, PLAIN_WGPU, Engine
from .measure import (
    Figure,
    Results,
    adapters,
    engines_in,
    is_software,
    rounded,
    speedup,
)


def markdown(results: Results, rounds: int) -> str:
    columns = [cells(row) for row in results.values()]
    titles = [f"{engine.label}, ms" for engine in engines_in(results)]
    titles = list(dict.fromkeys(titles + [key for column in columns for key in column]))
    lines = [
        line("Boos", (f"{boos:,}" for boos in results)),
        "|---|" + "--:|" * len(results),
        *(line(title, (c.get(title, "") for c in columns)) for title in titles),
        "",
    ]
    if rounds > 1:
        spread = max(f.spread for row in results.values() for f in row.values())
        lines.append(
            f"Time per frame at 1280x720: the median of {rounds} rounds' medians. "
            f"The widest range between rounds was {spread:.0%}."
        )
    else:
        lines.append("Time per frame at 1280x720: the median of one round.")
    lines.append("")
    for adapter, engines in adapters(results).items():
        note = ", a software adapter" if is_software(adapter) else ""
        lines.append(f"- {'; '.join(e.label for e in engines)}: {adapter}{note}")
    return "\n".join(lines)


def line(title: str, values: Iterable[str]) -> str:
    return f"| {title} | {' | '.join(values)} |"


def cells(row: dict[Engine, Figure]) -> dict[str, str]:
    """One size's column, by row title."""
    column = {}
    for engine, figure in row.items():
        variant = f" ({figure.variant})" if len(engine.variants) > 1 else ""
        column[f"{engine.label}, ms"] = rounded(figure.ms) + variant
    if BOO in row:
        column["Boos drawn by Boo"] = f"{row[BOO].drawn:,}"
    if (times := speedup(row)) is not None:
        column["Fastest peer / Boo"] = f"**{rounded(times)}**"
    if CULL_OFF in row and PLAIN_WGPU in row:
        column["Cull off / plain wgpu"] = rounded(row[CULL_OFF].ms / row[PLAIN_WGPU].ms)
    if BOO in row:
        column["Boo's p99 / median"] = rounded(row[BOO].p99_ratio)
    return column
