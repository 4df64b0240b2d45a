#!/bin/sh
# Puts the named servers under .local/servers, without root. All but Triton are used from PATH, if there.
set -eu
cd "$(dirname "$0")/.."
mkdir -p .local/servers
cd .local/servers

for server in "$@"; do
  if [ "$server" != tritonserver ] && command -v "$server" >/dev/null; then continue; fi
  case "$server" in
    nats-server)
      [ -x nats/usr/sbin/nats-server ] && continue
      # A package list of our own, since updating the system's takes root.
      mkdir -p apt/partial
      apt="apt-get -qq -o Dir::State::Lists=$PWD/apt -o Dir::Cache=$PWD/apt -o APT::Sandbox::User=$(id -un)"
      { $apt update && $apt download nats-server; } || { echo "Put nats-server 2.9 or later on PATH." >&2; exit 1; }
      dpkg --extract nats-server_*.deb nats
      rm -r apt nats-server_*.deb
      ;;
    minio | rclone)
      [ -x "$server/bin/$server" ] && continue
      package=$([ "$server" = minio ] && echo minio-server || echo "$server")
      conda=$(command -v micromamba || command -v mamba || command -v conda) ||
        { echo "Put $server on PATH, or micromamba to install it with." >&2; exit 1; }
      "$conda" create --quiet --yes --prefix "$PWD/$server" --override-channels --channel conda-forge "$package"
      ;;
    tritonserver)
      [ -e triton/installed ] && continue
      # With NumPy 2, this build's tensors arrive empty, and NumPy 1 needs an older Python than ours.
      "${UV:-uv}" venv --quiet --clear --no-project --python 3.11 triton
      "${UV:-uv}" pip install --quiet --python triton/bin/python nvidia-pytriton==0.7.0 'numpy<2' onnxruntime
      touch triton/installed
      ;;
  esac
done
