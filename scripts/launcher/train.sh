# shellcheck shell=sh disable=SC3067 # test's -O, which every sh has
# Makes the cache entry that cache.sh did not find: runs the tests in training/ to learn which
# classes a run loads, and has the JVM archive them. It runs in the background, with no output.

: "${jlit_command:?}" "${jlit_java:?}" "${jlit_classpath:?}" "${jlit_parts:?}" "${jlit_cache:?}" "${jlit_main:?}"

# The caller's descriptors may hold a lock, or a pipe whose reader waits for its end. The trial
# comes first because a number that the shell cannot close would end it.
for jlit_descriptor in /dev/fd/*; do
  jlit_descriptor=${jlit_descriptor##*/}
  [ "$jlit_descriptor" -gt 2 ] && (eval "exec $jlit_descriptor>&-") && eval "exec $jlit_descriptor>&-"
done

# shellcheck source=scripts/launcher/cache.sh
. "$jlit_parts/cache.sh"

# Under sudo, HOME may be another user's: leave nothing of ours there.
jlit_folder=$jlit_cache
while [ ! -e "${jlit_folder:-/}" ]; do jlit_folder=${jlit_folder%/*}; done
[ -O "${jlit_folder:-/}" ] || exit
umask 077
mkdir -p "$jlit_cache" || exit

# On a full disk, record nothing, so that the next run looks again. An archive takes about 20 MB.
df -Pk "$jlit_cache" | awk 'NR == 2 && $4 < 32768 { exit 1 }' || exit

# The folder being filled is also the lock, and renaming it publishes the entry in one step.
jlit_work=$jlit_cache/making-$jlit_command
find "$jlit_work" -prune -mmin +5 -exec rm -rf {} + # Whoever made it was killed.
mkdir "$jlit_work" || exit
trap 'rm -rf "$jlit_work"' EXIT
trap exit HUP TERM
if jlit_find_entry; then
  [ -f "$jlit_entry/classes.jsa" ] && exit
  [ -n "$(find "$jlit_entry" -prune -mmin +60)" ] || exit
fi

# Drop this pair's outdated entry, those whose JDK or jar is gone, and all but the newest dozen.
for jlit_entry in "$jlit_cache/$jlit_command"-*; do
  if jlit_entry_is_for_us || [ ! -e "$jlit_entry/java.link" ] || [ ! -e "$jlit_entry/jar.link" ]; then
    rm -rf "$jlit_entry"
  fi
done
# shellcheck disable=SC2012 # the names are our own
(cd "$jlit_cache" && ls -dt -- "$jlit_command"-* | tail -n +12 | xargs rm -rf)

jlit_java=${jlit_jdk:?}/bin/java
cd "$jlit_work" && mkdir dates || exit
ln -s "$jlit_java" java.link
ln -s "${jlit_classpath%%:*}" jar.link
# The dates come first: a jar that is rebuilt meanwhile makes this entry outdated, not wrong.
touch -r "$jlit_java" dates/java
(set -f && IFS=: && for jlit_jar in $jlit_classpath; do touch -r "$jlit_jar" "dates/${jlit_jar##*/}"; done)

jlit_run_java() {
  # Without the same access as a run has, Java would ignore a part of the archive.
  [ -z "${jlit_native_access-}" ] || set -- "$jlit_native_access" "$@"
  "$jlit_java" -XX:-UsePerfData "-Djava.io.tmpdir=$TMPDIR" -cp "$jlit_classpath" "$@"
}

jlit_train() {
  jlit_run_java -XX:TieredStopAtLevel=1 -Djna.platform.library.path=/usr/lib \
    -XX:DumpLoadedClassList=training/latest "$jlit_main" "$@"
  cat training/latest >>training/loaded
}

jlit_make_archive() {
  cp -R "$jlit_parts/training" . && chmod -R u+w training || return
  if [ "$jlit_command" = FileCheck ]; then
    jlit_train training/native/failing.test --input-file training/native/output.txt
  else
    # Only the first has an option that takes the parser of all options.
    jlit_train --verbose --no-strict training/native
    # The second is long enough to load JNA, and finds the times that the first has recorded.
    yes 'RUN: echo one | %sh -c cat | count 1' | head -n 60 >training/native/long.test
    set -- training/native
    if command -v python3; then set -- "$@" training/python training/gtest; fi
    jlit_train -sv -j2 "$@"
  fi
  # Warm starts need one of LLVM's tools, and some other classes a large input, so the jars name them.
  (set -f && IFS=: && for jlit_jar in $jlit_classpath; do
    LC_ALL=C grep -aoE 'dev/jlit/(runner/os/warm|filecheck/regex|filecheck/text)/[A-Za-z0-9$]+\.class' "$jlit_jar"
  done) | sed 's/\.class$//' >>training/loaded
  # Ours replaces the JDK's own archive, so it takes in that list too. The lists' ids would clash.
  sed 's/ id: [0-9]*$//' "$jlit_jdk/lib/classlist" training/loaded | awk '!seen[$0]++' >training/classes
  jlit_run_java -Xshare:dump -XX:+UseG1GC -XX:SharedClassListFile=training/classes -XX:SharedArchiveFile=training/classes.jsa &&
    mv training/classes.jsa . && touch -r classes.jsa dates/classes.jsa &&
    { find . -type f \( -name classes.jsa -o -path './python/*' \) -exec cksum {} + >sums || rm -f classes.jsa; }
  rm -rf training
}

# From the jar, Python would compile the bridge on every run.
jlit_compile_bridge() {
  python3 -c 'import compileall, sys, zipfile
jar = zipfile.ZipFile(sys.argv[1])
jar.extractall("unpacked", [name for name in jar.namelist() if name.startswith("dev/jlit/runner/bridge/")])
compileall.compile_dir("unpacked")' "${jlit_classpath%%:*}" && mv unpacked python
}

[ "$jlit_command" = FileCheck ] || jlit_compile_bridge
# If this fails, the entry has no archive, and keeps other runs from trying again for an hour.
jlit_make_archive
trap - EXIT
mv "$jlit_work" "$jlit_cache/$jlit_command-$(date +%s)-$$"
