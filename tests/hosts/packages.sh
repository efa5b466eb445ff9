#!/usr/bin/env bash
# Installs each built package outside the project, with no Rust on PATH, and gates games with it.
# shellcheck source=tests/hosts/common.sh
source "$(dirname "$0")/common.sh"

expect 0 "" "$project/packages/check-tag" "v$version"
expect 1 "but Cargo.toml has version $version" "$project/packages/check-tag" "v$version.1"
(cd "$packages" && sha256sum --quiet --check SHA256SUMS)
expect 0 "" diff <(targets) <(sed -n 's/.*{ target: \([^,]*\),.*/\1/p' "$project/.github/workflows/release.yml")

# The Godot zip holds the whole addon and nothing outside it, with the files that the Asset Library asks for.
python3 -m zipfile --extract "$packages/pargate-godot-v$version.zip" "$scratch/godot"
addon=$scratch/godot/addons/pargate
expect 0 "" diff -r --exclude 'LICENSE*' "$project/godot/addons" "$scratch/godot/addons"
expect 0 "" test "$(ls -A "$scratch/godot")" = addons
expect 0 "Permission is hereby granted" cat "$addon/LICENSE"
expect 0 "" grep -E '^Copyright \(c\) [0-9]{4} .' "$addon/LICENSE"
expect 0 "" ls "$addon"/{LICENSE-MIT,LICENSE-APACHE,README.md,icon.png}
while read -r script; do expect 0 "uid://" cat "$script.uid"; done < <(find "$addon" -name '*.gd')
# The icon must be square, and at least 128 pixels wide. A PNG file has its width and height at byte 16.
read -r width height < <(od --address-radix=n --format=u4 --endian=big --skip-bytes=16 --read-bytes=8 "$addon/icon.png")
expect 0 "" test "$width" -eq "$height" -a "$width" -ge 128

# Each scoped npm package asks to be published as public.
for package in "$packages"/pargate-linux-*.tgz; do
  expect 0 '"access": "public"' tar -xzOf "$package" package/package.json
done

# Users without a package build from a git URL, which gives the last commit.
expect 0 "Installed" cargo install --locked --git "file://$project" --root "$scratch/cargo" pargate \
  --debug --config profile.dev.package.pargate-solver.opt-level=0

python3 -m venv "$scratch/built"
(offer_fake_package && "$scratch/built/bin/python" -m pip install --quiet --disable-pip-version-check "git+file://$project")

# The local registry serves what npm will serve once the names are published.
mkdir "$scratch/registry" "$scratch/files"
cp "$packages"/* "$scratch/files"
"$project/packages/build" --registry shared
cp "$packages"/*.tgz "$scratch/registry"
cp "$scratch/files"/* "$packages"
# Each other platform's package has its real manifest, and a stub binary that prints the package's name.
for target in $(targets | grep -vx x86_64-unknown-linux-gnu); do
  stub=$scratch/stubs/$target
  name=$(npm_name "$target")
  mkdir -p "$stub/package/bin"
  npm_manifest "$target" >"$stub/package/package.json"
  printf '#!/bin/sh\necho "the stub of %s"\n' "$name" >"$stub/package/bin/pargate"
  chmod +x "$stub/package/bin/pargate"
  tar -C "$stub" -czf "$scratch/registry/pargate-${name#*/}-$version.tgz" package
done

PATH=$(path_without_rust)
expect 1 "" command -v cargo rustc pargate validate

# check_gate COMMAND...: checks the command's verdicts, under the built-in rules and under a game's own.
check_gate() {
  rm -f pargate.toml
  write_level levels.json 2
  expect 0 "1 level ok" "$@"
  write_level levels.json 5
  expect 1 "par-mismatch" "$@"
  write_own_game
  expect 2 "--allow-run" "$@"
  expect 0 "1 level ok" "$@" --allow-run
  expect 0 "levels ok" "$@" --allow-run "$scratch/water-sort"
}
cp -r "$project/examples/water-sort" "$scratch"

check_gate "$scratch/cargo/bin/validate"
check_gate "$scratch/built/bin/pargate" validate

tar -C "$scratch" -xzf "$packages/pargate-v$version-x86_64-unknown-linux-gnu.tar.gz"
check_gate "$scratch"/pargate-v*/bin/validate

