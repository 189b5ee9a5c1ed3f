package dev.jlit.runner.rewrite.generate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.runner.rewrite.record.RecordedCheck;
import dev.jlit.runner.rewrite.record.Recording;
import dev.jlit.runner.rewrite.text.RefusedUpdateException;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.suite.script.FileCheckCall;
import dev.jlit.runner.suite.script.ParsedTest;
import dev.jlit.runner.suite.script.TestDocument;
import dev.jlit.runner.util.FileTrees;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The FileCheck calls that take their checks from a test, in all its cells, and their prefixes. */
final class Outputs {
  private final List<CheckedOutput> all = new ArrayList<>();
  private final Map<String, List<CheckedOutput>> users = new LinkedHashMap<>();
  private final Set<String> unseen = new HashSet<>();
  private final Set<String> ofOtherCells = new HashSet<>();
  private final Set<String> prefixes = new LinkedHashSet<>();
  private final Set<String> comments = new HashSet<>();

  Outputs(List<Recording> cells, byte[] content) throws IOException {
    Set<List<String>> seen = new HashSet<>();
    for (Recording cell : cells) {
      for (RecordedCheck call : cell.checks()) {
        if (!call.site().isExcused()
            && FileTrees.isSame(call.checkFile().path(), cell.test().source())) {
          add(new CheckedOutput(cell, call.unexplained()));
          seen.add(call.options().checkPrefixes());
        }
      }
    }
    TestCase test = cells.get(0).test();
    for (FileCheckCall call : ParsedTest.of(content, test.config(), test.paths()).ownCalls()) {
      List<String> own = call.options().checkPrefixes();
      boolean ran =
          all.stream().anyMatch(one -> one.call().site().line().line() == call.run().line());
      // With two conditionals in a line, the cells need not take every way through it.
      if (ran ? !users.keySet().containsAll(own) : !seen.contains(own)) {
        unseen.addAll(own);
        if (ran && own.stream().anyMatch(users::containsKey)) {
          own.stream().filter(prefix -> !users.containsKey(prefix)).forEach(ofOtherCells::add);
        }
      }
    }
    prefixes.addAll(unseen);
    prefixes.removeIf(prefix -> !prefix.matches("[\\w-]+") || prefix.matches("RUN|COM"));
  }

  private void add(CheckedOutput output) {
    all.add(output);
    prefixes.addAll(output.prefixes());
    comments.addAll(output.call().options().commentPrefixes());
    for (String prefix : output.prefixes()) {
      users.computeIfAbsent(prefix, absent -> new ArrayList<>()).add(output);
    }
  }

  List<CheckedOutput> all() {
    return all;
  }

  List<CheckedOutput> usersOf(String prefix) {
    return users.getOrDefault(prefix, List.of());
  }

  /** Those of the calls that did not run too. */
  Collection<String> prefixes() {
    return prefixes;
  }

  /** Those for which a FileCheck would complain if they had no directive. */
  List<String> prefixesThatNeedChecks() {
    return all.stream()
        .filter(output -> !output.call().options().allowsUnusedPrefixes())
        .flatMap(output -> output.prefixes().stream())
        .toList();
  }

  /** Whether a call uses it whose input is unknown, as in an {@code %if} that is false here. */
  boolean hasUnseenUser(String prefix) {
    return unseen.contains(prefix);
  }

  /** Whether another toolchain gets it from a RUN line, beside prefixes that this one gets too. */
  boolean isOfOtherCell(String prefix) {
    return ofOtherCells.contains(prefix);
  }

  boolean isDirectivePrefix(String word) {
    return prefixes.contains(word) || comments.contains(word) || word.equals("CHECK");
  }

  /** The test with the directives of these calls, if its lines can be written again. */
  TestDocument document(byte[] test) throws RefusedUpdateException {
    String text = new String(test, UTF_8);
    if (!Arrays.equals(text.getBytes(UTF_8), test)) {
      throw new RefusedUpdateException("the test is not in UTF-8");
    }
    if (text.replace("\r\n", "").indexOf('\r') >= 0) {
      throw new RefusedUpdateException("a line of the test ends with a lone carriage return");
    }
    return new TestDocument(test, prefixes());
  }
}
