# Each hook runs on every commit, since any file may be one that the game's levels depend on. `files` adds
# the changed ones that pargate.toml need not name. The gate is parallel itself, and shares one memory limit.

- id: pargate
  name: prove each level's par
  description: Fails unless every level is solvable and its par is the shortest solution.
  entry: pargate validate --pre-commit
  language: python
  files: (?i)(^|/)(levels\.json|pargate\.toml)$|(^|/)levels/.*\.json$|\.(xsb|sok|slc)$
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  require_serial: true

- id: pargate-fix
  name: write each level's proven par
  description: Writes the shortest solution's length into each level whose par is wrong or missing.
  entry: pargate validate --pre-commit --fix
  language: python
  files: (?i)(^|/)(levels\.json|pargate\.toml)$|(^|/)levels/.*\.json$|\.(xsb|sok|slc)$
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  require_serial: true

# The same two, built by cargo alone and not as a wheel.

- id: validate
  name: prove each level's par
  description: Fails unless every level is solvable and its par is the shortest solution.
  entry: validate --pre-commit
  language: rust
  files: (?i)(^|/)(levels\.json|pargate\.toml)$|(^|/)levels/.*\.json$|\.(xsb|sok|slc)$
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  require_serial: true

- id: validate-fix
  name: write each level's proven par
  description: Writes the shortest solution's length into each level whose par is wrong or missing.
  entry: validate --pre-commit --fix
  language: rust
  files: (?i)(^|/)(levels\.json|pargate\.toml)$|(^|/)levels/.*\.json$|\.(xsb|sok|slc)$
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  require_serial: true
