# shellcheck shell=sh
# Starts the JVM for $jlit_command (jlit or FileCheck), in a checkout or in the unpacked archive.
#
# This runs before every command, so it prefers shell built-ins to processes. Variables start with
# jlit_ because assigning to one that the user has exported would change it for the tests.

jlit_fail() {
  printf '%s: error: %s\n' "$jlit_command" "$1" >&2
  exit 2
}

# Sets jlit_found to the first program called $1 on PATH. Capturing `command -v` would cost a fork.
jlit_find_on_path() {
  jlit_rest=$PATH:
  while [ -n "$jlit_rest" ]; do
    jlit_found=${jlit_rest%%:*}
    jlit_found=${jlit_found:-.}/$1
    [ -f "$jlit_found" ] && [ -x "$jlit_found" ] && return 0
    jlit_rest=${jlit_rest#*:}
  done
  return 1
}

jlit_parts=${jlit_self:?}
jlit_parts=${jlit_parts%/*}/launcher
jlit_home=${jlit_self%/*}/..
case $jlit_home in *:*) jlit_fail "Java cannot load classes from a path that contains ':': $jlit_home" ;; esac

if [ -n "${JAVA_HOME-}" ]; then
  jlit_java=$JAVA_HOME/bin/java
  [ -x "$jlit_java" ] || jlit_fail "JAVA_HOME is $JAVA_HOME, which has no bin/java; point it at Java 17 or later"
else
  jlit_find_on_path java || jlit_fail "no java on PATH; install Java 17 or later, or set JAVA_HOME"
  jlit_java=$jlit_found
fi

if [ -f "$jlit_parts/build.sh" ]; then
  # shellcheck source=scripts/launcher/build.sh
  . "$jlit_parts/build.sh"
  jlit_build_if_stale
  jlit_filecheck_jar=$jlit_home/filecheck/target/filecheck.jar
  jlit_runner_jar=$jlit_home/lit-runner/target/lit-runner.jar
  jlit_libraries=$jlit_home/lit-runner/target/lib
else
  jlit_libraries=$jlit_home/lib
  jlit_filecheck_jar=$jlit_libraries/filecheck.jar
  jlit_runner_jar=$jlit_libraries/lit-runner.jar
fi

if [ "$jlit_command" = FileCheck ]; then
  jlit_classpath=$jlit_filecheck_jar
  set -- -cp "$jlit_classpath" dev.jlit.filecheck.cli.Main "$@"
else
  jlit_classpath=$jlit_runner_jar
  for jlit_jar in "$jlit_libraries"/*.jar; do
    [ "$jlit_jar" = "$jlit_runner_jar" ] || jlit_classpath=$jlit_classpath:$jlit_jar
  done
  set -- -cp "$jlit_classpath${JLIT_CLASSPATH:+:$JLIT_CLASSPATH}" dev.jlit.runner.cli.Main "$@"
fi

# Options are put in front, so the user's, added first, come last and win.
set -f
# shellcheck disable=SC2086 # split into words on purpose
set -- ${JLIT_JAVA_OPTS-} "$@"
set +f

# Hints name the launcher as the user would type it: without its folder when PATH finds it.
jlit_typed=$0
if jlit_find_on_path "${0##*/}" && [ "$jlit_found" = "$0" ]; then jlit_typed=${0##*/}; fi
set -- "-Djlit.launcher=$jlit_typed" "$@"
[ -t 1 ] && set -- -Djlit.terminal=true "$@"
[ -t 2 ] && set -- -Djlit.errorTerminal=true "$@"

# In any other locale the JVM mangles non-ASCII arguments and paths. jlit gives tests the user's value back.
jlit_locale=C.UTF-8
[ -d /System/Library/CoreServices ] && jlit_locale=en_US.UTF-8 # macOS
if [ "${LC_ALL-}" != $jlit_locale ]; then
  set -- "-Djlit.userLcAll=${LC_ALL-}" "$@"
  export LC_ALL=$jlit_locale
fi

# The JVM refuses to start with two collectors.
case "${JLIT_JAVA_OPTS-} ${JAVA_TOOL_OPTIONS-} ${JDK_JAVA_OPTIONS-} ${_JAVA_OPTIONS-}" in
  *-XX:+Use*GC*) ;;
  *) set -- -XX:+UseSerialGC "$@" ;;
esac

exec "$jlit_java" -XX:-UsePerfData "$@"
