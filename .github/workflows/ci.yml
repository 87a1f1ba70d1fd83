name: ci
on: [push, pull_request]

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"
  CARGO_INCREMENTAL: "0"

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - uses: Swatinem/rust-cache@v2

      - name: Lints and every test
        if: runner.os == 'Linux'
        run: .ci/run

      - name: The tests that need no display
        if: runner.os != 'Linux'
        run: |
          cargo test --workspace --locked --no-fail-fast
          cargo test --workspace --locked --test voxcade -- --ignored release::

  # Too slow for .ci/run. Debian has the browsers as packages.
  platforms:
    strategy:
      fail-fast: false
      matrix:
        script: [test-windows, test-arm, check-macos, test-wayland, test-sound, test-browsers]
    runs-on: ubuntu-latest
    container: rust:1.95-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy
      - uses: Swatinem/rust-cache@v2
        with:
          key: ${{ matrix.script }}
      - run: scripts/${{ matrix.script }}

  archive:
    strategy:
      fail-fast: false
      matrix:
        # The older Ubuntu, because a program needs the C library that it was built with or a later one.
        os: [ubuntu-24.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: Swatinem/rust-cache@v2
      - run: scripts/release
      - uses: actions/upload-artifact@v6
        with:
          name: voxcade-${{ runner.os }}
          path: dist/voxcade-*
          if-no-files-found: error

  # As docs/ci.md has users do it, with the voxbake of the archive.
  bake:
    needs: archive
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v7
        with:
          name: voxcade-Linux
          path: dist
      - run: |
          tar -xzf dist/voxcade-*.tar.gz -C dist --strip-components 1
          echo "$PWD/dist/bin" >>"$GITHUB_PATH"
      - uses: actions/cache@v5
        with:
          path: .voxbake-cache
          key: imports-${{ github.sha }}
          restore-keys: imports-
      - run: voxbake build assets-src --cache .voxbake-cache --deny-warnings --report baked/report.html
      - run: voxbake cache prune --cache .voxbake-cache --max-size 500M
      - if: always()
        uses: actions/upload-artifact@v6
        with:
          name: baked
          path: baked/
