# shellcheck shell=sh
# Sets the environment and JAVA_OPTS for a command line. Every launcher reads it, a clone's too.

# The Snowflake driver would otherwise load a native library, and report on the connection.
export SNOWFLAKE_DISABLE_MINICORE="${SNOWFLAKE_DISABLE_MINICORE:-true}"
export SF_TELEMETRY_DISABLE_CONNECTION_SHAPE="${SF_TELEMETRY_DISABLE_CONNECTION_SHAPE:-true}"

# Java decodes arguments and file names by the locale, and the plain C locale knows only ASCII.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
    C | POSIX) export LC_ALL=C.UTF-8 ;;
esac

# Some commands end before the optimizing compiler pays for itself, and in the designer it takes a core from the window.
# The others keep it for code that runs for every row, and leave its core to the database while they start. They gather no
# profile for it, which slows all other code by more than it gains. A Java without those switches passes over them.
case ${1:-open} in
    open | check | preview | explain | export | init) compiler=-XX:TieredStopAtLevel=1 ;;
    *) compiler="-XX:Tier4InvocationThreshold=200000 -XX:Tier4MinInvocationThreshold=20000 \
        -XX:Tier4CompileThreshold=600000 -XX:Tier4BackEdgeThreshold=1000000 \
        -XX:+IgnoreUnrecognizedVMOptions -XX:+UnlockDiagnosticVMOptions \
        -XX:-C1ProfileCalls -XX:-C1ProfileCheckcasts -XX:-C1ProfileBranches" ;;
esac

# The designer's heap is small, and the plain collector keeps it so. Java refuses to start with two collectors.
case ${1:-open}:${JAVA_OPTS:-} in
    open:*-XX:+Use*GC*) ;;
    open:*) JAVA_OPTS="-XX:+UseSerialGC ${JAVA_OPTS:-}" ;;
esac

JAVA_OPTS="$compiler -Dfile.encoding=UTF-8 -Dsun.stdout.encoding=UTF-8 -Dsun.stderr.encoding=UTF-8 \
    -Dstdout.encoding=UTF-8 -Dstderr.encoding=UTF-8 ${JAVA_OPTS:-}"
