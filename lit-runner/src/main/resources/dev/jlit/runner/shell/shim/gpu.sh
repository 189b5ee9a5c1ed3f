# shellcheck shell=sh
# The body of jlit-gpu, which is what %{gpu} means to bash and to other programs. It waits until
# DeviceCalls lends it devices, and then becomes its command.

# shellcheck disable=SC2153 # jlit sets it.
jlit_desk=${JLIT_DESK#*:}

jlit_tell() {
  # shellcheck disable=SC2094
  [ -w "$jlit_desk" ] && printf '%s\n' "$1 $$ ${JLIT_LINE:-0} $2" 7<>"$jlit_desk" >>"$jlit_desk"
}

# If jlit cannot be told, it leaves the note that shim.sh does, and aborts likewise.
jlit_no_verdict() {
  echo "jlit-gpu: $1: $2" >&2
  jlit_tell "$1" "$2" && exit 2
  echo jlit-gpu >>"${0%/*}/../unheard"
  kill -ABRT $$
}

jlit_tell begin jlit-gpu || jlit_no_verdict undecided "the environment has lost JLIT_DESK"
[ $# -gt 1 ] || jlit_no_verdict undecided "it was given no command"
jlit_count=$1
shift
command -p mkfifo "$jlit_desk.$$.gpu" || jlit_no_verdict undecided "it cannot make a named pipe"
jlit_answer=
# The first descriptor only keeps the second from blocking. Once jlit has said that it holds the
# pipe too, that one is closed, so that the wait ends if jlit dies.
# shellcheck disable=SC2094
{
  jlit_tell borrow "$jlit_count ${1##*/}" && read -r jlit_answer <&6
  exec 5>&-
  while read -r jlit_answer <&6; do
    case $jlit_answer in [A-Z]*=*) export "${jlit_answer?}" ;; *) break ;; esac
  done
} 5<>"$jlit_desk.$$.gpu" 6<"$jlit_desk.$$.gpu"
[ "$jlit_answer" = go ] || jlit_no_verdict undecided "${jlit_answer:-jlit did not answer}"

while [ $# -gt 1 ]; do
  case ${1%%=*} in "$1" | '' | *[!A-Za-z0-9_]*) break ;; esac
  export "${1?}"
  shift
done
command -v -- "$1" >/dev/null || jlit_no_verdict missing "$1"
jlit_tell verdict 0
exec "$@"
