package dev.jlit.runner.rewrite.repair;

import dev.jlit.runner.result.CommandResult;
import dev.jlit.runner.rewrite.record.CallSite;
import dev.jlit.runner.rewrite.repair.RecordedTest.CheckUse;
import dev.jlit.runner.rewrite.text.RefusedUpdateException;
import dev.jlit.runner.suite.script.PrefixOptions;
import dev.jlit.runner.suite.script.Script;
import dev.jlit.runner.suite.script.ScriptException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Edits a test's RUN lines, so that FileCheck gets the prefix of the toolchain's variant. */
final class RunLinePrefixes {
  private static final String OPTION = "--check-prefix=";

  private final RepairedFile draft;
  private final Map<Integer, Script.Run> runs = new HashMap<>();

  RunLinePrefixes(byte[] test, RepairedFile draft) throws RefusedUpdateException {
    this.draft = draft;
    try {
      Script.parse(test).runs().forEach(run -> runs.put(run.line(), run));
    } catch (ScriptException e) {
      throw new RefusedUpdateException(String.valueOf(e.getMessage()));
    }
  }

  /**
   * Adds the branches' prefixes to the old one, or puts them in its place.
   *
   * @param stays whether any directive still has the old prefix
   */
  void give(List<CheckUse> callers, String prefix, boolean stays, List<CellGroup> branches)
      throws RefusedUpdateException {
    Set<Integer> done = new HashSet<>();
    for (CheckUse use : callers) {
      CallSite site = use.call().site();
      Script.Run run = runs.get(site.line().line());
      boolean isDefault = !PrefixOptions.areAmong(site.command().call());
      boolean appends = stays || isDefault;
      if (run == null || (appends && !endsLine(site, run))) {
        throw refusal(use, "does not end in its only FileCheck");
      } else if (!done.add(run.line())) {
        continue;
      }
      if (appends) {
        String old = isDefault && stays ? " " + OPTION + prefix : "";
        String options = old + " " + conditional(branches, own -> " " + OPTION + own + " ").strip();
        edit(run.lastLine(), line -> line.stripTrailing() + options);
      } else if (!replace(run, prefix, conditional(branches, own -> own))) {
        throw refusal(use, "does not spell out " + prefix);
      }
    }
  }

  private static RefusedUpdateException refusal(CheckUse use, String flaw) {
    return new RefusedUpdateException(
        "the RUN line at " + use.place() + " " + flaw + ", so its prefixes cannot be changed");
  }

  /** Whether an option at the end of the RUN line would go to this call, on every machine. */
  private static boolean endsLine(CallSite site, Script.Run run) {
    List<CommandResult> commands = site.line().commands();
    int name = run.command().lastIndexOf("FileCheck");
    String rest = run.command().substring(Math.max(0, name));
    int close = rest.indexOf("%}");
    boolean inConditional = close >= 0 && (name < 0 || rest.lastIndexOf("%if", close) < 0);
    return commands.indexOf(site.command()) == commands.size() - 1 && !inConditional;
  }

  private boolean replace(Script.Run run, String prefix, String conditional) {
    // An earlier split has left the prefix alone in a branch of a conditional.
    Pattern inBranch = Pattern.compile("(?<=%\\{)" + prefix + "(?=%})");
    boolean found = false;
    for (int line = run.line(); line <= run.lastLine(); line++) {
      found |=
          edit(
              line,
              text -> {
                List<MatchResult> places = new ArrayList<>(PrefixOptions.namesIn(text));
                places.removeIf(
                    name -> !name.group().equals(prefix) || text.startsWith("}", name.end()));
                places.addAll(inBranch.matcher(text).results().toList());
                places.sort(Comparator.comparingInt(place -> -place.start()));
                StringBuilder edited = new StringBuilder(text);
                places.forEach(place -> edited.replace(place.start(), place.end(), conditional));
                return edited.toString();
              });
    }
    return found;
  }

  /** Returns whether that changed the line. */
  private boolean edit(int line, UnaryOperator<String> change) {
    RepairedFile.Slot slot = draft.slots().get(line - 1);
    String text = String.join("", slot.lines());
    String changed = change.apply(text);
    if (!changed.equals(text)) {
      slot.set(List.of(changed));
    }
    return !changed.equals(text);
  }

  private static String conditional(List<CellGroup> branches, UnaryOperator<String> spelling) {
    CellGroup first = branches.get(0);
    String own = first.prefixInUse().isEmpty() ? "" : spelling.apply(first.prefixInUse());
    if (branches.size() == 1) {
      return own;
    }
    String others = conditional(branches.subList(1, branches.size()), spelling);
    if (own.isEmpty()) {
      return others.isEmpty() ? "" : "%if !" + first.feature() + " %{" + others + "%}";
    }
    String branch = "%if " + first.feature() + " %{" + own + "%}";
    return others.isEmpty() ? branch : branch + " %else %{" + others + "%}";
  }
}
