# shellcheck shell=sh
# Keeps a checkout's jars up to date. Sourced by launch.sh; the archive does not have it.

jlit_lock=${jlit_home:?}/target/build.lock
jlit_module=lit-runner
[ "${jlit_command:?}" = FileCheck ] && jlit_module=filecheck
jlit_built=$jlit_home/$jlit_module/target/$jlit_module.jar

# Folders count too, since deleting a source changes only its folder.
jlit_is_stale() {
  [ -f "$jlit_built" ] || return 0
  set -- "$jlit_home/pom.xml" "$jlit_home/filecheck/pom.xml" "$jlit_home/filecheck/src/main"
  if [ $jlit_module = lit-runner ]; then
    [ -f "$jlit_home/lit-runner/target/lib/filecheck.jar" ] || return 0
    set -- "$@" "$jlit_home/lit-runner/pom.xml" "$jlit_home/lit-runner/src/main"
  fi
  [ -n "$(exec find "$@" -name __pycache__ -prune -o -newer "$jlit_built" -print)" ]
}

# The lock is a symbolic link to its owner's process id: one atomic step takes it and says who did.
jlit_take_lock() {
  if ! mkdir -p "${jlit_lock%/*}" 2>/dev/null || [ ! -w "${jlit_lock%/*}" ]; then
    jlit_fail "the jars need building, but ${jlit_lock%/*} is not writable"
  fi
  jlit_waited=0
  until ln -s $$ "$jlit_lock" 2>/dev/null; do
    jlit_owner=$(readlink "$jlit_lock")
    if [ -n "$jlit_owner" ] && ! kill -0 "$jlit_owner" 2>/dev/null; then
      # Its owner was killed, perhaps halfway through writing a jar.
      [ "$(readlink "$jlit_lock")" = "$jlit_owner" ] && rm -f "$jlit_home"/*/target/*.jar "$jlit_lock"
    elif [ $((jlit_waited += 1)) -gt 600 ]; then
      jlit_fail "waited ten minutes for another build; if there is none, delete $jlit_lock"
    else
      sleep 1
    fi
  done
}

jlit_run_maven() {
  jlit_find_on_path mvn || jlit_fail "the jars need building, but there is no mvn on PATH; install Maven"
  [ -t 2 ] && printf '%s: building with Maven...\n' "$jlit_command" >&2
  : >"$jlit_lock.started"
  # Standard input and output belong to the command that the user asked for.
  if ! (cd "$jlit_home" && exec mvn -B -q -Dquick -Dmaven.test.skip -pl $jlit_module -am package) </dev/null >&2; then
    jlit_fail "the build failed; Maven's messages are above"
  fi
  # Maven leaves an unchanged jar alone. With the build's start as its date, the jar is newer than
  # the sources that Maven saw and older than any edit made meanwhile.
  touch -r "$jlit_lock.started" "$jlit_built"
}

jlit_build_if_stale() {
  # While the lock is held, a jar that looks fresh may be half written.
  jlit_is_stale || [ -h "$jlit_lock" ] || return 0
  jlit_take_lock
  trap 'rm -f "$jlit_lock"' EXIT
  if jlit_is_stale; then jlit_run_maven; fi
  trap - EXIT
  rm -f "$jlit_lock"
}
