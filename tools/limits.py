"""Measures what docs/limits.md promises, on Linux: `python3 tools/limits.py target/release/boo`."""

import base64
import os
import resource
import subprocess
import sys
import tempfile
import time
import zlib
from collections.abc import Callable
from pathlib import Path

BOO = Path(sys.argv[1]).resolve()
MEMORY_CAP = 1 << 30
FLOOR_TILE = (71).to_bytes(4, "little")
START = '<object id="1" type="start" x="80" y="80"><point/></object>'
EMPTY_ROOM = "spawns.every_s = 3600\nsurges.first_at_s = 3600\nboos.speed_px_per_s = 0\nsurges.every_s = 3600"


def run(arguments: str, *, capped: bool = False) -> tuple[int, float, float, str]:
    """The exit code, the seconds, the peak memory in MB, and what it complained of."""

    def cap() -> None:
        if capped:
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))

    began = time.monotonic()
    # GNU time's own child starts small, while this process's would count this process's memory.
    command = ["/usr/bin/time", "-q", "-f", "%M", str(BOO), *arguments.split()]
    ended = subprocess.run(
        command, capture_output=True, text=True, preexec_fn=cap, check=False
    )
    *said, peak_kb = ended.stderr.splitlines()
    return (
        ended.returncode,
        time.monotonic() - began,
        int(peak_kb) / 1000,
        " ".join(said),
    )


def file(name: str, text: str) -> str:
    Path(name).write_text(text)
    return name


def floor(
    width: int, height: int, *, cells: int = 0, inside: str = "", candles: int = 0
) -> str:
    tiles = base64.b64encode(
        zlib.compress(FLOOR_TILE * (cells or width * height))
    ).decode()
    lights = "".join(
        f'<object id="{nth + 2}" type="candle" x="{100 + nth % 200 * 9}" y="{100 + nth // 200 * 9}"/>'
        for nth in range(candles)
    )
    size = f'width="{width}" height="{height}"'
    text = f"""<map orientation="orthogonal" version="1.8" {size} tilewidth="32" tileheight="32">
<tileset firstgid="1" source="mansion.tsx"/>
<layer name="floor" {size}><data encoding="base64" compression="zlib">{tiles}</data></layer>
<objectgroup name="objects">{START}{lights}</objectgroup>{inside}</map>"""
    return f"run mansion --ticks 60 --level {file('floor.tmx', text)}"


def script(lines: int) -> str:
    return file("keys.txt", "1 left\n1 right\n" * (lines // 2))


def replay(ticks: int) -> str:
    rules = file("empty.toml", EMPTY_ROOM)
    run(
        f"run survival --seed 1 --rules {rules} --script {script(ticks)} --ticks {ticks} --record a.replay"
    )
    return "replay a.replay --headless"


PAST_A_LIMIT: dict[str, Callable[[], str]] = {
    "65,000,000 boos": lambda: "run survival --boos 65M",
    "A picture of 9000x9000": lambda: "run survival --png a.png --size 9000x9000",
    "A map of 4,000 x 4,000": lambda: floor(4000, 4000),
    "100,000 objects": lambda: floor(100, 100, candles=100_000),
    "A map of 200 MB": lambda: floor(9, 9, inside=" " * 200_000_000),
    "Groups 100,000 deep": lambda: floor(
        9, 9, inside="<group>" * 100_000 + "</group>" * 100_000
    ),
    "A layer that inflates to 1.2 GB": lambda: floor(9, 9, cells=300_000_000),
    "A script of 200 MB": lambda: f"run survival --script {script(27_000_000)}",
    "A run of 20,000,000 ticks": lambda: (
        f"run survival --script {file('keys.txt', '20000000 left')}"
    ),
    "A replay of 200 MB": lambda: (
        f"replay {file('a.replay', 'BOOREPLAY' + ' ' * 200_000_000)} --headless"
    ),
}
AT_ONE_AND_TEN_TIMES: dict[str, Callable[[int], str]] = {
    "1,000,000 boos, for 60 ticks": lambda times: (
        f"stress --sim-only --frames 60 --boos {times}M"
    ),
    "A picture of 1280x720": lambda times: (
        f"run survival --ticks 1 --png a.png --size {round(1280 * times**0.5)}x{round(720 * times**0.5)}"
    ),
    "A map of 100 x 100": lambda times: floor(100 * times, 100),
    "400 objects": lambda times: floor(100, 100, candles=400 * times),
    "A script of 100,000 lines": lambda times: f"check {script(100_000 * times)}",
    "A replay of 36,000 ticks": lambda times: replay(36_000 * times),
}


def main() -> None:
    print("| Past a limit, under a 1 GB cap | Seconds | MB |\n|---|--:|--:|")
    for name, case in PAST_A_LIMIT.items():
        code, seconds, peak, said = run(case(), capped=True)
        if code not in (1, 2):
            sys.exit(f"{name} was not refused: {said}")
        print(f"| {name} | {seconds:.2f} | {peak:.0f} |")
        print(f"  {said[:150]}", file=sys.stderr)

    print(
        "\n| Below it | Seconds | At ten times the size | MB | At ten times |\n|---|--:|--:|--:|--:|"
    )
    for name, sized in AT_ONE_AND_TEN_TIMES.items():
        usual, large = (run(sized(times)) for times in (1, 10))
        if usual[0] or large[0]:
            sys.exit(f"{name} failed: {usual[3]} {large[3]}")
        print(
            f"| {name} | {usual[1]:.2f} | {large[1]:.2f} | {usual[2]:.0f} | {large[2]:.0f} |"
        )


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    main()
