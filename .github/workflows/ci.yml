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
      - uses: actions/checkout@v4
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

  arm:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy
      - uses: Swatinem/rust-cache@v2
      - run: scripts/test-arm

  archive:
    strategy:
      fail-fast: false
      matrix:
        # The older Ubuntu, because a program needs the C library that it was built with or a later one.
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: Swatinem/rust-cache@v2
      - run: scripts/release
      - uses: actions/upload-artifact@v4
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
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: voxcade-Linux
          path: dist
      - run: |
          tar -xzf dist/voxcade-*.tar.gz -C dist --strip-components 1
          echo "$PWD/dist/bin" >>"$GITHUB_PATH"
      - uses: actions/cache@v4
        with:
          path: .voxbake-cache
          key: imports-${{ github.sha }}
          restore-keys: imports-
      - run: voxbake build assets-src --cache .voxbake-cache --deny-warnings --report baked/report.html
      - run: voxbake cache prune --cache .voxbake-cache --max-size 500M
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: baked
          path: baked/
