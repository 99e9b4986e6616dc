# The pinned toolchain for a machine whose own Rust or Node does not suffice.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - rust=1.96
  - rust-std-wasm32-unknown-unknown=1.96
  - nodejs=24
  - trunk=0.21.14
  # The tests make certificates with it.
  - openssl
