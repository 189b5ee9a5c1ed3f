package dev.jlit.runner.config;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the command line tells configs. Make one with {@link #builder}.
 *
 * @param folder the absolute folder that relative paths start from
 * @param environment the user's environment, of which tests get a part
 * @param extraPath folders that go before the user's PATH
 * @param timeoutSeconds overrides every config's limit, with 0 for none; null to leave them
 * @param retries the default for configs that set none
 * @param updateTests whether failing tests will be rewritten
 */
public record ConfigOptions(
    Path folder,
    Map<String, String> environment,
    Map<String, String> params,
    List<String> extraPath,
    String configPrefix,
    @Nullable Integer timeoutSeconds,
    @Nullable Integer retries,
    ToolChoice toolChoice,
    boolean valgrind,
    boolean valgrindLeakCheck,
    List<String> valgrindArgs,
    boolean debug,
    boolean gtestSharding,
    boolean noExecute,
    boolean perTestCoverage,
    boolean updateTests) {

  public static Builder builder(Path folder, Map<String, String> environment) {
    return new Builder(folder, environment);
  }

  /** The same options for another cell of a matrix. */
  public ConfigOptions withParams(Map<String, String> newParams) {
    return new ConfigOptions(
        folder,
        environment,
        Map.copyOf(newParams),
        extraPath,
        configPrefix,
        timeoutSeconds,
        retries,
        toolChoice,
        valgrind,
        valgrindLeakCheck,
        valgrindArgs,
        debug,
        gtestSharding,
        noExecute,
        perTestCoverage,
        updateTests);
  }

  /** Starts from the command line's defaults. */
  public static final class Builder {
    private final Path folder;
    private final Map<String, String> environment;
    private Map<String, String> params = Map.of();
    private List<String> extraPath = List.of();
    private String configPrefix = "lit";
    private @Nullable Integer timeoutSeconds;
    private @Nullable Integer retries;
    private ToolChoice toolChoice = ToolChoice.AUTO;
    private boolean valgrind;
    private boolean valgrindLeakCheck;
    private List<String> valgrindArgs = List.of();
    private boolean debug;
    private boolean gtestSharding = true;
    private boolean noExecute;
    private boolean perTestCoverage;
    private boolean updateTests;

    private Builder(Path folder, Map<String, String> environment) {
      this.folder = folder.toAbsolutePath();
      this.environment = Map.copyOf(environment);
    }

    public Builder params(Map<String, String> value) {
      params = Map.copyOf(value);
      return this;
    }

    public Builder extraPath(List<String> value) {
      extraPath = List.copyOf(value);
      return this;
    }

    public Builder configPrefix(String value) {
      configPrefix = value;
      return this;
    }

    public Builder timeoutSeconds(@Nullable Integer value) {
      timeoutSeconds = value;
      return this;
    }

    public Builder retries(@Nullable Integer value) {
      retries = value;
      return this;
    }

    public Builder toolChoice(ToolChoice value) {
      toolChoice = value;
      return this;
    }

    public Builder valgrind(boolean value) {
      valgrind = value;
      return this;
    }

    public Builder valgrindLeakCheck(boolean value) {
      valgrindLeakCheck = value;
      return this;
    }

    public Builder valgrindArgs(List<String> value) {
      valgrindArgs = List.copyOf(value);
      return this;
    }

    public Builder debug(boolean value) {
      debug = value;
      return this;
    }

    public Builder gtestSharding(boolean value) {
      gtestSharding = value;
      return this;
    }

    public Builder noExecute(boolean value) {
      noExecute = value;
      return this;
    }

    public Builder perTestCoverage(boolean value) {
      perTestCoverage = value;
      return this;
    }

    public Builder updateTests(boolean value) {
      updateTests = value;
      return this;
    }

    public ConfigOptions build() {
      return new ConfigOptions(
          folder,
          environment,
          params,
          extraPath,
          configPrefix,
          timeoutSeconds,
          retries,
          toolChoice,
          valgrind,
          valgrindLeakCheck,
          valgrindArgs,
          debug,
          gtestSharding,
          noExecute,
          perTestCoverage,
          updateTests);
    }
  }
}
