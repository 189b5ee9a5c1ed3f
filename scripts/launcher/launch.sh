# shellcheck shell=sh
# Starts the JVM for $jlit_command (jlit or FileCheck), in a checkout or in the unpacked archive.
#
# This runs before every command, so it prefers shell built-ins to processes. Variables start with
# jlit_ because assigning to one that the user has exported would change it for the tests.

: "${jlit_command:?}" "${jlit_self:?}"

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

# Succeeds where huge pages must be asked for, unless a virtual machine hands the free ones back to
# its host (the balloon's sixth feature). Fetching them again takes three times as long as small pages.
jlit_gains_by_huge_pages() {
  for jlit_found in /sys/bus/virtio/drivers/virtio_balloon/*/features; do
    [ -r "$jlit_found" ] && read -r jlit_rest <"$jlit_found" && case $jlit_rest in ?????1*) return 1 ;; esac
  done
  jlit_found=/sys/kernel/mm/transparent_hugepage/enabled
  [ -r $jlit_found ] && read -r jlit_rest <$jlit_found && case $jlit_rest in *'[madvise]'*) ;; *) false ;; esac
}

# Succeeds if the JVM can load no class but jlit's and the JDK's. Takes the command's arguments.
# Users' classes come through the JVM's options, the class path, or --java-tool and --java-main,
# which may be abbreviated, or stand in LIT_OPTS or an @FILE.
jlit_loads_only_own_classes() {
  [ -z "${JLIT_CLASSPATH-}${LIT_OPTS-}${JLIT_JAVA_OPTS-}${JAVA_TOOL_OPTIONS-}${JDK_JAVA_OPTIONS-}${_JAVA_OPTIONS-}" ] || return 1
  for jlit_rest; do
    case $jlit_rest in --[jJ]* | @*) return 1 ;; esac
  done
}

jlit_trusts_classes=
jlit_loads_only_own_classes "$@" && jlit_trusts_classes=yes
jlit_user_options=" ${JLIT_JAVA_OPTS-} ${JAVA_TOOL_OPTIONS-} ${JDK_JAVA_OPTIONS-} ${_JAVA_OPTIONS-}"

jlit_parts=${jlit_self%/*}/launcher
jlit_home=${jlit_self%/*}/..
case $jlit_home in *:*) jlit_fail "Java cannot load classes from a path that contains ':': $jlit_home" ;; esac

# shellcheck source=scripts/launcher/limits.sh
. "$jlit_parts/limits.sh"
jlit_read_limits

if [ -n "${JAVA_HOME-}" ]; then
  jlit_java=$JAVA_HOME/bin/java
  [ -x "$jlit_java" ] || jlit_fail "JAVA_HOME is $JAVA_HOME, which has no bin/java; point it at Java 17 or later"
else
  jlit_find_on_path java || jlit_fail "no java on PATH; install Java 17 or later, or set JAVA_HOME"
  jlit_java=$jlit_found
fi

# The version stays empty for a version manager's stand-in, which is in no JDK.
[ -h "$jlit_java" ] && jlit_jdk=$(exec readlink -f "$jlit_java") || jlit_jdk=$jlit_java
jlit_jdk=${jlit_jdk%/*}/..
case $jlit_jdk in /*) ;; *) jlit_jdk=$PWD/$jlit_jdk ;; esac
jlit_version=
if [ -r "$jlit_jdk/release" ]; then
  while IFS='=".-+' read -r jlit_key jlit_rest jlit_number jlit_rest; do
    [ "$jlit_key" = JAVA_VERSION ] && jlit_version=$jlit_number && break
  done <"$jlit_jdk/release"
fi
[ "${jlit_version:-17}" -ge 17 ] || jlit_fail "$jlit_java is older than Java 17; set JAVA_HOME to a newer one"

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
  jlit_main=dev.jlit.filecheck.cli.Main
  jlit_classpath=$jlit_filecheck_jar
  set -- -cp "$jlit_classpath" $jlit_main "$@"
else
  jlit_main=dev.jlit.runner.cli.Main
  jlit_classpath=$jlit_runner_jar
  jlit_editor_jars=
  for jlit_jar in "$jlit_libraries"/*.jar; do
    case ${jlit_jar##*/} in
      lit-runner.jar) ;;
      # These are large and signed, and only the language server needs them.
      org.eclipse.lsp4j*) case ${1-} in lsp | --lsp) jlit_editor_jars=$jlit_editor_jars:$jlit_jar ;; esac ;;
      *) jlit_classpath=$jlit_classpath:$jlit_jar ;;
    esac
  done
  set -- -cp "$jlit_classpath$jlit_editor_jars${JLIT_CLASSPATH:+:$JLIT_CLASSPATH}" $jlit_main "$@"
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
# Java cannot ask a terminal for its width.
if [ -t 1 ] && [ "$jlit_command" = jlit ] && { jlit_size=$(exec stty size <&3 2>/dev/null); } 3>&1; then
  set -- "-Djlit.columns=${jlit_size#* }" "$@"
fi
[ -t 2 ] && set -- -Djlit.errorTerminal=true "$@"

