#!/bin/sh
# Exported by Vaultwright.
#   sh run.sh create   once, on a new database
#   sh run.sh [TIME]   for each delivery; TIME is the run time in UTC, such as 2024-03-01T08:00:00
set -eu

warehouse() {
  @client@
}

here=$(cd "$(dirname "$0")" && pwd)
case "${1:-}" in
  create) warehouse < "$here/1-create.sql"; exit ;;
  *[!0-9T:.\ -]*) echo "Usage: sh run.sh [create | TIME]" >&2; exit 2 ;;
esac

# In a new folder, no file of an earlier run can be taken for today's.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 1' HUP INT TERM
cd "$work"

@reading@
printf "@givingTime@;\n" "${1:-}" > update.sql
cat "$here/3-update.sql" >> update.sql
warehouse < update.sql
