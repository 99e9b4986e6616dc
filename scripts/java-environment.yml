# The tests run the examples in examples/java.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - openjdk=17
