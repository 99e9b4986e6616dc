# Programs that only `make soak` needs: a cluster's store, and the proxy of the example.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - seaweedfs
  - nginx
  - openssl
