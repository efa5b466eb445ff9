# shellcheck shell=bash
# Sourced by the tests beside it: a scratch game repository, as the working folder.
set -euo pipefail

project=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# Reuses the project's compiled dependencies.
export CARGO_TARGET_DIR=$project/target
export PARGATE_CACHE_DIR=$scratch/cache
unset GITHUB_ACTIONS
git init -q "$scratch/game"
cd "$scratch/game"

# write_level FILE PAR: a level whose shortest solution has 2 moves.
write_level() {
  mkdir -p "$(dirname "$1")"
  printf '[{"par": %s, "rows": ["######", "#@$ .#", "######"]}]\n' "$2" >"$1"
}

# write_own_game: rules under which counting up to a level's goal takes that many moves.
write_own_game() {
  echo 'rules = "rules.mjs"' >pargate.toml
  echo 'export const start = () => 0, moves = (n) => [["up", n + 1]], won = (n, level) => n === level.goal;' >rules.mjs
  echo '[{"par": 3, "goal": 3}]' >levels.json
}

# expect STATUS TEXT COMMAND...: the command ends with that status, and prints that text.
expect() {
  local status=0 output
  output=$("${@:3}" 2>&1) || status=$?
  if [ "$status" != "$1" ] || [[ $output != *"$2"* ]]; then
    printf 'FAILED: %s\nwanted status %s and "%s", got status %s and:\n%s\n' "${*:3}" "$1" "$2" "$status" "$output"
    exit 1
  fi
}
