# Programs that only the tests and the linters need.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - redis-server
  - shellcheck
