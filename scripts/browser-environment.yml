# What drives Firefox in the soak tests. Debian has no package of it.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - geckodriver
