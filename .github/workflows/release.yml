name: Release

on:
  push:
    tags: ["v*"]

permissions: {}

defaults:
  run:
    shell: bash

env:
  GH_REPO: ${{ github.repository }}

jobs:
  draft:
    runs-on: ubuntu-latest
    permissions:
      contents: write # to create the release
    steps:
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

  binaries:
    needs: draft
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-musl }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    permissions:
      contents: write # to upload to the release
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          persist-credentials: false
      - name: Build
        run: |
          name="pargate-$GITHUB_REF_NAME-$TARGET"
          rustup target add "$TARGET"
          cargo install --locked --no-track --profile dist --path . --target "$TARGET" --root "$name"
          cp README.md LICENSE-* "$name"
          tar -czf "$name.tar.gz" "$name"
      - run: gh release upload "$GITHUB_REF_NAME" pargate-*.tar.gz
        env:
          GH_TOKEN: ${{ github.token }}

  publish:
    needs: binaries
    runs-on: ubuntu-latest
    permissions:
      contents: write # to publish the draft
    steps:
      - run: gh release edit "$GITHUB_REF_NAME" --draft=false
        env:
          GH_TOKEN: ${{ github.token }}
