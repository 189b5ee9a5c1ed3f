package dev.jlit.runner.ci.drift;

import static dev.jlit.runner.ci.drift.DifferenceTest.observe;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The oracle of a comparison: any small change of real output is reported. */
class SmallChangesTest {
  /** What the tools' grammars call noise, or a driver says of itself, is not changed. */
  private static final Pattern NOISE =
      Pattern.compile(
          "version|generated|cuid|Compile time|Build ID|Cuda comp|NVVM|GCC: |^#\\$ (?:\\w+=|rm )"
              + "|^[A-Z][\\w ]+[:=] ?\\S|^Using built|Thread model|\\(in-process\\)");

  /** A number that is a word, and so no part of a label's or a temporary file's name. */
  private static final Pattern NUMBER = Pattern.compile("(?<![\\w.!#/-])\\d+(?![\\w/-])");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "clang-ptx",
        "clang-amdgcn",
        "clang-ir",
        "llc-x86",
        "gcc-x86",
        "nvcc-ptx",
        "clang-error",
        "gcc-warning",
        "ptxas-resources",
        "lld-error",
        "clang-hip-jobs",
        "nvcc-jobs",
        "gcc-jobs"
      })
  void everySmallChangeOfRealOutputIsReported(String name) throws IOException {
    List<String> lines =
        Files.readAllLines(
            Path.of("src/test/resources/dev/jlit/runner/toolchain/recorded", name + ".txt"));
    Observation original = observe(String.join("\n", lines));
    Random random = new Random(24);
    for (int tried = 0; tried < 60; ) {
      int at = random.nextInt(lines.size());
      List<String> changed = mutate(lines, at, random);
      if (!changed.equals(lines)) {
        tried++;
        assertThat(
                CommandComparison.of(original, observe(String.join("\n", changed))).differences())
            .as("%s", Hunks.between(lines, changed))
            .isNotEmpty();
      }
    }
  }

  @Test
  void everyChangeBesideMeasuredNoiseIsReportedAndTheNoiseIsNot() {
    Random random = new Random(24);
    for (int round = 0; round < 100; round++) {
      boolean shuffles = round % 2 == 0;
      long[] values = random.longs(6, 0, 1000).toArray();
      Observation measured =
          Variation.of(results(values, shuffles, random), results(values, shuffles, random));
      measured = Variation.of(measured, results(values, shuffles, random));
      assertThat(CommandComparison.of(measured, results(values, shuffles, random)))
          .matches(same -> same.differences().isEmpty() && same.gaps().isEmpty())
          .matches(same -> same.noise() > 0);
      values[random.nextInt(values.length)]++;
      assertThat(CommandComparison.of(measured, results(values, shuffles, random)).differences())
          .as("%s", measured.lines())
          .isNotEmpty();
    }
  }

  private static Observation results(long[] values, boolean shuffles, Random random) {
    List<String> lines = new ArrayList<>();
    for (long value : values) {
      lines.add(
          "case %c gives %d in %.6f s at 0x%x"
              .formatted('a' + lines.size(), value, random.nextDouble(), random.nextLong()));
    }
    if (shuffles) {
      Collections.shuffle(lines, random);
    }
    return observe(String.join("\n", lines));
  }

  /** The lines as they were, if the draw does not apply. */
  private static List<String> mutate(List<String> lines, int at, Random random) {
    List<String> changed = new ArrayList<>(lines);
    String line = lines.get(at);
    List<MatchResult> numbers = NUMBER.matcher(line).results().toList();
    int how = line.isBlank() || NOISE.matcher(line).find() ? -1 : random.nextInt(4);
    if (how == 0) {
      changed.remove(at);
    } else if (how == 1) {
      changed.add(at, line);
    } else if (how == 2 && at > 0 && !NOISE.matcher(lines.get(at - 1)).find()) {
      Collections.swap(changed, at - 1, at);
    } else if (how == 3 && !numbers.isEmpty()) {
      int end = numbers.get(random.nextInt(numbers.size())).end();
      changed.set(at, line.substring(0, end) + "4" + line.substring(end));
    }
    return changed;
  }
}
