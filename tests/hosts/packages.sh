#!/usr/bin/env bash
# Installs each built package away from the project, with no Rust on PATH, and gates games with it.
# shellcheck source=tests/hosts/game.sh
source "$(dirname "$0")/game.sh"

expect 0 "" "$project/packages/check-tag" "v$version"
expect 1 "but Cargo.toml has version $version" "$project/packages/check-tag" "v$version.1"
(cd "$packages" && sha256sum --quiet --check SHA256SUMS)
python3 -m zipfile --extract "$packages/pargate-godot-v$version.zip" "$scratch/godot"
expect 0 "" diff -r --exclude 'LICENSE-*' "$project/godot/addons" "$scratch/godot/addons"

# From the last commit, as users without a package get it.
expect 0 "Installed" cargo install --locked --git "file://$project" --root "$scratch/cargo" pargate \
  --debug --config profile.dev.package.pargate-solver.opt-level=0

python3 -m venv "$scratch/built"
(use_impostor && "$scratch/built/bin/python" -m pip install --quiet --disable-pip-version-check "git+file://$project")

# What npm will serve once the names are published.
mkdir "$scratch/registry" "$scratch/files"
cp "$packages"/* "$scratch/files"
"$project/packages/build" --registry shared
cp "$packages"/*.tgz "$scratch/registry"
cp "$scratch/files"/* "$packages"

PATH=$(path_without_rust)
expect 1 "" command -v cargo rustc pargate validate

# check_gate COMMAND...: it gives the gate's answers, by the built-in rules and by a game's own.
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

# The file of a release fetches nothing by name, even where a registry has it.
echo '{"type": "module"}' >package.json
npm install --silent --no-save "$packages/pargate-$version.tgz"
expect 1 "" test -e node_modules/@pargate/linux-x64
npm install --silent --no-save --offline "$packages"/pargate-{,linux-x64-}"$version".tgz
check_gate npx pargate validate
rm -r node_modules
npm install --silent --ignore-scripts --save-dev pargate
expect 0 "linux-x64" ls node_modules/@pargate
expect 1 "" test -e node_modules/@pargate/linux-arm64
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

# A cancelled job ends the gate too, and not only the script that started it.
echo 'import { writeFileSync } from "node:fs"; writeFileSync("gate.pid", String(process.ppid)); for (;;);' >rules.mjs
node_modules/.bin/pargate validate --allow-run &
until [ -s gate.pid ]; do kill -0 $! && sleep 0.1 || exit; done
kill $!
wait $! || status=$?
expect 0 "" test "${status:-0}" = 143
expect 1 "" kill -0 "$(cat gate.pid)"

rm -r node_modules/@pargate
expect 2 "@pargate/linux-x64 is not installed" npx pargate validate
echo "the packages work"
