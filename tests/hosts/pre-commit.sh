#!/usr/bin/env bash
# Installs the hooks from the last commit with the real pre-commit, and commits through them.
# shellcheck source=tests/hosts/common.sh
source "$(dirname "$0")/common.sh"

export PRE_COMMIT_HOME=$scratch/pre-commit
use_hook() {
  printf 'repos:\n  - repo: %s\n    rev: %s\n    hooks: [{id: %s}]\n' \
    "$project" "$(git -C "$project" rev-parse HEAD)" "$1" >.pre-commit-config.yaml
}
commit() {
  git add -A
  git -c user.name=test -c user.email=test@example.com commit -m levels
}

# Every hook declares the oldest pre-commit that knows its stage names.
manifest=$project/.pre-commit-hooks.yaml
expect 0 "" pre-commit validate-manifest "$manifest"
expect 0 "" test "$(grep -c '^  minimum_pre_commit_version: "3.2.0"$' "$manifest")" = "$(grep -c '^- id:' "$manifest")"

# check_hooks ID: tests the hooks ID and ID-fix in a new repository.
check_hooks() {
  git init -q "$scratch/$1"
  cd "$scratch/$1"
  use_hook "$1"
  pre-commit install >/dev/null
  write_level levels.json 2
  write_level "levels/world 2.json" 5
  echo '{"name": "not a level"}' >package.json
  expect 1 "2 levels: 1 ok, 1 par-mismatch" commit

  use_hook "$1-fix"
  expect 1 "par 5 -> 2" commit
  expect 0 '"par": 2' cat "levels/world 2.json"
  expect 0 "Passed" commit

  # The hooks do not run in other stages, such as post-commit.
  write_level levels.json 5
  expect 0 "" pre-commit run --hook-stage post-commit --all-files
  expect 0 '"par": 5' cat levels.json
  write_level levels.json 2

  use_hook "$1"
  git mv levels.json levels/first.json
  expect 0 "Passed" commit
  echo '["first.json"]' >levels/index.json
  expect 0 "Passed" commit
  echo 'exclude = ["levels/draft.json"]' >pargate.toml
  expect 0 "Passed" commit
  write_level levels/draft.json 9
  expect 0 "Passed" commit
  echo 'budget = 0' >>pargate.toml
  expect 1 "2 undecided" commit

  rm -r levels
  echo 'files = ["data"]' >pargate.toml
  write_level data/stages.yaml 2
  expect 0 "Passed" commit
  write_level data/stages.yaml 5
  expect 1 "par-mismatch" commit

  rm -r data pargate.toml
  cp -r "$project"/godot/addons .
  mkdir demo
  echo 'const LEVELS := [{"par": 2, "rows": ["######", "#@$ .#", "######"]}]' >demo/levels.gd
  echo 'files = ["demo/levels.gd"]' >pargate.toml
  expect 0 "Passed" commit
  sed -i 's/"par": 2/"par": 3/' demo/levels.gd
  expect 1 "par-mismatch" commit

  rm -r addons demo
  write_own_game
  expect 1 "--allow-run" commit
  use_hook "$1, args: [--allow-run]"
  expect 0 "Passed" commit
  sed -i 's/n + 1/n + 3/' rules.mjs
  expect 1 "par-mismatch" commit

  # With names this long, pre-commit splits the files into several batches.
  rm pargate.toml levels.json
  for number in {1..700}; do write_level "levels/$(printf '%0200d' "$number").json" 2; done
  use_hook "$1, args: [--report, junit=../$1.xml], verbose: true"
  expect 0 "700 levels ok" commit
  expect 0 'tests="700"' head -2 "../$1.xml"
  expect 0 "" test "$(pre-commit run --all-files | grep -c "levels ok")" -gt 1

  # pre-commit picks changed files by the hook's pattern. After a change to the config, the gate finds the same ones.
  rm -r levels
  use_hook "$1, args: [--par-policy, solvable], verbose: true"
  for usual in a/LEVELS.JSON a/levels/b/c.json Levels/d.json; do write_level "$usual" 2; done
  for other in e.json my-levels.json my-levels/f.json levels/g.yaml; do write_level "$other" 2; done
  printf '%s\n' '######' '#@$ .#' '######' | tee h.xsb i.SOK j.txt >/dev/null
  echo '<SokobanLevels><Level><L>######</L><L>#@$ .#</L><L>######</L></Level></SokobanLevels>' >k.slc
  expect 0 "6 levels ok" commit
  echo 'budget = 1000' >pargate.toml
  expect 0 "6 levels ok" commit
}

check_hooks validate
offer_fake_package
check_hooks pargate

# Without Rust, a game's local hook installs a release's wheel by its URL and checksum.
git init -q "$scratch/wheel"
cd "$scratch/wheel"
wheel=$(find "$packages" -name '*x86_64.whl' ! -name '*musllinux*')
cat >.pre-commit-config.yaml <<END
repos:
  - repo: local
    hooks:
      - id: pargate
        name: prove each level's par
        entry: pargate validate --pre-commit
        language: python
        additional_dependencies: ["pargate @ file://$wheel#sha256=$(sha256 <"$wheel")"]
        files: (?i)(^|/)levels\.json$|(^|/)levels/.*\.json$|\.(xsb|sok|slc)$
        always_run: true
        require_serial: true
END
pre-commit install >/dev/null
write_level levels.json 5
PATH=$(path_without_rust) expect 1 "1 par-mismatch" commit

# pre-commit's `cargo install` ignores Cargo.lock, so packages/pins must select the same versions without it.
git clone -q "$project" "$scratch/clone"
cd "$scratch/clone"
dependencies() { cargo tree --quiet --edges normal,build --prefix none "$@" | sed 's/ (\*)//' | sort -u; }
locked=$(dependencies --locked)
rm Cargo.lock
expect 0 "" diff <(echo "$locked") <(dependencies)
echo "the hooks work"
