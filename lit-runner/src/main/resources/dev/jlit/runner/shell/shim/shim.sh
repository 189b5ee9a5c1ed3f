# shellcheck shell=sh
# The body of the scripts that give other programs jlit's FileCheck, not, count and split-file.
# ToolShims puts the settings above it, ShimLedger reads its news, and ShimCall answers its request.
# Variables start with jlit_, since assigning to an exported one would change it for not's program.

: "${jlit_tool:?}" "${jlit_java:?}" "${jlit_classpath:?}" "${jlit_watch:?}" "${jlit_whole:?}"
: "${jlit_doubtful:?}" "${jlit_verdict_base:?}"
# shellcheck disable=SC2153 # jlit sets it.
jlit_desk=${JLIT_DESK#*:}

# Tells jlit an event. Opening its pipe for reading too keeps this from waiting if jlit has gone.
jlit_tell() {
  # shellcheck disable=SC2094
  [ -w "$jlit_desk" ] && printf '%s\n' "$1 $$ ${JLIT_LINE:-0} $2" 7<>"$jlit_desk" >>"$jlit_desk"
}

jlit_verdict() {
  jlit_tell verdict "$1"
  exit "$1"
}

# If jlit cannot be told, as under `env -i`, a note beside this script is what every open server looks
# for. Should that fail too, an abort is what `not` at least cannot turn into a pass.
jlit_no_verdict() {
  jlit_tell "$1" "$2" && exit 2
  echo "$jlit_tool" >>"${0%/*}/unheard"
  # shellcheck disable=SC3045 # Every sh has it.
  ulimit -c 0
  kill -ABRT $$
  exit 134
}

# Has the running jlit do the work. Returns only if it cannot, and then nothing has been read.
jlit_ask() {
  [ -p "$jlit_desk" ] && kill -0 "${JLIT_DESK%%:*}" 2>/dev/null || return
  # These names mean something else in another process.
  case $* in */dev/fd/* | */proc/self/* | */dev/tty*) return ;; esac
  # Making pipes takes a process, so the server has a spare pair for whoever creates this file.
  set -C
  if true 2>/dev/null >"$jlit_desk.taken"; then jlit_pair=spare; else jlit_pair=own; fi
  set +C
  jlit_pipes=$jlit_desk
  if [ $jlit_pair = own ]; then
    jlit_pipes=$jlit_desk.$$
    command -p mkfifo "$jlit_pipes.in" "$jlit_pipes.out" 2>/dev/null || return
  fi
  jlit_tell serve $jlit_pair || return
  {
    jlit_step=
    jlit_input=whole
    # jlit can read a pipe itself through /proc, which saves starting cat. `read` borrows 0.
    [ -p /dev/fd/0 ] && exec 6<&0
    exec 8>"$jlit_pipes.in"
    printf '%s\0' $(($# + 2)) "$PWD" "${FILECHECK_OPTS-}" "$@" >&8
    read -r jlit_step jlit_status <&7
    if [ "$jlit_step" = input ]; then
      command -p cat >&8 || jlit_input=broken
      exec 8>&-
      read -r jlit_step jlit_status <&7
    fi
    exec 8>&-
    case $jlit_step in *-and-errors) command -p cat <&7 >&2 ;; esac
  } 6</dev/null 7<"$jlit_pipes.out"
  case $jlit_input/$jlit_step in
    whole/alone) ;;
    whole/verdict*) jlit_verdict "$jlit_status" ;;
    whole/*) jlit_no_verdict undecided "jlit did not answer" ;;
    *) jlit_no_verdict undecided "its input could not be read" ;;
  esac
}

# A JVM that cannot start exits with 1, so a verdict comes with a number added.
jlit_start_java() {
  (
    # The JVM needs a UTF-8 locale for file names, and would announce the options variables.
    export LC_ALL=C.UTF-8
    unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
    exec "$jlit_java" -Xlog:disable -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData \
      -cp "$jlit_classpath" dev.jlit.runner.cli.tool.ToolMain "$jlit_tool" "$@"
  )
  jlit_status=$?
  case $((jlit_status - jlit_verdict_base)) in
    0 | 1 | 2) jlit_verdict $((jlit_status - jlit_verdict_base)) ;;
    -1) jlit_no_verdict undecided "see its output" ;;
    *) jlit_no_verdict undecided "its JVM could not start or finish, and gave status $jlit_status" ;;
  esac
}

jlit_tell begin "$jlit_tool"

if [ "$jlit_tool" = not ]; then
  jlit_negation=not
  if [ "$1" = --crash ]; then
    shift
    jlit_negation='not --crash'
    # shellcheck disable=SC3045
    ulimit -c 0
    export LLVM_DISABLE_CRASH_REPORT="${LLVM_DISABLE_CRASH_REPORT-1}"
    export LLVM_DISABLE_SYMBOLIZATION="${LLVM_DISABLE_SYMBOLIZATION-1}"
  fi
  [ $# -gt 0 ] || jlit_no_verdict undecided "it was given no command"
  if ! command -v -- "$1" >/dev/null; then
    echo "error: unable to find \`$1' in PATH: No such file or directory" >&2
    jlit_no_verdict missing "$1"
  fi
  # The note travels in a pipe, so it needs no room on a disk.
  { jlit_note=$(/bin/sh -c "$jlit_watch" /dev/null "$@" 3>&2 2>&1 >&7 7>&-); } 7>&1
  jlit_status=$?
  if [ "$jlit_note" = "$jlit_whole" ] && [ "$jlit_status" -lt "$jlit_doubtful" ]; then
    [ "$jlit_status" != 0 ] && [ "$jlit_negation" = not ] && jlit_verdict 0
    jlit_verdict 1
  fi
  set -- "$jlit_negation" "$1" "$jlit_status" "$jlit_note"
fi

# The server has no way to send standard output back.
[ "$jlit_tool" = jlit-subcommand ] || jlit_ask "$@"
jlit_start_java "$@"
