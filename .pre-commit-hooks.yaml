- id: validate
  name: prove each level's par
  description: Fails unless every level is solvable and its par is the shortest solution.
  entry: validate
  language: rust
  files: (?i)(^|/)levels\.json$|(^|/)levels/.*\.json$|\.(xsb|sok|slc)$
  # The gate is parallel itself, and shares one memory limit among all files.
  require_serial: true

- id: validate-fix
  name: write each level's proven par
  description: Writes the shortest solution's length into each level whose par is wrong or missing.
  entry: validate --fix
  language: rust
  files: (?i)(^|/)levels\.json$|(^|/)levels/.*\.json$|\.(xsb|sok|slc)$
  require_serial: true
