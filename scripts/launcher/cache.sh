# shellcheck shell=sh disable=SC3013,SC3067 # test's -ef, -nt, -ot and -O, which every sh has
# Finds the class-data archive for this JDK and these jars. Sourced by launch.sh.
#
# A process would cost time, so `test` alone searches the cache. An entry is a folder that holds:
#   java.link, jar.link   symbolic links to the java and the main jar that it is for
#   classes.jsa           the archive, unless making it failed
#   python/               the Python bridge with its bytecode, if there was a python3
#   dates/NAME            an empty file with the date of java, of each jar, and of the archive
#   sums                  cksum's lines for the archive and the bridge
#   checked               the id of the boot in which they last matched
#   crash.log             the report of the last JVM that crashed with this archive

: "${jlit_command:?}" "${jlit_java:?}" "${jlit_classpath:?}" "${jlit_parts:?}"

jlit_entry_is_for_us() {
  [ "$jlit_entry/jar.link" -ef "${jlit_classpath%%:*}" ] && [ "$jlit_entry/java.link" -ef "$jlit_java" ]
}

jlit_has_recorded_date() {
  set -- "$1" "$jlit_entry/dates/${1##*/}"
  [ -e "$2" ] && [ ! "$1" -nt "$2" ] && [ ! "$1" -ot "$2" ]
}

# An entry is code, so never take another user's, as sudo or a shared folder might offer.
jlit_entry_is_our_users() {
  [ ! -h "$jlit_entry" ] || return 1
  for jlit_rest in . classes.jsa python; do
    [ ! -e "$jlit_entry/$jlit_rest" ] || [ -O "$jlit_entry/$jlit_rest" ] || return 1
  done
}

# A damaged archive can end the JVM with any status. Reading all of it would cost a tenth of a short
# run, so that is done at its first use, and again after a crash of the machine or of a JVM.
jlit_entry_is_whole() {
  jlit_boot=
  [ -r /proc/sys/kernel/random/boot_id ] && read -r jlit_boot </proc/sys/kernel/random/boot_id
  jlit_checked=$jlit_entry/checked
  if [ -r "$jlit_checked" ] && read -r jlit_rest <"$jlit_checked" && [ "$jlit_rest" = "$jlit_boot" ]; then
    [ ! -e "$jlit_entry/crash.log" ] || [ "$jlit_checked" -nt "$jlit_entry/crash.log" ] && return 0
  fi
  (
    cd "$jlit_entry" && [ -s sums ] || exit
    [ "$(awk '{ print $3 }' sums | xargs cksum)" = "$(cat sums)" ] || exit
    (echo "$jlit_boot" >checked) || : # The cache may be read-only.
  ) </dev/null >/dev/null 2>&1
}

# Sets jlit_entry, or fails if no entry is up to date.
jlit_find_entry() {
  for jlit_entry in "$jlit_cache/$jlit_command"-*; do
    jlit_entry_is_for_us || continue
    jlit_entry_is_our_users || continue
    jlit_rest=$jlit_java:$jlit_classpath:
    [ -e "$jlit_entry/classes.jsa" ] && jlit_rest=$jlit_entry/classes.jsa:$jlit_rest
    while [ -n "$jlit_rest" ] && jlit_has_recorded_date "${jlit_rest%%:*}"; do jlit_rest=${jlit_rest#*:}; done
    [ -z "$jlit_rest" ] || continue
    [ ! -e "$jlit_entry/classes.jsa" ] || jlit_entry_is_whole && return 0
  done
  return 1
}

# It runs in bash where there is one, since dash cannot close a descriptor above 9. The user's
# environment stays behind, since it could hold options for bash, Java, lit or FileCheck.
jlit_start_training() {
  jlit_find_on_path bash || jlit_found=/bin/sh
  # shellcheck disable=SC2016 # expanded by that shell
  exec env -i PATH="$PATH" HOME="${HOME-}" LC_ALL="${LC_ALL-}" TMPDIR="${jlit_temporary:-/tmp}" \
    jlit_command="$jlit_command" jlit_java="$jlit_java" jlit_jdk="${jlit_jdk:?}" jlit_main="${jlit_main:?}" \
    jlit_classpath="$jlit_classpath" jlit_parts="$jlit_parts" jlit_cache="$jlit_cache" \
    jlit_native_access="${jlit_native_access-}" \
    "$jlit_found" -c '. "$jlit_parts/train.sh"'
}

# Sets jlit_archive, or fails. If there is none yet, this run goes without while one is made beside it.
jlit_find_archive() {
  [ -z "${JLIT_NO_CACHE-}" ] || return 1
  jlit_cache=${XDG_CACHE_HOME:-${HOME:+$HOME/.cache}}
  case $jlit_cache in *:* | [!/]* | '') return 1 ;; esac
  jlit_cache=$jlit_cache/jlit
  [ ! -e "$jlit_cache" ] || [ -O "$jlit_cache" ] || return 1
  jlit_find_entry && jlit_archive=$jlit_entry/classes.jsa && [ -f "$jlit_archive" ] && return 0
  # Low limits are left to the run itself. Forked twice, so that the JVM does not inherit a child.
  [ -n "${jlit_limits-}" ] || (jlit_start_training &) </dev/null >/dev/null 2>&1
  return 1
}
