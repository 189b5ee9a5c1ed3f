package dev.jlit.runner.shell.bash;

import dev.jlit.runner.shell.common.Independence;
import dev.jlit.runner.shell.common.ShellOptions;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Writes RUN lines as one script that behaves as lit's does: traced, joined by {@code &&}, and one
 * compound command, so that nothing runs if a line has a syntax error.
 */
final class BashScript {
  private static final Pattern STATE_COMMAND =
      Pattern.compile(
          "(?:^|[;&|({!]|\\b(?:if|then|else|do|not)\\s)\\s*(?:"
              + String.join("|", Independence.STATE_CHANGERS)
              + ")(?![^\\s;&|)])");

  /**
   * Tells the server of a command that is not found, and of the statuses in a line's last pipeline,
   * which {@code !} and a redirect would hide. It is one line, so that line numbers stay true.
   */
  private static final String REPORTS =
      """
      jlit_tell() { [ -w "${JLIT_DESK#*:}" ] && printf '%s\\n' "$1 0 $JLIT_LINE $2" \
      7<>"${JLIT_DESK#*:}" >>"${JLIT_DESK#*:}"; }; \
      command_not_found_handle() { { set +x; } 2>/dev/null; jlit_tell missing "$1"; \
      echo "$0: line ${BASH_LINENO[0]}: $1: command not found" >&2; return 127; }; \
      jlit_end() { set +xT; local IFS=' '; [[ ${*:2} != *[1-9]* ]] || jlit_tell statuses "${*:2}"; \
      return $1; }; \
      """;

  /**
   * Looks before each command whether the last one ended with 126 or 127, and tells the server
   * unless the script asks for that status. Inside {@code $(...)} no command follows the last, so
   * it looks again on leaving; other subshells get no such trap, since {@code kill $!} must reach
   * them.
   */
  private static final String LOOKOUT =
      """
      jlit_look='{ case "${PIPESTATUS[*]-}" in *12[67]*) \
      case $BASH_COMMAND in *\\$\\?* | *PIPESTATUS*) ;; *) jlit_tell unstarted "";; esac;; esac; \
      [[ $BASH_SUBSHELL != "${jlit_inner-}" ]] || trap "$jlit_look" EXIT; \
      case $BASH_COMMAND in *[\\$\\<]\\(* | *\\`*) ((jlit_inner = BASH_SUBSHELL + 1));; \
      *) ((jlit_inner = -1));; esac; } 2>/dev/null'; trap "$jlit_look" DEBUG; \
      """;

  private BashScript() {}

  /**
   * The script's text.
   *
   * @param commands the lines, with their paths quoted
   * @param bash false for a plain sh, which has only ten descriptors
   */
  static String of(List<String> commands, ShellOptions options, boolean bash) {
    // Marks go to copies of stdout and stderr, which a line's own `exec >file` leaves alone.
    String out = bash ? "18" : "8";
    String err = bash ? "19" : "9";
    String mark = "printf '" + LineSplitter.MARK_FORMAT + "' $1 >&";
    StringBuilder script = new StringBuilder(options.pipefail() ? "set -o pipefail; " : "");
    script.append("exec " + out + ">&1 " + err + ">&2; ");
    script.append(bash ? REPORTS + LOOKOUT : "");
    script.append("jlit_line() { JLIT_LINE=$((JLIT_LINE + 1)); ");
    // Only with -T does the lookout reach into functions, so this one is spared its cost.
    script.append(mark + out + "; " + mark + err + (bash ? "; set -xT; }; { " : "; set -x; }; { "));
    for (int i = 0; i < commands.size(); i++) {
      String command = commands.get(i);
      script.append("{ { jlit_line $?; } 2>/dev/null; ");
      if (!command.isBlank()) {
        script.append("{ " + command + "; } " + out + ">&- " + err + ">&-; ");
        script.append(bash ? "{ jlit_end $? \"${PIPESTATUS[@]}\"; } 2>/dev/null; " : "");
      }
      script.append(i == commands.size() - 1 ? "}\n" : "}" + joint(command, options) + "\n");
    }
    return script.append("}\n").toString();
  }

  private static String joint(String command, ShellOptions options) {
    if (!options.keepGoing()) {
      return " &&";
    }
    // Both are lists, so that `set -e` stays without effect as it does before `&&`.
    return STATE_COMMAND.matcher(command).find()
        ? " || { exit; } 2>/dev/null"
        : " && { :; } 2>/dev/null";
  }
}
