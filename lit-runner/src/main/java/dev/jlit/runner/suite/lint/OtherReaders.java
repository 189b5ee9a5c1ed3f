package dev.jlit.runner.suite.lint;

import dev.jlit.runner.shell.syntax.Syntax.Command;
import dev.jlit.runner.suite.script.ExpandedRun;
import dev.jlit.runner.suite.script.FileCheckCall;
import dev.jlit.runner.suite.script.ParsedTest;
import dev.jlit.runner.suite.script.PrefixOptions;
import dev.jlit.runner.suite.script.Script;
import dev.jlit.runner.util.OneWord;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells whether a test's checks may be read in a way that its FileCheck calls do not show. */
final class OtherReaders {
  /** The names of programs that run a script, are one, or are unknown or missing here. */
  private static final Pattern SCRIPT =
      Pattern.compile(
          "((ba|da|z)?sh|python[\\d.]*|perl|ruby|node|lua)(\\.exe)?|.*\\.(sh|py|pl|bat)"
              + "|[%$].*|.*check.*|g?make|cmake|ninja|j?lit|llvm-lit");

  private static final Pattern PRESET = Pattern.compile("FILECHECK_OPTS=[^|]*-prefix");
  private static final Pattern FILLED_IN_LATER = Pattern.compile("[$`%]");

  private OtherReaders() {}

  static boolean mayExist(ParsedTest test) {
    if (!test.onEveryBranch().complete()
        || !test.faults().isEmpty()
        || test.config().environment().getOrDefault("FILECHECK_OPTS", "").contains("-prefix")) {
      return true;
    }
    String defined = definitions(test.script());
    if (test.ownCalls().stream().anyMatch(call -> isOpenEnded(call, defined))) {
      return true;
    }
    Set<Command> understood = Collections.newSetFromMap(new IdentityHashMap<>());
    Set<ExpandedRun> withCalls = Collections.newSetFromMap(new IdentityHashMap<>());
    for (FileCheckCall call : test.fileCheckCalls()) {
      understood.add(call.command());
      withCalls.add(call.run());
    }
    for (ExpandedRun run : test.onEveryBranch().runs()) {
      List<Command> commands = run.shell().commands();
      if ((commands.isEmpty() && !run.escaped().isBlank())
          || PRESET.matcher(run.escaped()).find()) {
        return true;
      }
      for (Command command : commands) {
        if (!understood.contains(command) && mayRead(command, test, withCalls.contains(run))) {
          return true;
        }
      }
    }
    return false;
  }

  /** A prefix that a config, a shell or a response file supplies may differ from run to run. */
  private static boolean isOpenEnded(FileCheckCall call, String defined) {
    if (call.refusal() != null) {
      return true;
    }
    for (String prefix : call.options().checkPrefixes()) {
      if (FILLED_IN_LATER.matcher(prefix).find()
          || !(prefix.equals("CHECK")
              || call.run().written().command().contains(prefix)
              || defined.contains(prefix))) {
        return true;
      }
    }
    return call.checkFile().startsWith("@");
  }

  private static String definitions(Script script) {
    StringBuilder text = new StringBuilder();
    for (Script.Step step : script.steps()) {
      if (step instanceof Script.Definition definition) {
        text.append(definition.value()).append('\n');
      }
    }
    return text.toString();
  }

  private static boolean mayRead(Command command, ParsedTest test, boolean besideFileCheck) {
    List<String> words = new ArrayList<>();
    command.words().forEach(word -> words.add(OneWord.reveal(word.text())));
    for (String word : words) {
      String last = baseName(word);
      if (PrefixOptions.areAmong(List.of(last))
          || (word.startsWith("-") && last.endsWith("filecheck"))) {
        return true;
      }
    }
    command.redirections().forEach(to -> words.add(OneWord.reveal(to.target().text())));
    // What feeds a FileCheck call is the program under test, whatever its name is.
    return !besideFileCheck
        && SCRIPT.matcher(baseName(OneWord.reveal(command.name()))).matches()
        && words.stream().anyMatch(word -> word.contains(test.paths().fileName()));
  }

  private static String baseName(String path) {
    return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1)
        .toLowerCase(Locale.ROOT);
  }
}
