#!/usr/bin/env bash
# The steps of action.yml. Inputs come as INPUT_* variables, and are never run as code.
set -euo pipefail

home=$RUNNER_TEMP/pargate
proofs=$home/proofs

digest() { git hash-object --stdin | cut -c1-16; }

# The action's checkout may have no .git, so its sources name the build.
build=$(
  cd "$GITHUB_ACTION_PATH"
  find Cargo.toml Cargo.lock crates web -type f -print0 |
    LC_ALL=C sort -z | xargs -0 cat | digest
)
install=$home/$build

plan() {
  local machine=${RUNNER_OS:-}-${RUNNER_ARCH:-}-${ImageOS:-} job
  job=$(printf '%s\n' "${INPUT_PATHS:-}" "${INPUT_ARGS:-}" "${INPUT_PARTITION:-}" | digest)
  {
    echo "binary-path=$install"
    echo "binary-key=pargate-binary-$machine-$build"
    echo "proofs-path=$proofs"
    echo "proofs-prefix=pargate-proofs-$build-$job-"
    echo "proofs-key=pargate-proofs-$build-$job-${GITHUB_RUN_ID:-0}-${GITHUB_RUN_ATTEMPT:-0}"
  } >>"$GITHUB_OUTPUT"
}

build() {
  if ! "$install/bin/validate" --version 2>/dev/null; then
    # From the action's own folder, so that the game's choice of Rust toolchain does not apply.
    cd "$GITHUB_ACTION_PATH"
    cargo install --locked --force --path . --bin validate --root "$install" \
      --target-dir "${CARGO_TARGET_DIR:-$home/target}"
  fi
}

list_proofs() { find "$proofs" -type f -exec cksum {} + | LC_ALL=C sort | digest; }

run() {
  local command=("$install/bin/validate") line before status=0
  set -f
  # shellcheck disable=SC2206 # Split on purpose, with globs off.
  command+=(${INPUT_ARGS:-})
  [ -z "${INPUT_PARTITION:-}" ] || command+=("--partition=$INPUT_PARTITION")
  [ -z "${INPUT_SNAPSHOT:-}" ] || command+=("--snapshot=$INPUT_SNAPSHOT")
  case ${INPUT_ALLOW_RUN:-} in true | True | TRUE) command+=(--allow-run) ;; esac
  command+=(--)
  while read -r line; do
    [ -z "${line%$'\r'}" ] || command+=("${line%$'\r'}")
  done <<<"${INPUT_PATHS:-}"

  mkdir -p "$proofs"
  before=$(list_proofs)
  PARGATE_CACHE_DIR=$proofs "${command[@]}" || status=$?
  [ "$(list_proofs)" = "$before" ] || echo "new-proofs=true" >>"$GITHUB_OUTPUT"
  return "$status"
}

case ${1:-} in
  plan | build | run) "$1" ;;
  *) echo "usage: gate.sh plan|build|run" >&2 && exit 2 ;;
esac
