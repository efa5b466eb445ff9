#!/usr/bin/env bash
# The steps of action.yml. Inputs come as INPUT_* variables, and are never run as code.
set -euo pipefail

game=$PWD
cd "$GITHUB_ACTION_PATH"
# shellcheck source=packages/release.sh
source packages/release.sh
# shellcheck source=action/binary.sh
source action/binary.sh

digest=$(sources_digest)
sources=${digest:0:16}
home=$RUNNER_TEMP/pargate
install=$home/$sources
proofs=$home/proofs

is_true() { [[ $1 == [Tt][Rr][Uu][Ee] ]]; }

is_installed() { "$install/bin/validate" --version 2>/dev/null; }

plan() {
  local machine=${RUNNER_OS:-}-${RUNNER_ARCH:-}-${ImageOS:-} job
  job=$(printf '%s\0' "${INPUT_WORKING_DIRECTORY:-}" "${INPUT_PATHS:-}" "${INPUT_ARGS:-}" "${INPUT_PARTITION:-}" | sha256)
  {
    echo "binary-path=$install"
    echo "binary-key=pargate-binary-$machine-$sources"
    echo "proofs-path=$proofs"
    echo "proofs-prefix=pargate-proofs-$sources-$job-"
    echo "proofs-key=pargate-proofs-$sources-$job-${GITHUB_RUN_ID:-0}-${GITHUB_RUN_ATTEMPT:-0}"
  } >>"$GITHUB_OUTPUT"
}

download() {
  is_installed || is_true "${INPUT_FROM_SOURCE:-}" || download_release "$install" "$digest"
  is_installed >/dev/null || echo "needs-build=true" >>"$GITHUB_OUTPUT"
}

build() { is_installed || build_from_source "$install" "$home/target"; }

list_proofs() { find "$proofs" -type f -exec cksum {} + | LC_ALL=C sort | sha256; }

# Runs a command to its end and passes signals on to it, which bash does not do for one in the foreground.
with_signals() {
  local child signal status=0
  "$@" <&0 &
  child=$!
  for signal in HUP INT TERM; do
    # shellcheck disable=SC2064 # The signal's name is meant to be expanded now.
    trap "kill -s $signal $child 2>/dev/null || true" "$signal"
  done
  # A signal ends `wait` early.
  while kill -0 "$child" 2>/dev/null; do wait "$child" || true; done
  wait "$child" || status=$?
  return "$status"
}

run() {
  local command=("$install/bin/validate") line before status=0
  set -f
  # shellcheck disable=SC2206 # Split on purpose, with globs off.
  command+=(${INPUT_ARGS:-})
  [ -z "${INPUT_PARTITION:-}" ] || command+=("--partition=$INPUT_PARTITION")
  [ -z "${INPUT_SNAPSHOT:-}" ] || command+=("--snapshot=$INPUT_SNAPSHOT")
  if is_true "${INPUT_ALLOW_RUN:-}"; then command+=(--allow-run); fi
  command+=(--)
  while read -r line; do
    [ -z "${line%$'\r'}" ] || command+=("${line%$'\r'}")
  done <<<"${INPUT_PATHS:-}"

  cd "$game"
  mkdir -p "$proofs"
  before=$(list_proofs)
  PARGATE_CACHE_DIR=$proofs with_signals "${command[@]}" || status=$?
  [ "$(list_proofs)" = "$before" ] || echo "new-proofs=true" >>"$GITHUB_OUTPUT"
  return "$status"
}

case ${1:-} in
  plan | download | build | run) "$1" ;;
  *) echo "usage: gate.sh plan|download|build|run" >&2 && exit 2 ;;
esac
