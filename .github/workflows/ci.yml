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
