#!/bin/sh
# Writes new secrets for compose.yaml to the named file, unless it exists. The two addresses are for this machine's shell.
set -eu
[ -e "$1" ] && exit
secret() { od -An -N"$1" -tx1 /dev/urandom | tr -d ' \n'; }

mkdir -p "$(dirname "$1")"
umask 077
cat >"$1" <<END
SCREENMINE_NATS_TOKEN=$(secret 20)
SCREENMINE_S3_ACCESS_KEY=$(secret 10)
SCREENMINE_S3_SECRET_KEY=$(secret 20)
SCREENMINE_S3_URL=http://127.0.0.1:7159
SCREENMINE_SERVER=127.0.0.1:7150
END
