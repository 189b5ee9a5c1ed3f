package dev.jlit.runner.suite.config;

import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.TestId;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.run.PlannedTest;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** One test in one cell of the matrix. Two suites may share a name, so it equals only itself. */
public final class TestCase implements PlannedTest {
  /**
   * The note of a verdict under {@code --no-execute}, which reports must not show as a real one.
   */
  public static final String NOT_EXECUTED = "not run, because of --no-execute";

  private final TestId id;
  private final Suite suite;
  private final ListedTest listed;
  private final Config config;
  private final @Nullable String parallelismGroup;
  private final Cell cell;
  private final int lastLine;

  /** A whole test outside any matrix. */
  public TestCase(
      Suite suite, ListedTest listed, Config config, @Nullable String parallelismGroup) {
    this(suite, listed, config, parallelismGroup, Cell.NONE, 0);
  }

  private TestCase(
      Suite suite,
      ListedTest listed,
      Config config,
      @Nullable String parallelismGroup,
      Cell cell,
      int lastLine) {
    this.id = listed.idIn(suite.name(), cell);
    this.suite = suite;
    this.listed = listed;
    this.config = config;
    this.parallelismGroup = parallelismGroup;
    this.cell = cell;
    this.lastLine = lastLine;
  }

  /** The same test as a run has planned it. */
  public TestCase planned(Config newConfig, Cell newCell, int newLastLine) {
    return new TestCase(suite, listed, newConfig, parallelismGroup, newCell, newLastLine);
  }

  /** The same test with all its RUN lines. */
  public TestCase whole() {
    return lastLine == 0 ? this : planned(config, cell, 0);
  }

  @Override
  public TestId id() {
    return id;
  }

  public Suite suite() {
    return suite;
  }

  public ListedTest listed() {
    return listed;
  }

  /** Its name within the suite, which is the path of its file unless it has a name of its own. */
  public String path() {
    return id.path();
  }

  /** The suite's config with the local configs applied. */
  public Config config() {
    return config;
  }

  public @Nullable String parallelismGroup() {
    return parallelismGroup;
  }

  public Cell cell() {
    return cell;
  }

  /** The RUN line after which it stops, or 0 to run it all. */
  public int lastLine() {
    return lastLine;
  }

  @Override
  public Path source() {
    return suite.sourceRoot().resolve(listed.file());
  }

  /** The same place under the exec root. The test runs in this path's parent. */
  public Path execPath() {
    return suite.execRoot().resolve(listed.file());
  }

  public TestPaths paths() {
    return TestPaths.of(this, cell.folderName());
  }

  /** A verdict that was reached without running a script. */
  public TestResult verdict(ResultCode code, String note) {
    return TestResult.of(id, source().toString(), code, note, 0);
  }

  public TestResult verdict(Refusal refusal) {
    return verdict(refusal.code(), refusal.reason()).withGpuSearch(refusal.gpuSearch());
  }

  /** An UNRESOLVED verdict that names a place in the file; line 0 stands for all of it. */
  public TestResult fault(int line, String message) {
    String note = source() + (line > 0 ? ":" + line : "") + ": " + message;
    return TestResult.of(id, source().toString(), ResultCode.UNRESOLVED, note, line);
  }
}
