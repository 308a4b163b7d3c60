#!/bin/sh
# Copies the sources that dbt can't reach into its landing tables. Exported by Vaultwright.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 1' HUP INT TERM
cd "$work"

@reading@
@client@ < "$here/land.sql"