python3 -m venv "$scratch/python"
"$scratch/python/bin/python" -m pip install --quiet --disable-pip-version-check --no-index --find-links "$packages" pargate
check_gate "$scratch/python/bin/validate"
check_gate "$scratch/python/bin/pargate" validate
UV_CACHE_DIR=$scratch/uv UV_TOOL_DIR=$scratch/uv-tools check_gate uvx --no-index --find-links "$packages" pargate validate

serve "$scratch/registry"
export npm_config_registry=$server npm_config_cache=$scratch/npm npm_config_audit=false npm_config_update_notifier=false
check_gate npx --yes pargate validate

# The package in a release fetches no binary by name, even if a registry offers one.
echo '{"type": "module"}' >package.json
npm install --silent --no-save "$packages/pargate-$version.tgz"
expect 1 "" test -e node_modules/@pargate/linux-x64
npm install --silent --no-save --offline "$packages"/pargate-{,linux-x64-}"$version".tgz
check_gate npx pargate validate
rm -r node_modules
npm install --silent --ignore-scripts --save-dev pargate
expect 0 "" test "$(ls node_modules/@pargate)" = linux-x64
expect 1 "" grep -r '"scripts"' node_modules --include package.json
check_gate npx pargate validate

cat >hint.ts <<'END'
import { parseBoard, solveBoard } from "pargate";
import { hint } from "pargate/solver.mjs";

const board = parseBoard({ rows: ["######", "#@$ .#", "######"] });
// @ts-expect-error The types are not `any`.
const steps: string = solveBoard(board, board.initial).steps;
console.log(steps, hint(board, board.initial).verdict, import.meta.resolve("pargate/pargate.wasm").slice(-12));
END
node "$project/node_modules/typescript/bin/tsc" --strict --module nodenext --target es2022 hint.ts
FORCE_COLOR=0 expect 0 "2 solved pargate.wasm" node hint.js

# The hints under a game's own rules need files that only packaging puts beside the entry point.
cat >own-hint.ts <<'END'
import { createHinter, SolverError, type Verdict } from "pargate";

type Counter = { total: number };
const rules = {
  start: () => ({ total: 1 }),
  inputs: ["add", "double"],
  step: (counter: Counter, input: "add" | "double") => (counter.total += input === "add" ? 1 : counter.total),
  won: (counter: Counter, level: { goal: number }) => counter.total === level.goal,
};
const hinter = createHinter(rules, { goal: 10 });
const hint = hinter.startHint({ total: 4 }).step(Infinity);
const verdict: Verdict | undefined = hint?.verdict;
// @ts-expect-error The state has the type that the rules give it.
void (() => hinter.startHint("four"));
console.log(verdict, hint?.steps, hint?.move, SolverError.name);
END
node "$project/node_modules/typescript/bin/tsc" --strict --module nodenext --target es2022 own-hint.ts
FORCE_COLOR=0 expect 0 "solved 2 add SolverError" node own-hint.js

# Users without npm copy only these files.
mkdir vendored
cp node_modules/pargate/{solver.mjs,pargate.wasm} vendored
expect 0 "" node vendored/solver.mjs

# A signal to the launcher, as when a job is cancelled, also ends the gate.
echo 'import { writeFileSync } from "node:fs"; writeFileSync("gate.pid", String(process.ppid)); for (;;);' >rules.mjs
node_modules/.bin/pargate validate --allow-run &
until [ -s gate.pid ]; do kill -0 $! && sleep 0.1 || exit; done
kill $!
wait $! || status=$?
expect 0 "" test "${status:-0}" = 143
expect 1 "" kill -0 "$(cat gate.pid)"

rm -r node_modules/@pargate
expect 2 "@pargate/linux-x64 is not installed" npx pargate validate

# On Alpine, npm installs the musl package and the launcher runs it. There, Node's report names no glibc.
mkdir "$scratch/alpine"
cd "$scratch/alpine"
echo '{}' >package.json
npm install --silent --libc=musl pargate
expect 0 "" test "$(ls node_modules/@pargate)" = linux-x64-musl
echo 'process.report.getReport = () => ({ header: {} });' >no-glibc.cjs
expect 0 "the stub of @pargate/linux-x64-musl" node --require ./no-glibc.cjs node_modules/pargate/pargate.mjs
echo "the packages work"
