package dev.jlit.runner.suite.script;

import dev.jlit.filecheck.Options;
import dev.jlit.filecheck.Outline;
import dev.jlit.runner.os.gpu.Device;
import dev.jlit.runner.os.process.DeviceDemand;
import dev.jlit.runner.suite.config.Config;
import dev.jlit.runner.suite.config.Refusal;
import dev.jlit.runner.suite.config.ScriptSettings;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.suite.config.TestPaths;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * All that can be known of a test without running it. Reading goes on past a fault, so each part
 * holds what could be understood. Only the script is read at once; any other part is worked out
 * when first asked for, and kept. Not thread-safe.
 */
public final class ParsedTest {
  private final byte[] content;
  private final Config config;
  private final TestPaths paths;
  private final List<ScriptException> scriptFaults = new ArrayList<>();
  private final Script script;
  private TestDevices devices;
  private @Nullable Expansion everywhere;
  private @Nullable List<FileCheckCall> calls;
  private @Nullable Outline checks;

  private ParsedTest(byte[] content, Config config, TestPaths paths) {
    this.content = content;
    this.config = config;
    this.paths = paths;
    this.script = Script.parse(content, scriptFaults);
    this.devices = new TestDevices(script, config, paths);
    ScriptSettings settings = config.script();
    boolean hasPreamble = settings != null && !settings.preamble().isEmpty();
    if (scriptFaults.isEmpty() && script.runs().isEmpty() && !hasPreamble) {
      scriptFaults.add(Script.lacksRuns());
    }
  }

  /** Takes over the bytes, which need not be those on disk: an editor passes its buffer. */
  public static ParsedTest of(byte[] content, Config config, TestPaths paths) {
    return new ParsedTest(content, config, paths);
  }

  /** Throws only if the file cannot be read. */
  public static ParsedTest read(TestCase test) throws ScriptException {
    return of(Script.load(test.source()), test.config(), test.paths());
  }

  /** The array itself, which nobody changes. */
  public byte[] content() {
    return content;
  }

  public Config config() {
    return config;
  }

  public TestPaths paths() {
    return paths;
  }

  /** The directives that are well formed. */
  public Script script() {
    return script;
  }

  /** The script, if all its directives are well formed. */
  public Script validScript() throws ScriptException {
    if (!scriptFaults.isEmpty()) {
      throw scriptFaults.get(0);
    }
    return script;
  }

  /** The preamble's commands and the RUN lines, as this config expands them. */
  public List<ExpandedRun> runs() {
    return here().runs();
  }

  /** The same, if nothing stands in the way of running them. */
  public List<ExpandedRun> validRuns() throws ScriptException {
    validScript();
    ScriptException obstacle = here().obstacle();
    if (obstacle != null) {
      throw obstacle;
    }
    return runs();
  }

  /** What is wrong with the directives, and then with their substitution. A missing tool is not. */
  public List<ScriptException> faults() {
    List<ScriptException> faults = new ArrayList<>(scriptFaults);
    faults.addAll(here().faults());
    return faults;
  }

  /** From now on, its UNSUPPORTED conditions do not rule it out. */
  public void waiveExclusions() {
    devices = new TestDevices(script.withoutExclusions(), config, paths);
  }

  /** Why it cannot run here, or null if it can. Throws if a probe leaves that undecided. */
  public @Nullable Refusal whyUnsupported() throws ScriptException {
    Refusal why = devices.whyUnsupported();
    return why != null ? why : devices.whyUnmet();
  }

  /** The same by its REQUIRES and UNSUPPORTED alone, without regard to {@code %{gpu}}. */
  public @Nullable Refusal whyConditionsExclude() throws ScriptException {
    return devices.whyUnsupported();
  }

  /** Whether one of its XFAIL conditions holds. */
  public boolean isExpectedToFail() throws ScriptException {
    return devices.isExpectedToFail();
  }

  /** The most that any of its lines asks for with {@code %{gpu}}. */
  public DeviceDemand deviceDemand() {
    return here().deviceDemand();
  }

  /** The GPUs that its commands may be given. */
  public List<Device> suitableDevices() throws ScriptException {
    return devices.offered();
  }

  /** The conditions of REQUIRES, UNSUPPORTED, XFAIL and {@code %if}. */
  public List<Condition> conditions() {
    List<Condition> conditions = script.conditions();
    conditions.addAll(here().conditions());
    return conditions;
  }

  /** The lines on any machine: one with {@code %if} appears once for each way through it. */
  public Expansion onEveryBranch() {
    if (everywhere == null) {
      everywhere =
          here().conditions().isEmpty()
              ? here()
              : Expander.expand(script, config, paths, devices, true);
    }
    return everywhere;
  }

  /** The uses of FileCheck on every branch, whichever file they take their checks from. */
  public List<FileCheckCall> fileCheckCalls() {
    if (calls == null) {
      calls = new ArrayList<>();
      for (ExpandedRun run : onEveryBranch().runs()) {
        calls.addAll(FileCheckCall.on(run));
      }
    }
    return calls;
  }

  /** The uses of FileCheck that may take their checks from this file. */
  public List<FileCheckCall> ownCalls() {
    return fileCheckCalls().stream().filter(call -> call.mayRead(paths)).toList();
  }

  /**
   * The file's directives, under the prefixes of all its own calls together. For those of one call,
   * give {@link #content} and its options to {@link Outline#of}.
   */
  public Outline checks() {
    if (checks == null) {
      Set<String> prefixes = new LinkedHashSet<>();
      Set<String> comments = new LinkedHashSet<>();
      for (FileCheckCall call : ownCalls()) {
        prefixes.addAll(call.options().checkPrefixes());
        comments.addAll(call.options().commentPrefixes());
      }
      // One prefix that a shell has yet to fill in must not hide the others.
      prefixes.removeIf(Pattern.compile("[^-\\w]|^$").asPredicate());
      comments.removeAll(prefixes);
      Options options =
          Options.builder()
              .checkPrefixes(prefixes.toArray(String[]::new))
              .commentPrefixes(comments.toArray(String[]::new))
              .build();
      checks =
          prefixes.isEmpty() ? new Outline(List.of(), List.of()) : Outline.of(content, options);
    }
    return checks;
  }

  private Expansion here() {
    return devices.lines();
  }
}
