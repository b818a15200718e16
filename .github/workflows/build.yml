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
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95.0 --profile minimal
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libasound2 libudev1
      # These need no display and no GPU. The replays in them show that a game is the same here.
      - run: >-
          cargo test --locked --release --lib --test fuzz --test layers
          -- --skip render:: --skip ::looks::
      - run: "cargo test --locked --release --test e2e -- api:: release_1::each_modes_long_replays"
      - run: cargo build --locked --release
      - uses: actions/upload-artifact@v4
        with:
          name: boo-${{ runner.os }}
          path: |
            target/release/boo
            target/release/boo.exe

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
