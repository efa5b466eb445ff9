- id: validate
  name: prove each level's par
  description: Fails unless every level is solvable and its par is the shortest solution.
  entry: validate
  language: rust
  files: (^|/)levels\.json$
  # The gate is parallel itself, and shares one memory limit among all files.
  require_serial: true
