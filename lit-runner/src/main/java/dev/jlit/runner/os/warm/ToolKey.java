package dev.jlit.runner.os.warm;

import dev.jlit.runner.os.process.Launch;
import dev.jlit.runner.os.process.ProcessScope;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * All that a tool can learn about its command while it loads. One holder serves the commands that
 * agree in this.
 *
 * @param name its argv[0]
 * @param environment with {@link #STAND_IN} as the value of the variables that differ between tests
 * @param errors what standard error leads to
 */
record ToolKey(
    Path program, String name, Map<String, String> environment, ChildStreams.Kind errors) {
  /** One byte over and over, so that a copy is recognised wherever it begins. */
  static final String STAND_IN = "~".repeat(3 * NativeBlock.WORD);

  static final List<String> VARIABLES_OF_A_TEST =
      List.of(ProcessScope.MARKER_VARIABLE, Launch.TEST_VARIABLE);

  static ToolKey of(Launch launch, Map<String, String> environment) {
    Map<String, String> shared = new HashMap<>(environment);
    for (String name : VARIABLES_OF_A_TEST) {
      shared.replace(name, STAND_IN);
    }
    Launch.Streams streams = launch.streams();
    ChildStreams.Kind errors =
        ChildStreams.Kind.of(streams.merged() ? streams.stdout() : streams.stderr());
    return new ToolKey(launch.program(), launch.argvForSearch().get(0), shared, errors);
  }

  // Written out, since a record's own take tens of milliseconds to link.
  @Override
  public boolean equals(Object other) {
    return other instanceof ToolKey key
        && agreesButForVariables(key)
        && environment.equals(key.environment);
  }

  boolean agreesButForVariables(ToolKey other) {
    return program.equals(other.program) && name.equals(other.name) && errors == other.errors;
  }

  @Override
  public int hashCode() {
    return name.hashCode() + environment.hashCode();
  }
}
