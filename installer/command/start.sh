# shellcheck shell=sh disable=SC2154
# Starts $jar on $java with the command line's arguments. Every launcher ends here, a clone's too.
# Java starts a third sooner from an archive of its classes, so those are kept in the folder $archives.

# An archive fits only the very jar and Java that made it.
# shellcheck disable=SC2012 # The listing is summed, not taken apart.
edition=$(LC_ALL=C TZ=UTC0 ls -lnL "$jar" "$(command -v "$java")" | cksum)
archive=$archives/${edition%% *}.jsa
designer_archive=$archives/${edition%% *}-designer.jsa

can_archive() {
    [ -n "$archives" ] && mkdir -p "$archives" 2>/dev/null && [ -w "$archives" ]
}

# Where Java can't make one, an empty file says so, and keeps the next start from trying.
archive_classes() {
    rm -f "$archives"/*.jsa
    "$java" -Xshare:dump -XX:SharedClassListFile="${jar%/*}/classes.list" -XX:SharedArchiveFile="$archive.$$" -cp "$jar" ||
        : >"$archive.$$"
    mv -f "$archive.$$" "$archive"
}

# One of a start that drew no model would lack most classes.
keep_designer_archive() {
    if grep -qs ModelCanvas "$designer_archive.$$"; then
        mv -f "$designer_archive.$$" "$designer_archive"
    else
        rm -f "$designer_archive.$$"
    fi
}

if [ ! -f "$archive" ] && can_archive; then
    archive_classes </dev/null >/dev/null 2>&1 || true
fi

# The designer's classes can't be listed without a display, so they are kept when it is first closed.
if [ "${1:-open}" = open ]; then
    if [ ! -f "$designer_archive" ] && can_archive; then
        trap keep_designer_archive EXIT
        # shellcheck disable=SC2086
        "$java" -XX:ArchiveClassesAtExit="$designer_archive.$$" -Xlog:disable $JAVA_OPTS -jar "$jar" "$@"
        exit
    fi
    archive=$designer_archive
fi

sharing=-Xshare:auto
[ ! -s "$archive" ] || sharing=-XX:SharedArchiveFile=$archive
# The log is off because Java would say on standard output that an archive is stale.
# shellcheck disable=SC2086 # JAVA_OPTS is a list of options.
exec "$java" "$sharing" -Xlog:disable $JAVA_OPTS -jar "$jar" "$@"
