name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.15"]
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      # As root, since only root may configure the X server that the touch tests use.
      # sudo clears the environment, and without CI a skipped test would pass.
      - run: sudo env "PATH=$PATH" "HOME=$HOME" "CI=$CI" scripts/test

  other:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install
        run: |
          python -m pip install --upgrade pip
          python -m pip install --group dev .
      - run: scripts/test-rust
      - run: python -I tests/promises/tile_order.py
      # The Windows runners have no OpenGL 3.3, and so cannot open the window.
      - run: python -m pytest -n logical --ignore tests/ui/test_on_windows.py
