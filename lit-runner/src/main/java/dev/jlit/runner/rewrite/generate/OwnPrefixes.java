package dev.jlit.runner.rewrite.generate;

import dev.jlit.runner.rewrite.record.Recording;
import dev.jlit.runner.rewrite.text.RefusedUpdateException;
import dev.jlit.runner.suite.script.PrefixOptions;
import dev.jlit.runner.suite.script.Script;
import dev.jlit.runner.suite.script.ScriptException;
import dev.jlit.runner.suite.script.TestDocument;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Gives a prefix of its own to each RUN line that shares all that it has. */
final class OwnPrefixes {
  private static final Pattern FILE_CHECK = Pattern.compile("(?<![\\w-])FileCheck(?=\\s|$)");

  private OwnPrefixes() {}

  static byte[] add(byte[] test, List<Recording> cells) throws IOException, RefusedUpdateException {
    Outputs outputs = new Outputs(cells.subList(0, 1), test);
    TestDocument text = outputs.document(test);
    Map<Integer, Integer> lastLines = new HashMap<>();
    try {
      Script.parse(test).runs().forEach(run -> lastLines.put(run.line(), run.lastLine()));
    } catch (ScriptException e) {
      throw new RefusedUpdateException(String.valueOf(e.getMessage()));
    }
    int number = 0;
    for (CheckedOutput call : outputs.all()) {
      if (call.prefixes().stream().allMatch(prefix -> outputs.usersOf(prefix).size() > 1)) {
        do {
          number++;
        } while (outputs.prefixes().contains("CHECK" + number));
        // CHECK is the default only while no prefix is named.
        boolean named = PrefixOptions.areAmong(call.call().site().command().call());
        String option =
            (named ? " --check-prefix=CHECK" : " --check-prefixes=CHECK,CHECK") + number;
        int first = call.call().site().line().line();
        insert(text, first - 1, lastLines.getOrDefault(first, first), option, call);
      }
    }
    return text.bytes();
  }

  private static void insert(TestDocument text, int from, int to, String option, CheckedOutput call)
      throws RefusedUpdateException {
    int found = 0;
    for (int i = from; i < to; i++) {
      String line = text.line(i);
      for (MatchResult word : FILE_CHECK.matcher(line).results().toList()) {
        found++;
        text.replace(
            i, List.of(line.substring(0, word.end()) + option + line.substring(word.end())));
      }
    }
    if (found != 1) {
      throw new RefusedUpdateException(
          "the RUN line at " + call.place() + " must name FileCheck once, to be given a prefix");
    }
  }
}
