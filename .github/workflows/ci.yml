name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install stable --profile minimal --component clippy,rustfmt --no-self-update
      - run: rustup default stable
      - run: cargo fmt --check
      - run: cargo clippy --locked --all-targets --all-features -- -D warnings
      - run: cargo xtask check
      - run: cargo test --workspace

  debian:
    strategy:
      fail-fast: false
      matrix:
        script: [.ci/run, .ci/release]
    runs-on: ubuntu-latest
    container: rust:bookworm
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
      - run: git config --global --add safe.directory '*'
      - run: rustup component add clippy rustfmt
      - run: ${{ matrix.script }}
