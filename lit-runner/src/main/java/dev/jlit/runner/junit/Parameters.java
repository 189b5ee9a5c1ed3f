package dev.jlit.runner.junit;

import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.support.JlitException;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.platform.engine.ConfigurationParameters;

/** The engine's configuration parameters. */
record Parameters(ConfigurationParameters values) {
  private static final String PARAM_PREFIX = "jlit.param.";

  Leaves leaves() {
    return Leaves.of(values.get(Leaves.PARAMETER).orElse(null));
  }

  RunOptions newOptions() {
    return new RunOptions(Path.of(values.get("jlit.folder").orElse("")), System.getenv());
  }

  RunOptions applyTo(RunOptions options) {
    number("jlit.workers", 1).ifPresent(options::workers);
    number("jlit.timeout", 0).ifPresent(options::timeoutSeconds);
    values.get("jlit.filter").ifPresent(options.selection()::filter);
    for (String key : values.keySet()) {
      if (key.startsWith(PARAM_PREFIX)) {
        options.param(key.substring(PARAM_PREFIX.length()), values.get(key).orElse(""));
      }
    }
    return options;
  }

  private Optional<Integer> number(String key, int least) {
    Optional<String> text = values.get(key).map(String::strip);
    if (text.isPresent()
        && (!text.get().matches("\\d{1,9}") || Integer.parseInt(text.get()) < least)) {
      throw new JlitException(
          key + " must be a whole number of at least " + least + ", not '" + text.get() + "'");
    }
    return text.map(Integer::valueOf);
  }
}
