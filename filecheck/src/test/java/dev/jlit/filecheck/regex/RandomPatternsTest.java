package dev.jlit.filecheck.regex;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RandomPatternsTest {
  /** With back-references, FileCheck overflows its stack on some loops over groups. */
  private static final Pattern LOOP_OVER_GROUP = Pattern.compile("\\)([*+]|\\{\\d,})");

  @ParameterizedTest
  @CsvSource({"1, 6000, 10", "2, 300, 600"})
  void matchesAreThoseOfTheNaiveModel(long seed, int count, int maxInput) {
    Random random = new Random(seed);
    for (int i = 0; i < count; i++) {
      RandomCase sample = RandomCase.of(random, maxInput, false);
      assertThat(Patterns.search(sample.pattern(), sample.input()))
          .as("%s in %s", sample.pattern(), sample.input())
          .isEqualTo(NaiveModel.search(sample));
    }
  }

  @Test
  void aMatchIsTheSameFarIntoALongInput() {
    Random random = new Random(3);
    for (int i = 0; i < 1500; i++) {
      RandomCase near = RandomCase.of(random, 12, false);
      // Few patterns match this filler, so the DFA and the prefilter have to pass it.
      String filler = RandomCase.text(random, "0000000 \nab", random.nextInt(200, 900));
      RandomCase far = new RandomCase(near.parts(), filler + near.input());
      assertThat(Patterns.search(far.pattern(), far.input()))
          .as("%s in %s", far.pattern(), far.input())
          .isEqualTo(NaiveModel.search(far));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "1, 3000, 10, false, false",
    "2, 1000, 10, false, true",
    "3, 300, 600, false, false",
    "4, 3000, 7, true, false",
    "5, 1000, 7, true, true"
  })
  void matchesAreThoseOfTheRealFileCheck(
      long seed, int count, int maxInput, boolean references, boolean ignoreCase, @TempDir Path tmp)
      throws Exception {
    assumeTrue(System.getenv("CI") != null || isInstalled(ReferenceBatch.PROGRAM));
    Random random = new Random(seed);
    List<RandomCase> cases =
        Stream.generate(() -> RandomCase.of(random, maxInput, references))
            .filter(sample -> !references || !LOOP_OVER_GROUP.matcher(sample.pattern()).find())
            .limit(count)
            .toList();
    ReferenceBatch batch = new ReferenceBatch(cases, ignoreCase);
    List<String> ours = batch.ours();
    List<String> theirs = batch.theirs(tmp);
    for (int i = 0; i < count; i++) {
      assertThat(ours.get(i)).isEqualTo(theirs.get(i));
    }
  }

  private static boolean isInstalled(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
        .anyMatch(folder -> Files.isExecutable(Path.of(folder, program)));
  }
}
