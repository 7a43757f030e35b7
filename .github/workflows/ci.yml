name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  # The browser tests use Debian's three engines, so this job runs in Debian.
  everything:
    runs-on: ubuntu-24.04
    container:
      image: rust:1.95-bookworm
      options: --shm-size=1g
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - name: Prepare the container
        run: |
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          rustup component add clippy rustfmt
      - run: .ci/run
      - if: failure()
        uses: actions/upload-artifact@v5
        with:
          name: browser-failures
          path: target/browser-failures
          if-no-files-found: ignore
          overwrite: true

  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable --no-self-update
      - run: cargo test --locked
