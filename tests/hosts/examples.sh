#!/usr/bin/env bash
# Gates each example game by its own rules, and loads TypeScript rules both with and without tsx.
# NEWER_NODE must name a Node that loads TypeScript by itself.
# shellcheck source=tests/hosts/common.sh
source "$(dirname "$0")/common.sh"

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

# A copy outside the project cannot find tsx in the project's node_modules.
cp "$project"/examples/klotski/*.{ts,json,toml} .
PATH=$(dirname "$NEWER_NODE"):$PATH expect 0 "levels ok" gate

ln -s "$project/node_modules" node_modules
echo 'export * from "./rules.ts";' >wrapper.mjs
echo 'rules = "wrapper.mjs"' >wrapper.toml
expect 0 "levels ok" gate --config wrapper.toml
# Without a package.json that declares ES modules, tsx compiles to CommonJS.
rm package.json
expect 0 "levels ok" gate

# In an app in a subfolder, a module gets the app's own path aliases, assets and stubs.
mkdir -p site/app/src
cd site
echo '[{"par": 2}]' >levels.json
echo '{"type": "module"}' >app/package.json
echo '{"compilerOptions": {"paths": {"@/*": ["./src/*"]}}}' >app/tsconfig.json
echo 'export enum Move { Up = "up" }' >app/src/move.ts
echo 'export type Count = number;' >app/src/count.ts
rules='export const start = () => 0, moves = (n: number) => [[Move.Up, n + 1]], won = (n: number) => n === 2;'
for module in rules.ts rules.cts; do
  echo "import { Move } from '@/move'; import '@/hero.png'; import { Howl } from 'howler'; new Howl(); $rules" \
    >app/src/$module
  printf 'rules = "app/src/%s"\nstubs = ["howler"]\n' $module >pargate.toml
  expect 0 "1 level ok" gate
  PATH=$(dirname "$NEWER_NODE"):$PATH expect 0 "1 level ok" gate
done

# Without tsx, each thing that Node cannot load alone names its cure.
rm ../node_modules
echo 'rules = "app/src/rules.ts"' >pargate.toml
echo "import { Move } from './move.ts'; $rules" >app/src/rules.ts
PATH=$(dirname "$NEWER_NODE"):$PATH expect 2 "Node only strips types, so install tsx" gate
echo "import { Count } from './count.ts'; $rules" >app/src/rules.ts
PATH=$(dirname "$NEWER_NODE"):$PATH expect 2 "write \`import type\`" gate
echo "the examples pass"
