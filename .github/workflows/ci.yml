# Runs each step of .ci/run as a job of its own, and tries the action on this repository's levels.
name: CI

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  step:
    name: ${{ matrix.step }} (${{ matrix.os }})
    strategy:
      fail-fast: false
      matrix:
        # The step lint-scripts checks this list against `.ci/run --list`. Each time limit allows for an empty cache.
        include:
          - { step: lint-rust, os: ubuntu-latest, minutes: 15 }
          - { step: lint-scripts, os: ubuntu-latest, minutes: 10 }
          - { step: test, os: ubuntu-latest, minutes: 25 }
          - { step: test, os: macos-latest, minutes: 30 }
          - { step: test, os: windows-latest, minutes: 40 }
          - { step: levels, os: ubuntu-latest, minutes: 15 }
          - { step: c-abi, os: ubuntu-latest, minutes: 15 }
          - { step: examples, os: ubuntu-latest, minutes: 15 }
          - { step: type-check, os: ubuntu-latest, minutes: 15 }
          - { step: arm, os: ubuntu-latest, minutes: 25 }
          - { step: musl, os: ubuntu-latest, minutes: 25 }
          - { step: web, os: ubuntu-latest, minutes: 25 }
          - { step: lua, os: ubuntu-latest, minutes: 20 }
          - { step: godot, os: ubuntu-latest, minutes: 25 }
          - { step: packages, os: ubuntu-latest, minutes: 30 }
          - { step: action, os: ubuntu-latest, minutes: 25 }
          - { step: hooks, os: ubuntu-latest, minutes: 30 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: ${{ matrix.minutes }}
    env:
      STEP: ${{ matrix.step }}
    steps:
      # Git for Windows would convert line endings, and the scripts and the tests' expected output need LF.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          persist-credentials: false

      # Compiled crates and the virtual environments in target/tools work only with the versions that made them.
      - id: versions
        run: echo "key=$ImageOS-$( (rustc -vV && python --version) | git hash-object --stdin)" >>"$GITHUB_OUTPUT"
      - uses: actions/cache@9255dc7a253b0ccc959486e2bca901246202afeb # v5.0.1
        with:
          path: |
            ~/.cargo/registry/index
            ~/.cargo/registry/cache
            ~/.npm
            target
          key: ci-${{ matrix.step }}-${{ steps.versions.outputs.key }}-${{ hashFiles('Cargo.toml', 'Cargo.lock', 'package-lock.json', '.ci/*', 'packages/wheel/requirements.txt') }}
          restore-keys: ci-${{ matrix.step }}-${{ steps.versions.outputs.key }}-

      - name: Download Godot, since Ubuntu has no package of Godot 4
        if: matrix.step == 'godot'
        run: |
          cd "$RUNNER_TEMP"
          for engine in 4.6.3-stable_linux.x86_64 3.6.2-stable_linux_headless.64; do
            curl -fsSLO "https://github.com/godotengine/godot/releases/download/${engine%%_*}/Godot_v$engine.zip"
            unzip -q "Godot_v$engine.zip"
            engines=${engines:+$engines:}$PWD/Godot_v$engine
          done
          echo "GODOT=$engines" >>"$GITHUB_ENV"

      - run: .ci/run "$STEP"

  levels:
    name: the action on this repository
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          persist-credentials: false
      # `./` is the checked-out copy, so a pull request is gated by its own version of the action.
      - uses: ./ # zizmor: ignore[self-repository]
        with:
          paths: levels
      - uses: ./ # zizmor: ignore[self-repository]
        with:
          working-directory: examples/rush-hour
          allow-run: true
