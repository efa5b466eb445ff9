#!/usr/bin/env bash
# Gates each example by its own rules, and loads TypeScript in both ways. NEWER_NODE is one that needs no tsx.
# shellcheck source=tests/hosts/game.sh
source "$(dirname "$0")/game.sh"

gate() { "$project/target/release/validate" --allow-run "$@"; }
corpus=$project/../shared/corpus

for config in "$project"/examples/*/*.toml; do
  expect 0 "levels ok (the rules of" gate --config "$config"
done

if [ -d "$corpus" ]; then
  expect 0 "199 levels ok" gate --config "$project/examples/rush-hour/pargate.toml" "$corpus/rush-hour.json"
  expect 0 "12 levels ok" gate --config "$project/examples/water-sort/pargate.toml" "$corpus/water-sort.json"
  for config in "$project"/examples/klotski/*.toml; do
    expect 0 "39 levels ok" gate --config "$config" "$corpus/klotski.json"
  done
else
  echo "there is no corpus, so the examples' rules were not checked against published lengths"
fi

# Away from the project's node_modules, there is no tsx.
cp "$project"/examples/klotski/*.{ts,json,toml} .
PATH=$(dirname "$NEWER_NODE"):$PATH expect 0 "levels ok" gate

ln -s "$project/node_modules" node_modules
echo 'export * from "./rules.ts";' >wrapper.mjs
echo 'rules = "wrapper.mjs"' >wrapper.toml
expect 0 "levels ok" gate --config wrapper.toml
# Without a package of ES modules, tsx compiles to CommonJS.
rm package.json
expect 0 "levels ok" gate
echo "the examples hold"
