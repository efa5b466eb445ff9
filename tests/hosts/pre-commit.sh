#!/usr/bin/env bash
# Installs both hooks from the last commit with the real pre-commit, and commits through them.
# shellcheck source=tests/hosts/game.sh
source "$(dirname "$0")/game.sh"

export PRE_COMMIT_HOME=$scratch/pre-commit
use_hook() {
  printf 'repos:\n  - repo: %s\n    rev: %s\n    hooks: [{id: %s}]\n' \
    "$project" "$(git -C "$project" rev-parse HEAD)" "$1" >.pre-commit-config.yaml
}
commit() {
  git add -A
  git -c user.name=test -c user.email=test@example.com commit -m levels
}

use_hook validate
pre-commit install >/dev/null
write_level levels.json 2
write_level "levels/world 2.json" 5
echo '{"name": "not a level"}' >package.json
expect 1 "2 levels: 1 ok, 1 par-mismatch" commit

use_hook validate-fix
expect 1 "par 5 -> 2" commit
expect 0 '"par": 2' cat "levels/world 2.json"
expect 0 "Passed" commit

rm -r levels
write_own_game
expect 1 "--allow-run" commit
use_hook 'validate, args: [--allow-run], pass_filenames: false, always_run: true'
expect 0 "Passed" commit
sed -i 's/n + 1/n + 3/' rules.mjs
expect 1 "par-mismatch" commit
echo "both hooks work"
