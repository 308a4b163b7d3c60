# shellcheck shell=sh
# Sets the environment and JAVA_OPTS for a command line. Every launcher reads it, a clone's too.

# The Snowflake driver would otherwise load a native library, and report on the connection.
export SNOWFLAKE_DISABLE_MINICORE="${SNOWFLAKE_DISABLE_MINICORE:-true}"
export SF_TELEMETRY_DISABLE_CONNECTION_SHAPE="${SF_TELEMETRY_DISABLE_CONNECTION_SHAPE:-true}"

# Java decodes arguments and file names by the locale, and the plain C locale knows only ASCII.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
    C | POSIX) export LC_ALL=C.UTF-8 ;;
esac

# These commands end before the optimizing compiler pays for itself.
case ${1:-} in
    check | preview | explain | export | init) JAVA_OPTS="-XX:TieredStopAtLevel=1 ${JAVA_OPTS:-}" ;;
esac

JAVA_OPTS="-Dfile.encoding=UTF-8 -Dsun.stdout.encoding=UTF-8 -Dsun.stderr.encoding=UTF-8 \
    -Dstdout.encoding=UTF-8 -Dstderr.encoding=UTF-8 ${JAVA_OPTS:-}"
