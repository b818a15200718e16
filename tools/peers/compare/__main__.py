"""The command line."""

from __future__ import annotations

import argparse
import sys
import time
from contextlib import nullcontext
from pathlib import Path

from .chart import svg
from .engines import BOO, ENGINES, MACROQUAD, ROOT, CompareError, Runner, build, display
from .measure import CULL_OFF_MAX_BOOS, engines_in, measure
from .table import markdown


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
        default="10000,100000,1000000",
        metavar="N,N",
        help="numbers of boos (default: %(default)s); "
        f"cull-off runs up to {CULL_OFF_MAX_BOOS}",
    )
    parser.add_argument(
        "--skip",
        action="append",
        default=[],
        choices=[engine.name for engine in ENGINES],
        metavar="ENGINE",
        help="neither build nor run one of: %(choices)s (repeatable)",
    )
    parser.add_argument(
        "--no-build", action="store_true", help="use the binaries as they are"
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
    return parser.parse_args()


def compare(args: argparse.Namespace) -> None:
    engines = [engine for engine in ENGINES if engine.name not in args.skip]
    runner = Runner(args.boo.resolve() if args.boo else BOO.binary, args.sprite)
    # Find these out before the long wait.
    if args.chart and not args.chart.parent.is_dir():
        raise CompareError(f"--chart: there is no folder {args.chart.parent}")
    if any(engine.is_peer for engine in engines) and not args.sprite.is_file():
        raise CompareError(f"--sprite: there is no file {args.sprite}")

    with display() if MACROQUAD in engines else nullcontext():
        if not args.no_build:
            wanted = (e.package for e in engines if e.is_peer or not args.boo)
            for package in dict.fromkeys(wanted):
                print(f"building {package}", file=sys.stderr)
                build(package)
        for engine in engines:
            if not runner.binary(engine).is_file():
                raise CompareError(f"there is no program {runner.binary(engine)}")
        start = time.monotonic()
        results = measure(runner, engines, args.sizes, args.rounds)
    if not engines_in(results):
        raise CompareError("--skip leaves nothing to measure")
    print(f"measured in {time.monotonic() - start:.0f} s", file=sys.stderr)

    print(markdown(results, args.rounds))
    if args.chart:
        args.chart.write_text(svg(results), encoding="utf-8")


def main() -> int:
    args = parse_args()
    try:
        compare(args)
    except (CompareError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
