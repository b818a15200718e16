"""The CPU's times as Markdown."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from statistics import median

from .chart import SIXTY_FPS_MS
from .cpu import BACKENDS, BOO_PAGES, PIXI, Results, Row, Run
from .measure import is_software, rounded
from .table import line


def markdown(results: Results, rounds: int, frames: int) -> str:
    sizes = list(next(iter(results.values())))
    titles = [*(f"{boos:,} boos" for boos in sizes), "Boos in 1/60 s, estimated"]
    lines = [
        line("CPU milliseconds a frame", titles),
        "|---|" + "--:|" * len(titles),
        *(times(row, by_size) for row, by_size in results.items()),
        *ratios(results),
        "",
        *method(results, rounds, frames, max(sizes)),
        "",
        *equipment(results),
    ]
    return "\n".join(lines)


def ms(runs: Sequence[Run]) -> float:
    return median(run.ms for run in runs)


def times(row: Row, by_size: dict[int, list[Run]]) -> str:
    cells = [rounded(ms(runs)) for runs in by_size.values()]
    if row.caveat:
        # Its time does not grow with the swarm, so there is nothing to scale.
        return line(f"{row.label} ({row.caveat})", [*cells, "not limited by the CPU"])
    largest = max(by_size)
    estimate = largest * SIXTY_FPS_MS / ms(by_size[largest])
    return line(row.label, [*cells, f"{float(f'{estimate:.2g}'):,.0f}"])


def ratios(results: Results) -> Iterator[str]:
    for page, backend in BACKENDS.items():
        boo, pixi = results.get(BOO_PAGES[page]), results.get(PIXI[page])
        if boo and pixi:
            cells = (f"**{rounded(ms(boo[n]) / ms(pixi[n]))}**" for n in boo)
            yield line(f"**Boo's page / PixiJS, {backend}**", [*cells, ""])


def method(results: Results, rounds: int, frames: int, largest: int) -> Iterator[str]:
    yield "Every sprite is drawn, at 1280x720, and the wait for the GPU is not counted."
    if rounds > 1:
        spread = max(
            (max(run.ms for run in runs) - min(run.ms for run in runs)) / ms(runs)
            for by_size in results.values()
            for runs in by_size.values()
        )
        yield f"Each figure is the median of {rounds} rounds' medians of {frames} frames."
        yield f"The widest range between rounds was {spread:.0%}."
    else:
        yield f"Each figure is the median of {frames} frames."
    yield f"The estimate scales the time for {largest:,} boos linearly."

    outside = [
        f"{rounded(median(run.callback_ms or 0 for run in results[row][largest]))} ms "
        f"on {BACKENDS[page]}"
        for page, row in BOO_PAGES.items()
        if row in results
    ]
    if outside:
        yield (
            "Boo times itself. Timed from outside, as the other pages are, its page "
            f"takes {' and '.join(outside)} at that size."
        )


def equipment(results: Results) -> Iterator[str]:
    firsts = {row: by_size[max(by_size)][0] for row, by_size in results.items()}
    for adapter in dict.fromkeys(run.adapter for run in firsts.values()):
        users = (row.title for row, run in firsts.items() if run.adapter == adapter)
        note = ", a software adapter" if is_software(adapter) else ""
        yield f"- {'; '.join(users)}: {adapter}{note}"
    if versions := {version for run in firsts.values() for version in run.versions}:
        yield f"- {', '.join(sorted(versions))}"
