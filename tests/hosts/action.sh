#!/usr/bin/env bash
# Runs the action's script with the variables that GitHub's runner sets.
# shellcheck source=tests/hosts/game.sh
source "$(dirname "$0")/game.sh"

export GITHUB_ACTIONS=true GITHUB_ACTION_PATH=$project GITHUB_WORKSPACE=$PWD RUNNER_TEMP=$scratch RUNNER_OS=Linux
export GITHUB_OUTPUT=$scratch/outputs GITHUB_STEP_SUMMARY=$scratch/summary.md
step() { bash "$project/action/gate.sh" "$1"; }

step plan
expect 0 "binary-key=pargate-binary-Linux-" cat "$GITHUB_OUTPUT"
expect 0 "Installed" step build
expect 0 "validate 0" step build

write_level levels.json 2
expect 0 "1 level ok" step run
expect 1 "" grep new-proofs "$GITHUB_OUTPUT"

# shellcheck disable=SC2016 # The name must reach the gate as it is.
awkward='my levels/$(touch run); *.json'
write_level "$awkward" 5
export INPUT_PATHS=$'levels.json\n'$awkward$'\n'
expect 1 "::error file=$awkward,line=1,col=10,title=par-mismatch::" step run
expect 0 "| par-mismatch | 5 | 2 |" cat "$GITHUB_STEP_SUMMARY"
expect 1 "" test -e run
INPUT_PARTITION=1/2 expect 0 "1 level ok" step run
INPUT_ARGS=$'--par-policy\nreachable' expect 0 "2 levels ok" step run
INPUT_PARTITION=1/2 INPUT_SNAPSHOT=none.snap expect 1 "stale-snapshot" step run

echo '{"par": 55, "rows": ["_ 9 3 7 1", "5 4 8 2 6"]}' >slow.json
INPUT_PATHS=slow.json expect 0 "1 level ok" step run
expect 0 "new-proofs=true" cat "$GITHUB_OUTPUT"

write_own_game
export INPUT_PATHS=
INPUT_ALLOW_RUN=false expect 2 "allow-run: true" step run
INPUT_ALLOW_RUN=true expect 0 "1 level ok" step run
echo "the action's script works"
