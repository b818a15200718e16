name: Build

on:
  push:
    branches: [main]
  pull_request:
  # Only a run that is started by hand publishes the site.
  workflow_dispatch:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95.0"

jobs:
  check:
    runs-on: ubuntu-latest
    # The pictures in tests/snapshots come from Debian's Mesa, and Ubuntu has Chromium only as a snap.
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup component add clippy rustfmt
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run

  desktop:
    strategy:
      fail-fast: false
      matrix:
        include:
          # Built against an old C library, the program runs on every later one.
          - { system: linux, os: ubuntu-latest, container: "rust:1.95-bookworm", program: boo, backend: vulkan }
          - { system: windows, os: windows-latest, program: boo.exe, backend: dx12 }
          - { system: macos, os: macos-latest, program: boo, backend: metal }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    defaults:
      run:
        shell: bash
    env:
      BOO: target/release/${{ matrix.program }}
      # The download must start where Visual C++'s runtime has not been installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -Ctarget-feature=+crt-static
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95.0 --profile minimal
      - if: matrix.system == 'linux'
        run: source scripts/lib/setup.sh && install_graphics
      # These need no display and no GPU. The replays in them show that a game is the same here.
      - run: >-
          cargo test --locked --release --lib --test fuzz --test layers
          -- --skip render:: --skip ::looks:: --skip play::verify::
      - run: "cargo test --locked --release --test e2e -- api:: release_1::each_modes_long_replays"
      - run: cargo build --locked --release
      - run: scripts/package ${{ matrix.system }} "$BOO"
      - uses: actions/upload-artifact@v4
        with:
          name: boo-${{ matrix.system }}
          path: target/packages
      - run: '"$BOO" stress --verify --backend ${{ matrix.backend }} --boos 1000 --frames 10'

  site:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95.0 --profile minimal
      # It fails if the site has outgrown its size.
      - run: scripts/build-web
      - uses: actions/upload-pages-artifact@v3
        with:
          path: web/dist

  publish:
    if: github.event_name == 'workflow_dispatch'
    needs: [check, desktop, site]
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
