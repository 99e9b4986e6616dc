# What only the benchmarks need.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - wrk
