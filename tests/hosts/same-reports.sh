#!/usr/bin/env bash
# Usage: tests/hosts/same-reports.sh TARGET
# Checks that the binary for another Linux target writes the same JSON reports as the x86-64 glibc binary, byte for
# byte. packages/build must have built both. An ARM binary runs under qemu.
# shellcheck source=tests/hosts/common.sh
source "$(dirname "$0")/common.sh"

target=$1
reference_target=x86_64-unknown-linux-gnu
cd "$scratch"
for each in "$reference_target" "$target"; do tar -xzf "$packages/$(archive_name "$each").tar.gz"; done
reference=$(archive_name "$reference_target")/bin/validate
other=("$(archive_name "$target")/bin/validate")
own_rules_runs=1

case $target in
  aarch64-*)
    other=(qemu-aarch64 -L /usr/aarch64-linux-gnu "${other[@]}")
    # Before GLib 2.76, qemu may fork while the slice allocator is locked, and the child then waits forever.
    export G_SLICE=always-malloc
    # qemu starts processes in an order that differs from run to run, so one run could miss a race.
    own_rules_runs=10
    ;;
  x86_64-*-musl)
    # pip on Alpine must accept the wheel, and install the same binary as the archive holds.
    python3 -m pip install --quiet --disable-pip-version-check --no-index --find-links "$packages" \
      --platform musllinux_1_1_x86_64 --only-binary :all: --target wheel pargate
    expect 0 "" cmp wheel/bin/validate "${other[0]}"
    ;;
esac

# expect_same_report ARGUMENT...
expect_same_report() {
  local arguments=(--no-cache --format json "$@")
  "$reference" "${arguments[@]}" >reference.json || true
  "${other[@]}" "${arguments[@]}" >other.json || true
  expect 0 "" grep -q '"status": "ok"' reference.json
  expect 0 "" diff reference.json other.json
}
expect_same_report "$project/levels/levels.json"
expect_same_report --budget 2000 "$project/levels/levels.json"
expect_same_report --par-policy solvable --algorithm any "$project/levels/levels.json"
expect_same_report "$project"/tests/cases/{sokoban.json,tiles.json,files,tiled,games}
for _ in $(seq "$own_rules_runs"); do
  expect_same_report --allow-run --config "$project/examples/water-sort/pargate.toml"
done
echo "$target gives the same reports"
