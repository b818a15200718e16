"""The CPU's time for a frame with every sprite drawn, in interleaved rounds."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from dataclasses import dataclass

from .browser import GAME_PAGE, Browser
from .engines import CULL_OFF, PLAIN_WGPU, Engine, Runner, report_of

# Few, because a software adapter takes seconds to draw each.
FRAMES = 15
BACKENDS = {"webgpu": "WebGPU", "webgl2": "WebGL2"}


@dataclass(frozen=True)
class Row:
    name: str
    title: str
    # Either a program, or the back end of a page.
    native: Engine | None = None
    page: str = ""
    caveat: str = ""

    @property
    def label(self) -> str:
        return f"{self.title}, {BACKENDS.get(self.page, 'native')}"


BOO_PAGES = {page: Row(GAME_PAGE, "Boo's page", page=page) for page in BACKENDS}
PIXI = {page: Row("pixi", "PixiJS", page=page) for page in BACKENDS}
ROWS = (
    Row("boo", "Boo", native=CULL_OFF),
    Row("plain-wgpu", "plain wgpu", native=PLAIN_WGPU),
    *(rows[page] for page in BACKENDS for rows in (BOO_PAGES, PIXI)),
    Row(
        "phaser",
        "Phaser",
        page="webgl2",
        caveat="cannot steer its sprites: the GPU animates them from fixed data",
    ),
)


@dataclass(frozen=True)
class Run:
    """One run's medians, in milliseconds a frame."""

    ms: float
    # A page's whole animation frame, timed from outside. For a peer, that is `ms`.
    callback_ms: float | None
    adapter: str
    versions: tuple[str, ...]


Results = dict[Row, dict[int, list[Run]]]


def measure(
    runner: Runner,
    browser: Browser,
    rows: Sequence[Row],
    sizes: Sequence[int],
    rounds: int,
    frames: int,
) -> Results:
    """Runs the rows in turn, so that a drift in the machine's speed hits them alike."""
    results: Results = {row: {boos: [] for boos in sizes} for row in rows}
    for number in range(1, rounds + 1):
        for boos in sizes:
            for row in rows:
                if row.native:
                    variant = next(iter(row.native.variants), "")
                    command = runner.command(row.native, variant, boos, frames)
                else:
                    command = browser.command(row.name, row.page, boos, frames)
                run = run_once(command, boos)
                results[row][boos].append(run)
                print(
                    f"round {number}/{rounds} {boos:>10,} boos  {row.label:<20}"
                    f"{run.ms:9.2f} ms",
                    file=sys.stderr,
                )
    return results


def run_once(command: list[str], boos: int) -> Run:
    with report_of(command) as report:
        callback = report.get("callback_ms")
        run = Run(
            ms=float(report["cpu_ms"]["median"]),
            callback_ms=float(callback["median"]) if callback else None,
            adapter=f"{report['adapter']} on {report['backend']}",
            versions=tuple(report.get("versions", ())),
        )
        if report["boos"] != boos or not run.ms > 0:
            raise ValueError(f"{report['boos']} boos in {run.ms} ms")
        if report.get("drawn", boos) < boos:
            raise ValueError(f"only {report['drawn']} of {boos} boos were drawn")
        if report.get("stopped"):
            raise ValueError(f"it stopped early: {report['stopped']}")
    return run
