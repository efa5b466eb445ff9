name: CI

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          persist-credentials: false
      # Ubuntu has no Godot 4.
      - run: |
          cd "$RUNNER_TEMP"
          for engine in 4.6.3-stable_linux.x86_64 3.6.2-stable_linux_headless.64; do
            curl -fsSLO "https://github.com/godotengine/godot/releases/download/${engine%%_*}/Godot_v$engine.zip"
            unzip -q "Godot_v$engine.zip"
            engines=${engines:+$engines:}$PWD/Godot_v$engine
          done
          echo "GODOT=$engines" >>"$GITHUB_ENV"
      - run: .ci/run

  levels:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          persist-credentials: false
      # The checked-out copy, so that a pull request is gated by its own version of the action.
      - uses: ./ # zizmor: ignore[self-repository]
        with:
          paths: levels
      - uses: ./ # zizmor: ignore[self-repository]
        with:
          working-directory: examples/rush-hour
          allow-run: true
