# Runs the tests on three systems with the oldest Rust that we promise, and builds a release archive on each.

name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Install the Rust that Cargo.toml names
        run: |
          version=$(sed -n 's/^rust-version = "\(.*\)"$/\1/p' Cargo.toml)
          rustup toolchain install "$version" --profile minimal --component clippy,rustfmt
          rustup default "$version"
          echo "RUST_VERSION=$version" >>"$GITHUB_ENV"
      - name: Lint
        if: runner.os == 'Linux'
        run: |
          cargo fmt --all --check
          cargo clippy --workspace --all-targets --locked -- -D warnings
      - name: Test
        run: cargo test --workspace --locked --no-fail-fast
      # A binary may need as new a C library as the one that built it, and Debian 12's is older than the runner's.
      - name: Build the archive on Debian 12
        if: runner.os == 'Linux'
        run: |
          docker run --rm --user "$(id -u):$(id -g)" --volume "$PWD:/source" --workdir /source \
            "rust:$RUST_VERSION-bookworm" scripts/release
      - name: Build the archive
        if: runner.os != 'Linux'
        run: scripts/release
      - uses: actions/upload-artifact@v4
        with:
          name: oddclusters-${{ runner.os }}-${{ runner.arch }}
          path: target/archives/*.tar.gz
          if-no-files-found: error
