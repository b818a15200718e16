"""The command line."""

from __future__ import annotations

import argparse
import sys
import time
from contextlib import nullcontext
from pathlib import Path

from . import cpu, cpu_table
from .browser import GAME_PAGE, SITE, Browser
from .chart import svg
from .engines import (
    BOO,
    ENGINES,
    MACROQUAD,
    ROOT,
    CompareError,
    Engine,
    Runner,
    display,
)
from .measure import CULL_OFF_MAX_BOOS, engines_in, measure
from .table import markdown

SIZES = "10000,100000,1000000"
CPU_SIZES = "250000"
NAMES = [engine.name for engine in ENGINES]
CPU_NAMES = list(dict.fromkeys(row.name for row in cpu.ROWS))


def count(word: str) -> int:
    if not word.isdecimal() or int(word) < 1:
        raise argparse.ArgumentTypeError(f"{word!r} is not a whole number above 0")
    return int(word)


def counts(words: str) -> list[int]:
    return sorted({count(word.strip()) for word in words.split(",")})


def parse_args() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="scripts/compare",
        description="Builds the game and its peers, runs them in turn, and prints a "
        "Markdown table. Measuring takes about 4 minutes on a software adapter. "
        "Bevy's first build takes much longer.",
    )
    parser.add_argument(
        "--rounds",
        type=count,
        default=3,
        metavar="N",
        help="runs of each engine at each size (default: %(default)s)",
    )
    parser.add_argument(
        "--sizes",
        type=counts,
        metavar="N,N",
        help=f"numbers of boos (default: {SIZES}, and cull-off runs up to "
        f"{CULL_OFF_MAX_BOOS}; with --cpu: {CPU_SIZES})",
    )
    parser.add_argument(
        "--skip",
        action="append",
        default=[],
        metavar="ENGINE",
        help=f"neither build nor run one of: {', '.join(NAMES)}; "
        f"with --cpu: {', '.join(CPU_NAMES)} (repeatable)",
    )
    parser.add_argument(
        "--no-build",
        action="store_true",
        help="use the binaries and the page as they are",
    )
    parser.add_argument(
        "--boo", type=Path, metavar="PATH", help="run this game binary, not a new build"
    )
    parser.add_argument(
        "--sprite",
        type=Path,
        default=ROOT / "assets" / "sprites" / "boo.png",
        metavar="FILE",
        help="the peers draw this PNG's top-left 28x24 cell (default: the game's boo)",
    )
    parser.add_argument(
        "--chart", type=Path, metavar="FILE", help="also write an SVG bar chart"
    )
    options = parser.add_argument_group("the CPU's time, with every sprite drawn")
    options.add_argument(
        "--cpu",
        action="store_true",
        help="compare that instead, with plain wgpu and, in Chromium, PixiJS and Phaser",
    )
    options.add_argument(
        "--frames",
        type=count,
        metavar="N",
        help=f"frames timed in each run (default: {cpu.FRAMES})",
    )
    options.add_argument(
        "--drop-draws",
        action="store_true",
        help="every page does all its work, but its draw calls are thrown away: "
        "for a software adapter, which would take seconds over each frame",
    )
    options.add_argument(
        "--site", type=Path, metavar="DIR", help="run this built page, not a new build"
    )

    args = parser.parse_args()
    for flag in ["chart"] if args.cpu else ["frames", "site", "drop-draws"]:
        if getattr(args, flag.replace("-", "_")):
            parser.error(
                f"--{flag} {'does not go with' if args.cpu else 'needs'} --cpu"
            )
    names = CPU_NAMES if args.cpu else NAMES
    for name in args.skip:
        if name not in names:
            parser.error(f"--skip: {name!r} is not one of {', '.join(names)}")
    args.sizes = args.sizes or counts(CPU_SIZES if args.cpu else SIZES)
    return args


def native_runner(args: argparse.Namespace, engines: list[Engine]) -> Runner:
    runner = Runner(args.boo.resolve() if args.boo else BOO.binary, args.sprite)
    built = [engine for engine in engines if engine.is_peer or not args.boo]
    runner.prepare(engines, [] if args.no_build else built)
    return runner


def compare(args: argparse.Namespace) -> None:
    engines = [engine for engine in ENGINES if engine.name not in args.skip]
    # Find these out before the long wait.
    if args.chart and not args.chart.parent.is_dir():
        raise CompareError(f"--chart: there is no folder {args.chart.parent}")
    if any(engine.is_peer for engine in engines) and not args.sprite.is_file():
        raise CompareError(f"--sprite: there is no file {args.sprite}")

    with display() if MACROQUAD in engines else nullcontext():
        runner = native_runner(args, engines)
        start = time.monotonic()
        results = measure(runner, engines, args.sizes, args.rounds)
    if not engines_in(results):
        raise CompareError("--skip leaves nothing to measure")
    print(f"measured in {time.monotonic() - start:.0f} s", file=sys.stderr)

    print(markdown(results, args.rounds))
    if args.chart:
        args.chart.write_text(svg(results), encoding="utf-8")


def compare_cpu(args: argparse.Namespace) -> None:
    rows = [row for row in cpu.ROWS if row.name not in args.skip]
    if not rows:
        raise CompareError("--skip leaves nothing to measure")
    if not args.sprite.is_file():
        raise CompareError(f"--sprite: there is no file {args.sprite}")

    browser = Browser(args.site or SITE, args.sprite, args.drop_draws)
    if any(row.name == GAME_PAGE for row in rows):
        browser.prepare_site(build=not (args.site or args.no_build))
    if any(row.page for row in rows):
        browser.install()
    runner = native_runner(args, [row.native for row in rows if row.native])

    start = time.monotonic()
    frames = args.frames or cpu.FRAMES
    results = cpu.measure(runner, browser, rows, args.sizes, args.rounds, frames)
    print(f"measured in {time.monotonic() - start:.0f} s", file=sys.stderr)
    print(cpu_table.markdown(results, args.rounds, frames))
    if args.drop_draws:
        print("- The pages' draw calls were thrown away.")


def main() -> int:
    args = parse_args()
    try:
        (compare_cpu if args.cpu else compare)(args)
    except (CompareError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
