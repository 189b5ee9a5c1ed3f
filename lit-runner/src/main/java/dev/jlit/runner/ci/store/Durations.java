package dev.jlit.runner.ci.store;

import static dev.jlit.runner.util.Fields.required;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads how long tests took from a result file: jlit's or, as it needs only lit's fields, lit's.
 */
public final class Durations {
  private static final String KIND = "result file";

  record Timings(List<Timed> tests) {
    Timings {
      required(tests, "tests");
    }
  }

  record Timed(
      String name, @Nullable String code, @Nullable Double elapsed, @Nullable String cell) {
    Timed {
      required(name, "name");
    }
  }

  private Durations() {}

  /** The seconds that each test that ran took in all its cells, by its name. */
  public static Map<String, Double> read(Path file) {
    Timings timings = JsonFiles.bind(file, KIND, JsonFiles.parse(file, KIND), Timings.class);
    Map<String, Double> seconds = new HashMap<>();
    for (Timed test : timings.tests()) {
      boolean ran = !"EXCLUDED".equals(test.code()) && !"SKIPPED".equals(test.code());
      if (ran && test.elapsed() != null) {
        String name = test.name().replace(" [" + test.cell() + "]", "");
        seconds.merge(name, test.elapsed(), Double::sum);
      }
    }
    return seconds;
  }
}
