name: Wheels

on:
  push:
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  wheels:
    name: ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-15, windows-2025, windows-11-arm]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      # Strings are read in Python's own storage, so each Python version has its own wheel.
      # The settings are in pyproject.toml.
      - uses: pypa/cibuildwheel@v4.4.0
      - name: Hold this CPU's kernels against the oracles
        run: cargo test --locked --package werdict-core
      - uses: actions/upload-artifact@v6
        with:
          name: wheels-${{ matrix.os }}
          path: wheelhouse/*.whl

  sdist:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: pipx run maturin sdist --out dist
      - run: tools/check_install.sh dist/*.tar.gz
      - uses: actions/upload-artifact@v6
        with:
          name: sdist
          path: dist/*.tar.gz
