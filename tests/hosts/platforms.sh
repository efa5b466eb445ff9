#!/usr/bin/env bash
# Type-checks the code for macOS and Windows, and runs the ARM package under qemu beside this machine's.
# shellcheck source=tests/hosts/game.sh
source "$(dirname "$0")/game.sh"

cd "$project"
# shellcheck source=packages/toolchain.sh
source packages/toolchain.sh
# Nothing is linked, so the grammars need no C compiler for those targets, and an empty library will do.
cat >"$tools/empty-library" <<'END'
#!/bin/sh
for flag; do case $flag in -out:*) : >"${flag#-out:}" ;; esac; done
END
chmod +x "$tools/empty-library"
# The code differs by system and not by processor, so one target of each system is enough.
for target in $(platforms | awk '$2 != "linux" && !seen[$2]++ { print $1 }'); do
  (
    use_target "$target"
    env "CC_${target//-/_}=true" "AR_${target//-/_}=$tools/empty-library" RUSTFLAGS="-D warnings" \
      cargo check --quiet --locked --package pargate --package pargate-embed --target "$target"
  )
done

cd "$scratch"
for cpu in x86_64 aarch64; do
  tar -xzf "$packages/$(archive_name "$cpu-unknown-linux-gnu").tar.gz"
  mv pargate-v* "$cpu"
done
# Before GLib 2.76, qemu may fork while the slice allocator is locked, and the child then waits forever.
export G_SLICE=always-malloc
# same_report ARGUMENT...
same_report() {
  local arguments=(--no-cache --format json "$@")
  x86_64/bin/validate "${arguments[@]}" >x86_64.json || true
  qemu-aarch64 -L /usr/aarch64-linux-gnu aarch64/bin/validate "${arguments[@]}" >aarch64.json || true
  expect 0 "" grep -q '"status": "ok"' x86_64.json
  expect 0 "" diff x86_64.json aarch64.json
}
same_report "$project/levels/levels.json"
same_report --budget 2000 "$project/levels/levels.json"
same_report --par-policy solvable --algorithm any "$project/levels/levels.json"
same_report "$project"/tests/cases/{sokoban.json,tiles.json,files,tiled,games}
# Often, since qemu starts processes in an order that differs from run to run.
for _ in {1..25}; do same_report --allow-run --config "$project/examples/water-sort/pargate.toml"; done
echo "the other platforms hold"
