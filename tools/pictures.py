"""Compares each mode's pictures, at each quality, with those of another build of the game."""

import argparse
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image

REPLAYS = Path(__file__).resolve().parent.parent / "tests" / "release-1"
QUALITIES = ["low", "medium", "high"]
# Of 255. Two ways of working out the same light, each dithered, differ by this much.
ROUNDING = 2


def modes_of(boo: Path) -> list[str]:
    usage = subprocess.check_output([boo, "--help"], text=True)
    return re.findall(r"^  (\w+)", usage.partition("Modes:")[2], re.MULTILINE)


def scenes(modes: list[str]) -> Iterator[tuple[str, list[str]]]:
    """A name for each, and the arguments that draw it."""
    for replay in sorted(REPLAYS.glob("*.replay")):
        yield replay.stem, ["replay", str(replay)]
    for mode in modes:
        game = ["run", mode, "--seed", "1", "--bot", "--ticks"]
        yield f"{mode}-400", [*game, "400"]
        yield f"{mode}-1500-scaled", [*game, "1500", "--size", "1000x800"]
    for cull in ["on", "off"]:
        yield f"stress-{cull}", ["stress", "--boos=9k", "--frames=9", "--cull", cull]


def draw(boo: Path, arguments: list[str], png: Path) -> "np.typing.NDArray[np.int16]":
    subprocess.run(
        [boo, *arguments, "--png", png], check=True, stdout=subprocess.DEVNULL
    )
    return np.asarray(Image.open(png), dtype=np.int16)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old", type=Path, help="the other build's binary")
    parser.add_argument("new", type=Path, help="this build's binary")
    parser.add_argument("--plain", action="store_true", help="for this build")
    args = parser.parse_args()

    folder, changed = Path(tempfile.mkdtemp(prefix="boo-pictures-")), 0
    for name, arguments in scenes(modes_of(args.old)):
        cells = []
        for quality in QUALITIES:
            pngs = [folder / f"{name}-{quality}-{age}.png" for age in ["old", "new"]]
            both = [*arguments, "--quality", quality]
            old = draw(args.old, both, pngs[0])
            new = draw(args.new, both + ["--plain"] * args.plain, pngs[1])
            off = np.abs(old - new).max(axis=2)
            beyond = int((off > ROUNDING).sum())
            cells.append(f"{quality} {off.max():3} ({beyond} px)")
            changed += beyond > 0
            for png in [] if beyond else pngs:
                png.unlink()
        print(f"{name:22}", *cells, sep="  ", flush=True)
    if changed:
        print(f"{changed} pictures differ by more than rounding; see {folder}")
    else:
        folder.rmdir()
        print("No picture differs by more than rounding.")
    return int(changed > 0)


if __name__ == "__main__":
    sys.exit(main())
