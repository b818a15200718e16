"""Interleaved rounds of runs, reduced to one figure for each engine and size."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from .engines import BOO, CULL_OFF, Engine, Run, Runner

CULL_OFF_MAX_BOOS = 100_000
SECONDS_PER_RUN = 1.5
MIN_FRAMES = 3
# The game always runs this many: with 100 or fewer, its p99 is just the worst frame.
MAX_FRAMES = 200
# A software adapter's cost, assumed until an engine has been measured.
FIRST_GUESS_MS_PER_BOO = 0.004


@dataclass(frozen=True)
class Figure:
    """Medians over the rounds."""

    ms: float
    p99_ratio: float
    drawn: int
    variant: str
    adapter: str
    # The rounds' range, as a fraction of `ms`.
    spread: float


Results = dict[int, dict[Engine, Figure]]


def measure(
    runner: Runner, engines: Sequence[Engine], sizes: Sequence[int], rounds: int
) -> Results:
    """Runs the engines in turn, so that a drift in the machine's speed hits them alike."""
    runs: dict[int, dict[Engine, list[Run]]] = {boos: {} for boos in sizes}
    ms_per_boo = dict.fromkeys(engines, FIRST_GUESS_MS_PER_BOO)
    for number in range(1, rounds + 1):
        for boos in sizes:
            for engine in engines:
                if engine == CULL_OFF and boos > CULL_OFF_MAX_BOOS:
                    continue
                kept = runs[boos].setdefault(engine, [])
                # The first round tries every variant, and the rest repeat the fastest.
                variants = [kept[0].variant] if kept else engine.variants or [""]
                frames = frame_count(engine, ms_per_boo[engine] * boos)
                tried = []
                for variant in variants:
                    tried.append(runner.run(engine, variant, boos, frames))
                    name = f"{engine.label} {variant}"
                    print(
                        f"round {number}/{rounds} {boos:>10,} boos  {name:<18}"
                        f"{tried[-1].median:9.1f} ms over {frames} frames",
                        file=sys.stderr,
                    )
                kept.append(min(tried, key=lambda run: run.median))
                ms_per_boo[engine] = kept[-1].median / boos
    return {
        boos: {engine: summarise(kept) for engine, kept in row.items()}
        for boos, row in runs.items()
    }


def frame_count(engine: Engine, expected_ms: float) -> int:
    if engine == BOO:
        return MAX_FRAMES
    return max(MIN_FRAMES, min(MAX_FRAMES, round(SECONDS_PER_RUN * 1000 / expected_ms)))


def summarise(runs: Sequence[Run]) -> Figure:
    medians = [run.median for run in runs]
    return Figure(
        ms=median(medians),
        p99_ratio=median(run.p99 / run.median for run in runs),
        drawn=round(median(run.drawn for run in runs)),
        variant=runs[0].variant,
        adapter=runs[0].adapter,
        spread=(max(medians) - min(medians)) / median(medians),
    )


def speedup(row: dict[Engine, Figure]) -> float | None:
    """How many times as fast as the fastest peer the game is."""
    peers = [figure.ms for engine, figure in row.items() if engine.is_peer]
    return min(peers) / row[BOO].ms if peers and BOO in row else None


def engines_in(results: Results) -> list[Engine]:
    return list(dict.fromkeys(engine for row in results.values() for engine in row))


def adapters(results: Results) -> dict[str, list[Engine]]:
    """Each adapter, and the engines that ran on it."""
    users: dict[str, list[Engine]] = {}
    for row in results.values():
        for engine, figure in row.items():
            if engine not in users.setdefault(figure.adapter, []):
                users[figure.adapter].append(engine)
    return users


def is_software(adapter: str) -> bool:
    names = ("llvmpipe", "softpipe", "swiftshader", "basic render")
    return any(name in adapter.lower() for name in names)


def rounded(value: float) -> str:
    """About three significant digits, with no exponent."""
    return f"{value:,.{0 if value >= 99.95 else 1 if value >= 9.995 else 2}f}"
