"""The programs under test: how to build them and how to run one once."""

from __future__ import annotations

import json
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

PEERS_DIR = Path(__file__).resolve().parent.parent
ROOT = PEERS_DIR.parent.parent


class CompareError(Exception):
    """A failure to tell the user about, with no traceback."""


@dataclass(frozen=True)
class Engine:
    name: str
    label: str
    # A peer's ways of drawing, of which the fastest counts. The game has none.
    variants: tuple[str, ...] = ()

    @property
    def is_peer(self) -> bool:
        return bool(self.variants)

    @property
    def package(self) -> Path:
        return PEERS_DIR / self.name if self.is_peer else ROOT

    @property
    def binary(self) -> Path:
        name = f"peer-{self.name}" if self.is_peer else "boo"
        return self.package / "target" / "release" / name


BOO = Engine("boo", "Boo")
CULL_OFF = Engine("cull-off", "Boo, cull off")
PLAIN_WGPU = Engine("plain-wgpu", "plain wgpu", ("mask",))
MACROQUAD = Engine("macroquad", "macroquad", ("mask",))
BEVY = Engine("bevy", "Bevy", ("sprite", "sprite-mesh"))
ENGINES = (BOO, CULL_OFF, PLAIN_WGPU, MACROQUAD, BEVY)


@dataclass(frozen=True)
class Run:
    """One program's report. Times are milliseconds per frame."""

    engine: Engine
    variant: str
    boos: int
    drawn: int
    adapter: str
    median: float
    p99: float


def build(package: Path) -> None:
    # The folder is explicit so that CARGO_TARGET_DIR cannot leave a stale binary here.
    command = ["cargo", "build", "--release", "--target-dir", "target"]
    if subprocess.run(command, cwd=package, stdout=sys.stderr, check=False).returncode:
        raise CompareError(f"the build failed in {package}")


@contextmanager
def display() -> Iterator[None]:
    """Starts a private X server for the duration, where there is no display."""
    if sys.platform != "linux" or os.environ.get("DISPLAY"):
        yield
        return
    if not shutil.which("Xvfb"):
        raise CompareError(
            "macroquad needs a display: install Xvfb or --skip macroquad"
        )
    # Without -noreset, the server refuses connections for a moment after each run.
    options = "-displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset"
    with subprocess.Popen(
        ["Xvfb", *options.split()],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as server:
        try:
            number = server.stdout.readline().strip() if server.stdout else ""
            if not number:
                raise CompareError(
                    "Xvfb did not start: set DISPLAY or --skip macroquad"
                )
            os.environ["DISPLAY"] = f":{number}"
            yield
        finally:
            os.environ.pop("DISPLAY", None)
            server.terminate()


@contextmanager
def report_of(command: list[str]) -> Iterator[Any]:
    """Runs a program for the JSON it prints, and blames it for a missing or bad field."""
    shown = shlex.join(command)
    done = subprocess.run(
        command, capture_output=True, text=True, errors="replace", check=False
    )
    if done.returncode:
        raise CompareError(
            f"{shown} ended with status {done.returncode}\n{done.stderr.rstrip()}"
        )
    try:
        yield json.loads(done.stdout)
    except (ValueError, KeyError, TypeError) as error:
        raise CompareError(f"{shown} printed no usable report: {error!r}") from error


@dataclass(frozen=True)
class Runner:
    boo: Path
    sprite: Path

    def binary(self, engine: Engine) -> Path:
        return engine.binary if engine.is_peer else self.boo

    def prepare(self, engines: Sequence[Engine], built: Sequence[Engine]) -> None:
        """Builds some of the engines, and checks that all of them are there."""
        for package in dict.fromkeys(engine.package for engine in built):
            print(f"building {package}", file=sys.stderr)
            build(package)
        for engine in engines:
            if not self.binary(engine).is_file():
                raise CompareError(f"there is no program {self.binary(engine)}")

    def command(
        self, engine: Engine, variant: str, boos: int, frames: int
    ) -> list[str]:
        command = [str(self.binary(engine))]
        if engine.is_peer:
            command += ["--sprite", str(self.sprite), "--variant", variant]
            command += ["--warmup", str(max(1, frames // 10))]
        else:
            command += ["stress", "--headless", "--json"]
        command += ["--boos", str(boos), "--frames", str(frames)]
        if engine == CULL_OFF:
            command += ["--cull", "off"]
        return command

    def run(self, engine: Engine, variant: str, boos: int, frames: int) -> Run:
        with report_of(self.command(engine, variant, boos, frames)) as report:
            run = Run(
                engine=engine,
                variant=variant,
                boos=int(report["boos"]),
                drawn=int(report["boos" if engine.is_peer else "drawn"]),
                adapter=f"{report['adapter']} on {report['backend']}",
                median=float(report["frame_ms"]["median"]),
                p99=float(report["frame_ms"]["p99"]),
            )
            if run.boos != boos or not run.median > 0:
                raise ValueError(f"{run.boos} boos in {run.median} ms")
        return run
