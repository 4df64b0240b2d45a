#!/bin/sh
# Copies the bucket that the SCREENMINE_S3_ settings name, while the services run.
set -eu
usage() { echo "usage: $0 save FOLDER | forget FOLDER | restore FOLDER [--with-tokens] [--with-deleted]" >&2; exit 2; }
[ $# = 2 ] || { [ $# -gt 2 ] && [ "$1" = restore ]; } || usage
# Absolute, since rclone would take a relative name with a colon for a server's.
action=$1 folder=$(realpath -m -- "$2") with_tokens='' with_deleted=''
shift 2
for option in "$@"; do
  case "$option" in --with-tokens) with_tokens=yes ;; --with-deleted) with_deleted=yes ;; *) usage ;; esac
done
bucket=":s3:${SCREENMINE_S3_BUCKET:-screenmine}"
region=$(echo "${SCREENMINE_S3_URL:?}" | sed -nE 's/.*[.-]([a-z]{2}(-[a-z]+)+-[0-9]+)\.(vpce\.)?amazonaws\.com.*/\1/p')
# rclone would fail on this variable, which is meant for the AWS tools.
unset AWS_CA_BUNDLE
export RCLONE_CONFIG=/dev/null RCLONE_S3_PROVIDER=Other RCLONE_CHECKSUM=true RCLONE_FAST_LIST=true \
  RCLONE_S3_ENDPOINT="$SCREENMINE_S3_URL" RCLONE_S3_REGION="${SCREENMINE_S3_REGION:-${region:-us-east-1}}" \
  RCLONE_S3_ACCESS_KEY_ID="${SCREENMINE_S3_ACCESS_KEY:?}" RCLONE_S3_SECRET_ACCESS_KEY="${SCREENMINE_S3_SECRET_KEY:?}" \
  RCLONE_S3_SESSION_TOKEN="${SCREENMINE_S3_SESSION_TOKEN:-}"
[ -z "${SCREENMINE_CA_FILE:-}" ] || export RCLONE_CA_CERT="$SCREENMINE_CA_FILE"

# Fetches the bucket's notes of erasures into $new, and lists in $gone the keys of those that the backup lacks.
find_erasures() {
  [ -d "$folder/tokens" ] || [ -d "$folder/tenants" ] || { echo "$folder holds no backup." >&2; exit 2; }
  scratch=$(mktemp -d) && new=$scratch/erased gone=$scratch/gone
  trap 'rm -r "$scratch"' EXIT
  mkdir "$new"
  # 3 is a bucket that does not exist yet.
  rclone copy --retries 1 --compare-dest "$folder/erased" "$bucket/erased" "$new" || [ "$?$action" = 3restore ]
  find "$new" -type f -exec cat {} + >"$gone"
}

case "$action" in
  save)
    [ ! -e "$folder" ] || { echo "$folder exists; name a new folder." >&2; exit 2; }
    umask 077
    mkdir "$folder.partial"
    # A copy that takes time may hold a task's output without its input. One that still equals the bucket does not.
    for _ in $(seq "${PASSES:-20}"); do
      if rclone sync "$bucket" "$folder.partial" && rclone check --quiet "$bucket" "$folder.partial" 2>/dev/null; then
        mv "$folder.partial" "$folder"
        exit
      fi
    done
    rm -r "$folder.partial"
    echo "No backup was made: the bucket could not be read, or never stood still for one pass." >&2
    exit 1
    ;;
  forget)
    umask 077
    find_erasures
    [ -s "$gone" ] || exit 0
    rclone delete --include-from "$gone" "$folder"
    rclone copy "$new" "$folder/erased"
    ;;
  restore)
    find_erasures
    [ -z "$with_deleted" ] || sed -i '\|^/tokens/|!d' "$gone"
    # A new bucket cannot know which of them were revoked after the backup.
    [ -n "$with_tokens" ] || echo '/tokens/**' >>"$gone"
    # The gateway erases data that has no record, and takes up a job as soon as it is marked as running.
    for keys in '/tenants/*/recordings/*' '/tenants/*/data/**' '/tenants/**' '/**'; do
      rclone copy --ignore-existing --exclude-from "$gone" --filter "+ $keys" --filter '- /**' "$folder" "$bucket"
    done
    [ -n "$with_tokens" ] || echo "No token was restored: make new ones, or run this again with --with-tokens." >&2
    ;;
  *) usage ;;
esac
