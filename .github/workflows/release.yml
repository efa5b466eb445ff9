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
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          persist-credentials: false
      - run: packages/check-tag "$GITHUB_REF_NAME"
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

  native:
    needs: draft
    strategy:
      matrix:
        # One of each platform in packages/platforms.txt, so that every binary is run where it is built.
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-15-intel, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    permissions:
      contents: write # to upload to the release
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          persist-credentials: false
      - run: packages/build native
      - run: gh release upload "$GITHUB_REF_NAME" --clobber target/packages/*
        env:
          GH_TOKEN: ${{ github.token }}

  # Shows the release on GitHub. Nothing goes to PyPI or npm.
  shared:
    needs: native
    runs-on: ubuntu-latest
    permissions:
      contents: write # to complete the draft
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          persist-credentials: false
      - run: gh release download "$GITHUB_REF_NAME" --dir target/packages
        env:
          GH_TOKEN: ${{ github.token }}
      - run: packages/build shared
      - run: |
          gh release upload "$GITHUB_REF_NAME" --clobber target/packages/{"pargate-${GITHUB_REF_NAME#v}.tgz",*.zip,sources.txt,SHA256SUMS}
          gh release edit "$GITHUB_REF_NAME" --draft=false
        env:
          GH_TOKEN: ${{ github.token }}
