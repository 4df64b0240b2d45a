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
    runs-on: ubuntu-26.04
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
      # Debian 12 has the Python 3.11 that the Triton of the tests needs.
      image: node:26-bookworm
      options: --init ${{ matrix.options }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v3
      - name: Install what make needs to get uv, which fetches the project's Python
        run: |
          apt-get update -qq
          apt-get install -qq --no-install-recommends python3-venv libpython3.11
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: ${{ matrix.command }}

  images:
    runs-on: ubuntu-26.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      # Triton's base image is too large for a hosted runner's disk.
      - run: make images IMAGES="gateway detection classification ocr discovery features decisions report example minio"
