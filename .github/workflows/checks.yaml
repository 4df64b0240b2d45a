name: checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  checks:
    name: ${{ matrix.name }}
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - name: lint and tests
            command: .ci/run
          # Privileged, for network namespaces and mounts.
          - name: deployments
            options: --privileged
            command: |
              apt-get update -qq
              apt-get install -qq --no-install-recommends buildah debootstrap iproute2
              make check-deploy
    container:
      image: node:20-bookworm
      options: --init ${{ matrix.options }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
      - name: Install Python
        run: |
          apt-get update -qq
          apt-get install -qq --no-install-recommends python3-venv python3-tk libpython3.11
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: ${{ matrix.command }}

  images:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      # Triton's base image is too large for a hosted runner's disk.
      - run: make images IMAGES="gateway detection classification ocr discovery features decisions report example"
