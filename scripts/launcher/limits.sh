# shellcheck shell=sh
# Fits the JVM into the user's limits, and says so when it cannot start. Sourced by launch.sh.
#
# A JVM that cannot start exits 1, which reads as a failed check and passes `not`. So where its start
# is in doubt, it is tried first.

: "${jlit_command:?}"

# Sets jlit_limits to the limits that may be too low, as `ulimit` would take them. Capturing that
# command's output would cost a fork.
jlit_read_limits() {
  jlit_limits=
  jlit_soft_files=0
  [ -r /proc/self/limits ] || return 0
  # shellcheck disable=SC2034 # jlit_rest takes the words that do not matter
  while read -r jlit_rest jlit_key jlit_first jlit_second jlit_third jlit_rest; do
    case $jlit_key in
      data) jlit_note_limit -d "$jlit_second" 1024 16777216 ;;
      processes) jlit_note_limit -u "$jlit_first" 1 1024 ;;
      open) jlit_check_descriptors "$jlit_third" && jlit_soft_files=$jlit_second ;;
      address) jlit_note_limit -v "$jlit_second" 1024 16777216 && break ;;
    esac
  done </proc/self/limits
}

# Takes ulimit's flag, the kernel's value, ulimit's unit, and how many of those are plenty.
jlit_note_limit() {
  case $2 in '' | *[!0-9]* | ???????????????*) return 0 ;; esac
  [ $(($2 / $3)) -ge "$4" ] || jlit_limits="$jlit_limits $1 $(($2 / $3))"
}

# Without descriptors the JVM does start, and then calls its classes missing or corrupt.
jlit_check_descriptors() {
  if [ "$jlit_command" = FileCheck ]; then set -- "$1" 16; else set -- "$1" 48; fi
  [ "$1" = unlimited ] || [ "$1" -ge "$2" ] || jlit_fail "ulimit -n is $1, but $2 open files are needed"
}

# Succeeds if the JVM need not raise the soft limit of open files, which tests would inherit. That
# takes enough for four workers, and the program with which jlit raises it for more.
jlit_keeps_file_limit() {
  [ "$jlit_soft_files" != unlimited ] && [ "$jlit_soft_files" -ge 128 ] && [ -x /usr/bin/prlimit ]
}

# Succeeds in a container that may have no room for the JVM's threads.
jlit_has_few_pids() {
  for jlit_rest in /sys/fs/cgroup/pids.max /sys/fs/cgroup/pids/pids.max; do
    [ -r "$jlit_rest" ] || continue
    read -r jlit_number <"$jlit_rest"
    [ "$jlit_number" = max ] || [ "$jlit_number" -ge 1024 ] || return 0
  done
  return 1
}

# Succeeds if the user's JVM options could stop it. A property cannot, and an agent must not start twice.
jlit_has_risky_options() {
  case ${jlit_user_options?} in *-agent* | *-javaagent* | *-Xrun*) return 1 ;; esac
  case $jlit_user_options in *' -'[!D]* | *' '[!' '-]*) return 0 ;; esac
  return 1
}

# Takes the JVM's arguments, and loads the main class without running it.
jlit_try_java() {
  jlit_said=$(exec "${jlit_java:?}" --dry-run -XX:+ErrorFileToStderr "$@" </dev/null 2>&1) && return
  # The cache may be at fault, so the next run reads all of it.
  [ -z "${jlit_checked-}" ] || rm -f "$jlit_checked" 2>/dev/null
  jlit_cause=
  set -f
  IFS='
'
  for jlit_line in $jlit_said; do
    case $jlit_line in
      *'Picked up '* | *' warning: '* | 'Error occurred during '* | '#') ;;
      *) jlit_cause=${jlit_line#'# '} && break ;;
    esac
  done
  jlit_fail "Java cannot start${jlit_limits:+ under ulimit$jlit_limits}${jlit_cause:+: $jlit_cause}"
}
