"""The pages under test: how to set them up and how to run one once, in Chromium."""

from __future__ import annotations

import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from .engines import PEERS_DIR, ROOT, CompareError

GAME_PAGE = "boo-page"
SITE = ROOT / "web" / "dist"
WEB_PEERS = PEERS_DIR / "web"


def run_script(script: Path) -> None:
    if subprocess.run([script], stdout=sys.stderr, check=False).returncode:
        raise CompareError(f"{script} failed")


@dataclass(frozen=True)
class Browser:
    site: Path
    sprite: Path
    drops_draws: bool

    def install(self) -> None:
        run_script(WEB_PEERS / "install")

    def prepare_site(self, build: bool) -> None:
        if build:
            print(f"building {SITE}", file=sys.stderr)
            run_script(ROOT / "scripts" / "build-web")
        if not (self.site / "index.html").is_file():
            raise CompareError(
                f"there is no page in {self.site}: scripts/build-web makes one"
            )

    def command(self, name: str, backend: str, boos: int, frames: int) -> list[str]:
        command = ["node", str(WEB_PEERS / "run.js"), "--engine", name]
        command += ["--site", str(self.site), "--sprite", str(self.sprite)]
        command += ["--backend", backend, "--boos", str(boos), "--frames", str(frames)]
        return command + ["--draws", "drop"] * self.drops_draws
