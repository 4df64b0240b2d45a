#!/bin/sh
# Puts the programs of `make check-deploy` under .local/deploy, and checks for those that come from Debian.
set -eu
cd "$(dirname "$0")/.."

for program in buildah debootstrap ip curl; do
  command -v "$program" >/dev/null ||
    { echo "$program is missing: apt-get install buildah debootstrap iproute2 curl" >&2; exit 1; }
done
[ -e .local/deploy/installed ] && exit
micromamba create --quiet --yes --prefix "$PWD/.local/deploy" --override-channels --channel conda-forge \
  kubernetes-server=1.34 kubernetes-client=1.34 kubernetes-helm=4 etcd docker-compose rclone prometheus actionlint
touch .local/deploy/installed
