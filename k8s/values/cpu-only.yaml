# For a cluster with no GPU: there is no Triton, and the workers run the models themselves.
triton:
  enabled: false