# The JVM itself ignores TMPDIR.
if [ -d "${TMPDIR-}" ]; then
  case $TMPDIR in /*) jlit_temporary=$TMPDIR ;; *) jlit_temporary=$PWD/$TMPDIR ;; esac
  set -- "-Djava.io.tmpdir=$jlit_temporary" "$@"
fi

# In any other locale the JVM mangles non-ASCII arguments and paths. jlit gives tests the user's value back.
jlit_locale=C.UTF-8
[ -d /System/Library/CoreServices ] && jlit_locale=en_US.UTF-8 # macOS
if [ "${LC_ALL-}" != $jlit_locale ]; then
  set -- "-Djlit.userLcAll=${LC_ALL-}" "$@"
  export LC_ALL=$jlit_locale
fi

# Warm starts load JNA's native library, for which Java wants leave from version 24 on.
jlit_native_access=
if [ "$jlit_command" = jlit ] && [ "${jlit_version:-24}" -ge 24 ]; then
  jlit_native_access=--enable-native-access=ALL-UNNAMED
  set -- "$jlit_native_access" "$@"
fi

# shellcheck source=scripts/launcher/cache.sh
. "$jlit_parts/cache.sh"
# The JVM checks the archive too, and goes on without one that does not fit.
if [ -n "$jlit_version" ] && jlit_find_archive; then
  # Mapped at the address that it was made for, the archive need not be rewritten.
  set -- "-XX:SharedArchiveFile=$jlit_archive" -XX:+UnlockDiagnosticVMOptions -XX:ArchiveRelocationMode=0 "$@"
  # picocli's classes are too old for the archive to keep their verification.
  [ -z "$jlit_trusts_classes" ] || set -- -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote "$@"
  case $jlit_user_options in *-XX:ErrorFile=*) ;; *) set -- "-XX:ErrorFile=$jlit_entry/crash.log" "$@" ;; esac
  [ -d "$jlit_entry/python" ] && set -- "-Djlit.bridge=$jlit_entry/python/dev/jlit/runner/bridge" "$@"
elif [ "$jlit_command" = FileCheck ]; then
  # The next quickest: the JVM reads its boot class path in native code.
  set -- "-Xbootclasspath/a:$jlit_classpath" "$@"
fi

if [ "$jlit_command" = FileCheck ] && [ -n "$jlit_limits" ]; then
  # The fewest threads and the least memory.
  jlit_collector=-XX:+UseSerialGC
  set -- -XX:TieredStopAtLevel=1 -XX:InitialRAMPercentage=0 "$@"
elif [ "$jlit_command" = FileCheck ]; then
  # On Java 17 only G1 can map the archive's objects, which is a third of a small check's time.
  jlit_collector=-XX:+UseG1GC
  # With less inlining, optimised code is ready before the check is over.
  set -- -XX:FreqInlineSize=50 -XX:InlineSmallCode=500 "$@"
  # Fresh memory is slow, so the young heap is small. What survives it is the parsed check file,
  # which stays, and so is copied only once.
  set -- -Xmn32m -XX:MaxTenuringThreshold=0 "$@"
  jlit_gains_by_huge_pages && set -- -XX:+UseTransparentHugePages "$@"
else
  # The cores belong to the tests, so the runner compiles late, and does without the optimising
  # compiler and parallel collection. Its heap starts small and grows only for data that stays.
  jlit_collector=-XX:+UseSerialGC
  set -- -XX:TieredStopAtLevel=1 -XX:CompileThresholdScaling=2 -Xmn32m -XX:InitialRAMPercentage=0 "$@"
  # Its own code is compiled sooner than the JDK's, since what repeats there does so for each test.
  set -- -XX:CompileCommand=quiet '-XX:CompileCommand=CompileThresholdScaling,dev.jlit.*::*,0.25' "$@"
  jlit_keeps_file_limit && set -- -XX:-MaxFDLimit "$@"
  # This saves a helper program for each command. It is only for Linux, and Java 25 deprecates it.
  [ "${jlit_version:-25}" -lt 25 ] && [ -d /sys/kernel ] && set -- -Djdk.lang.Process.launchMechanism=VFORK "$@"
  # Otherwise JNA would run ldconfig to learn where libraries are.
  set -- -Djna.platform.library.path=/usr/lib "$@"
  # Reflection would otherwise generate a class for each member that it has used a few times.
  set -- -Dsun.reflect.inflationThreshold=1000000 "$@"
fi
case $jlit_user_options in
  *-XX:+Use*GC*) jlit_collector= ;; # The JVM refuses to start with two.
esac

if [ -n "$jlit_limits" ]; then
  # The JVM keeps its heap to half of the address space. Unless told, it would also reserve 1 GB
  # for classes and 240 MB for code, and glibc 64 MB for each thread.
  set -- -XX:CompressedClassSpaceSize=64m -XX:ReservedCodeCacheSize=48m "$@"
  export MALLOC_ARENA_MAX="${MALLOC_ARENA_MAX:-1}"
fi

# The JVM's log is off because it writes on standard output.
set -- -Xlog:disable -XX:-UsePerfData -XX:MaxRAMPercentage=75 $jlit_collector "$@"
if [ -n "$jlit_limits" ] || jlit_has_few_pids || jlit_has_risky_options; then jlit_try_java "$@"; fi
# A JVM that runs out of native memory later would exit 1 too. This makes it abort instead.
[ "$jlit_command" = FileCheck ] && [ -n "$jlit_limits" ] && set -- -XX:+SuppressFatalErrorMessage "$@"
exec "$jlit_java" "$@"
