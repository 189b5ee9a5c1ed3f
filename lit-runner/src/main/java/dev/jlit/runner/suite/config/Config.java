package dev.jlit.runner.suite.config;

import dev.jlit.runner.os.gpu.DeviceNeeds;
import dev.jlit.runner.os.gpu.Gpus;
import dev.jlit.runner.result.ResultCode;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The settings in force in one folder of a suite. Folders without a local config share one value.
 *
 * @param environment a test's whole environment
 * @param declaredFeatures features that the config defines, whether or not they are present
 * @param undecided features of which a failed probe leaves that open
 * @param limitToFeatures if not empty, only tests that require one of these run
 * @param substitutions applied in order, before the built-in ones
 * @param refusal why no test here can run, or null
 * @param timeoutSeconds the limit on one test, with the command line's applied; 0 for none
 * @param retries how often a failed test runs again, unless it has its own {@code ALLOW_RETRIES}
 * @param parallelRuns whether a file's RUN lines are declared independent of each other
 * @param coldStart whether no tool is started by forking one that was loaded before
 * @param strict whether a lint error fails the test
 * @param perTestCoverage whether each test gets its own {@code LLVM_PROFILE_FILE}
 * @param externalTools built-in commands to look up on PATH instead
 * @param matrix the values to try for each param, in the order written
 * @param updater null unless tests are being updated, and the suite has its own way of doing that
 */
public record Config(
    Origin origin,
    TestFormat format,
    Map<String, String> environment,
    Set<String> features,
    Set<String> declaredFeatures,
    UndecidedFeatures undecided,
    Set<String> limitToFeatures,
    List<Substitution> substitutions,
    @Nullable Integer recursiveExpansionLimit,
    @Nullable Refusal refusal,
    boolean pipefail,
    int timeoutSeconds,
    @Nullable Integer retries,
    boolean parallelRuns,
    boolean coldStart,
    boolean strict,
    boolean perTestCoverage,
    List<Tool> tools,
    Set<String> externalTools,
    Gpus gpus,
    DeviceNeeds deviceNeeds,
    Map<String, List<String>> matrix,
    @Nullable SuiteUpdater updater) {

  /** The kind of file that the settings came from. */
  public enum Origin {
    TOML,
    PYTHON,
    NONE
  }

  /** The same settings with other features and substitutions. */
  public Config with(Set<String> newFeatures, List<Substitution> newSubstitutions) {
    return new Config(
        origin,
        format,
        environment,
        newFeatures,
        declaredFeatures,
        undecided,
        limitToFeatures,
        newSubstitutions,
        recursiveExpansionLimit,
        refusal,
        pipefail,
        timeoutSeconds,
        retries,
        parallelRuns,
        coldStart,
        strict,
        perTestCoverage,
        tools,
        externalTools,
        gpus,
        deviceNeeds,
        matrix,
        updater);
  }

  /** Why the tests here are certainly unsupported, or null. */
  public @Nullable String unsupported() {
    return refusal != null && refusal.code() == ResultCode.UNSUPPORTED ? refusal.reason() : null;
  }

  /** How the RUN lines of the tests are read, or null if their format has none. */
  public @Nullable ScriptSettings script() {
    return format.script();
  }

  /** Whether bash runs the RUN lines. */
  public boolean externalShell() {
    ScriptSettings script = script();
    return script != null && script.external();
  }
}
