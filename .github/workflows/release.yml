# Pushing a tag such as v0.2.0 drafts a release with an archive for each machine, the npm package and checksums.
name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    uses: ./.github/workflows/ci.yml

  build:
    strategy:
      matrix:
        # `machine` is Node's name for it. Linux builds are static, so they run on any distribution.
        include:
          - { machine: linux-x64, target: x86_64-unknown-linux-musl, os: ubuntu-24.04 }
          - { machine: linux-arm64, target: aarch64-unknown-linux-musl, os: ubuntu-24.04-arm }
          - { machine: darwin-x64, target: x86_64-apple-darwin, os: macos-15-intel }
          - { machine: darwin-arm64, target: aarch64-apple-darwin, os: macos-15 }
          - { machine: win32-x64, target: x86_64-pc-windows-msvc, os: windows-2025, suffix: .exe }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      TARGET: ${{ matrix.target }}
      BINARY: target/${{ matrix.target }}/release/pixpub${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v5
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes musl-tools
      - name: Build
        run: |
          rustup update stable --no-self-update
          rustup target add "$TARGET"
          cargo build --release --locked --target "$TARGET"
      - name: Check the versions and the example site
        run: |
          test "$("$BINARY" --version)" = "pixpub ${GITHUB_REF_NAME#v}"
          test "$(node --print 'require("./npm/package.json").version')" = "${GITHUB_REF_NAME#v}"
          "$BINARY" check
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.machine }}
          path: ${{ env.BINARY }}
          if-no-files-found: error
          overwrite: true

  release:
    needs: [test, build]
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          # A re-run also has the pictures of the tests that failed before.
          pattern: '{linux,darwin,win32}-*'
          path: prebuilt
      - name: Pack
        run: |
          mkdir dist
          (cd npm && PIXPUB_BINARIES=../prebuilt npm pack --pack-destination ../dist)
          for folder in npm/packed/*; do
            # Unpacking as root applies the owners, and an entry for `.` would change the user's folder.
            tar --create --gzip --file "dist/pixpub-${folder##*/}.tar.gz" --owner=0 --group=0 --numeric-owner \
              LICENSE --directory "$folder" "$(ls "$folder")"
          done
          (cd dist && sha256sum pixpub-* > SHA256SUMS)
      - name: Draft the release
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
