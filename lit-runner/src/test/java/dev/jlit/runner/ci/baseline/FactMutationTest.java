package dev.jlit.runner.ci.baseline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Workspace;
import dev.jlit.runner.toolchain.Diagnostic;
import dev.jlit.runner.toolchain.NoiseLines;
import dev.jlit.runner.toolchain.NoiseMask;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The oracle of a failure's facts: a change of one character in real tools' output stops the gate,
 * and a moved checkout does not. {@code -Dseed} picks other changes.
 */
class FactMutationTest {
  private static final Path RECORDED =
      Path.of("src/test/resources/dev/jlit/runner/toolchain/recorded");
  private static final int CHANGES_EACH = 4;
  private static final String CHECKED = "RUN: FileCheck %s < %s.out";

  private final Random random = new Random(Long.getLong("seed", 1));
  private final List<Change> changes = new ArrayList<>();

  @TempDir Path folder;

  private record Change(String test, List<String> before, List<String> after, String line) {}

  @Test
  void anyChangeWhereADirectiveFindsNothingStopsTheGate() throws IOException {
    for (List<String> output : outputs("")) {
      addChanges(output, line -> true, CHECKED + "\nCHECK: zzyzx");
    }
    requireEachToStopTheGate();
  }

  @Test
  void anyChangeOfAnyErrorStopsTheGate() throws IOException {
    List<String> errors = outputs("error").stream().flatMap(List::stream).toList();
    for (int i = 0; i < 5; i++) {
      addChanges(errors, Diagnostic::isError, "RUN: sh -c 'cat \"$0\" >&2; exit 1' %s.out");
      addChanges(errors, Diagnostic::isError, CHECKED + "\nCHECK-NOT: {{error|fatal}}");
    }
    requireEachToStopTheGate();
  }

  /** Every line has its directive, of which the first fails already. */
  @Test
  void anyChangeBehindAKnownMismatchStopsTheGate() throws IOException {
    for (List<String> code : outputs("-ptx|-x86|-ir|-amdgcn")) {
      List<String> output = new ArrayList<>(List.of("arch sm_80"));
      code.stream().filter(line -> !line.isBlank() && !line.contains("RUN")).forEach(output::add);
      StringBuilder test = new StringBuilder(CHECKED + " --match-full-lines\nCHECK: arch sm_90");
      output.stream().skip(1).forEach(line -> test.append("\nCHECK-NEXT{LITERAL}: ").append(line));
      addChanges(output, line -> true, test.toString());
      addChanges(output, line -> true, test.toString());
    }
    requireEachToStopTheGate();
  }

  private static List<List<String>> outputs(String names) throws IOException {
    List<List<String>> outputs = new ArrayList<>();
    try (Stream<Path> files = Files.list(RECORDED)) {
      for (Path file : files.sorted().toList()) {
        if (file.getFileName().toString().matches(".*(" + names + ").*")) {
          outputs.add(Files.readAllLines(file));
        }
      }
    }
    return outputs;
  }

  private void addChanges(List<String> output, Predicate<String> counts, String test) {
    List<int[]> places = new ArrayList<>();
    for (int row = 0; row < output.size(); row++) {
      String line = output.get(row);
      for (int column : counts.test(line) ? columnsThatAreNoNoise(line) : List.<Integer>of()) {
        places.add(new int[] {row, column});
      }
    }
    Collections.shuffle(places, random);
    for (int[] place : places.subList(0, Math.min(CHANGES_EACH, places.size()))) {
      List<String> after = new ArrayList<>(output);
      after.set(place[0], changed(output.get(place[0]), place[1]));
      changes.add(new Change(test, output, after, after.get(place[0])));
    }
  }

  /** An error's own words start with its severity; before that may stand the tool's name. */
  private static List<Integer> columnsThatAreNoNoise(String line) {
    List<Integer> columns = new ArrayList<>();
    int start = Diagnostic.in(line).map(Diagnostic::start).orElse(0);
    String masked = masked(line);
    for (int at = start; at < line.length() && !NoiseLines.among(List.of(line)).test(line); at++) {
      if (Character.isLetterOrDigit(line.charAt(at)) && !masked(changed(line, at)).equals(masked)) {
        columns.add(at);
      }
    }
    return columns;
  }

  private static String masked(String line) {
    return NoiseMask.withoutSignature(NoiseMask.USUAL.maskFailure(line));
  }

  private static String changed(String line, int at) {
    char old = line.charAt(at);
    char other = Character.isDigit(old) ? (old == '7' ? '3' : '7') : (old == 'c' ? 'd' : 'c');
    return line.substring(0, at) + other + line.substring(at + 1);
  }

  private void requireEachToStopTheGate() {
    assertThat(changes).hasSizeGreaterThan(30);
    Baseline baseline = Runs.baseline(Runs.record(checkout("first", "")));
    assertThat(baseline.tests()).allMatch(entry -> entry.result().isFailure());
    Workspace moved = checkout("another place/second", "A new comment.\n");
    assertThat(Runs.regressions(baseline, Runs.record(moved))).isEmpty();
    for (int i = 0; i < changes.size(); i++) {
      moved.write(i + ".test.out", String.join("\n", changes.get(i).after()));
    }
    List<String> regressions = Runs.regressions(baseline, Runs.record(moved));
    for (int i = 0; i < changes.size(); i++) {
      String name = "s :: " + i + ".test:";
      assertThat(regressions).as(changes.get(i).line()).anyMatch(row -> row.startsWith(name));
    }
  }

  private Workspace checkout(String place, String comment) {
    Workspace suite = new Workspace(folder.resolve(place)).withToml();
    for (int i = 0; i < changes.size(); i++) {
      suite.write(i + ".test", comment + changes.get(i).test());
      suite.write(i + ".test.out", String.join("\n", changes.get(i).before()));
    }
    return suite;
  }
}
