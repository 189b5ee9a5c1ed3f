package dev.jlit.filecheck;

import dev.jlit.filecheck.Result.Problem;
import dev.jlit.filecheck.Result.Reason;
import dev.jlit.filecheck.Result.Status;
import dev.jlit.filecheck.diagnose.Inquiry;
import dev.jlit.filecheck.explain.Explanation;
import dev.jlit.filecheck.match.AbandonedException;
import dev.jlit.filecheck.match.Finding;
import dev.jlit.filecheck.match.MatchOptions;
import dev.jlit.filecheck.match.Verifier;
import dev.jlit.filecheck.syntax.CheckFile;
import dev.jlit.filecheck.syntax.CheckFileParser;
import dev.jlit.filecheck.syntax.CheckSyntaxException;
import dev.jlit.filecheck.syntax.Fault;
import dev.jlit.filecheck.text.Encodings;
import dev.jlit.filecheck.text.Source;
import dev.jlit.filecheck.text.SourceReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Compiled checks, which verify any number of inputs. Immutable, and safe to share between threads.
 *
 * <pre>{@code
 * FileCheck.assertMatches("CHECK: add [[R:r[0-9]+]]\nCHECK-NEXT: ret [[R]]", assembly);
 *
 * FileCheck checks = FileCheck.compile(file, Options.builder().checkPrefixes("GPU").build());
 * for (Failure failure : checks.check(output).failures()) {
 *   report(failure.check().position(), failure.expected(), failure.actual());
 * }
 * }</pre>
 *
 * <p>If the thread is interrupted, a check stops soon and leaves the thread's flag set. It then has
 * the status {@link Status#ERROR} or, while still reading a stream, throws.
 */
public final class FileCheck {
  /** The size of the largest check file, in bytes. */
  public static final int MAX_CHECK_FILE_BYTES = 256 << 20;

  private final Options options;
  private final CheckText text;
  private final CheckFile checks;

  private FileCheck(Options options, CheckText text, CheckFile checks) {
    this.options = options;
    this.text = text;
    this.checks = checks;
  }

  /**
   * Asserts that an input satisfies some checks, under the default options.
   *
   * @throws AssertionError if it does not; see {@link #assertMatches(String)}
   * @throws InvalidChecksException if the checks are malformed, or a directive is misspelt
   */
  public static void assertMatches(String checks, String input) {
    compile(checks, Options.defaults()).assertMatches(input);
  }

  /**
   * Asserts that an input satisfies these checks.
   *
   * @throws AssertionError if it does not. The message is the explanation and then the diagnostic.
   *     Where JUnit is present, it also holds the expected and the actual text, which IDEs compare
   * @throws InvalidChecksException if a line is nearly a directive, and so would check nothing
   */
  public void assertMatches(String input) {
    Fault typo = Typos.first(text.source(), options);
    if (typo != null) {
      throw invalid(text, options, Reason.INVALID_CHECKS, List.of(typo), 2);
    }
    Result result = check(input);
    if (!result.passed()) {
      throw FailedAssertion.of(result);
    }
  }

  /**
   * Compiles checks that diagnostics will call {@code <checks>}.
   *
   * @throws InvalidChecksException if they are malformed, or hold no directive
   */
  public static FileCheck compile(String checks, Options options) {
    return compile(Source.of("<checks>", checks), options);
  }

  /**
   * Compiles a check file.
   *
   * @throws InvalidChecksException if it is malformed, or holds no directive
   */
  public static FileCheck compile(Path checkFile, Options options) throws IOException {
    try (InputStream in = Files.newInputStream(checkFile)) {
      return compile(checkFile.toString(), in, options);
    }
  }

  /**
   * Compiles the checks in a stream, which is left open.
   *
   * @param name what diagnostics call the checks
   * @throws InvalidChecksException if they are malformed, or hold no directive
   */
  public static FileCheck compile(String name, InputStream checks, Options options)
      throws IOException {
    return compile(SourceReader.readRaw(name, checks, MAX_CHECK_FILE_BYTES), options);
  }

  private static FileCheck compile(Source written, Options options) {
    CheckText text = CheckText.of(written, options.dialect.strictWhitespace());
    try {
      return new FileCheck(options, text, CheckFileParser.parse(text.source(), options.dialect));
    } catch (CheckSyntaxException e) {
      Reason reason = e.isLimit() ? Reason.ABANDONED : Reason.INVALID_CHECKS;
      throw invalid(text, options, reason, e.faults(), e.exitStatus());
    }
  }

  private static InvalidChecksException invalid(
      CheckText text, Options options, Reason reason, List<Fault> faults, int exitStatus) {
    Diagnostics diagnostics = new Diagnostics(options, faults, null);
    Problem problem = text.problem(reason, faults.get(0));
    String name = text.source().name();
    Result result = new Result(Status.ERROR, name, "", List.of(), problem, diagnostics.text());
    return new InvalidChecksException(result, diagnostics, exitStatus);
  }

  /** Checks a text that diagnostics will call {@code <input>}. */
  public Result check(String input) {
    boolean strict = options.dialect.strictWhitespace();
    try {
      Source source = SourceReader.canonical(Source.of("<input>", input), strict);
      return check(source, OutputStream.nullOutputStream());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Checks a file. */
  public Result check(Path input) throws IOException {
    try (InputStream in = Files.newInputStream(input)) {
      return check(input.toString(), in, OutputStream.nullOutputStream());
    }
  }

  /**
   * Checks the rest of a stream, and prints what the command line would. Closes neither stream.
   *
   * @param name what diagnostics call the input
   * @throws IOException also if the input is over 2 GB, or too large for the heap
   */
  public Result check(String name, InputStream input, OutputStream diagnostics) throws IOException {
    return check(SourceReader.read(name, input, options.dialect.strictWhitespace()), diagnostics);
  }

  /**
   * What the directive on one line of the check file matches in a file: at most the first {@value
   * CheckMatch#LIMIT} matches. There are none if it is negative, fails or is never reached. This is
   * no verdict; ask {@link #check(Path)} for that.
   */
  public List<CheckMatch> matchesOf(int line, Path file) throws IOException {
    MatchOptions usual = options.matching;
    MatchOptions verbose =
        new MatchOptions(
            usual.ignoreCase(),
            usual.scopeVariables(),
            usual.allowDagOverlap(),
            MatchOptions.Detail.MATCHES);
    try (InputStream in = Files.newInputStream(file)) {
      Source input =
          prepare(SourceReader.read(file.toString(), in, options.dialect.strictWhitespace()));
      return CheckMatch.on(line, text.source(), Verifier.verify(checks, input, verbose), input);
    } catch (AbandonedException e) {
      return List.of();
    }
  }

  private Source prepare(Source raw) {
    Source input =
        Encodings.hasMarkAt(raw, 0) && !mentionsMark() ? Encodings.withoutMark(raw) : raw;
    Encodings.repairLoneCarriageReturns(input);
    return input;
  }

  private Result check(Source raw, OutputStream out) throws IOException {
    if (Encodings.isUtf16(raw)) {
      String message = "' is UTF-16, in which no pattern can be found; convert it to UTF-8.";
      return refuse(raw, Reason.UTF16_INPUT, inputFault(raw, message), out);
    }
    Source input = prepare(raw);
    if (input.length() == 0 && !options.allowEmpty) {
      return refuse(input, Reason.EMPTY_INPUT, inputFault(input, "' is empty."), out);
    }
    try {
      return conclude(input, Verifier.verify(checks, input, options.matching), out);
    } catch (AbandonedException e) {
      return refuse(input, Reason.ABANDONED, e.fault(), out);
    }
  }

  private Result conclude(Source input, List<Finding> findings, OutputStream out)
      throws IOException {
    String name = text.source().name();
    List<Finding> failed = new ArrayList<>();
    for (Finding finding : findings) {
      if (finding.outcome().isFailure() && failed.size() < Result.MAX_MISMATCHES) {
        failed.add(finding);
      }
    }
    boolean passed = failed.isEmpty();
    boolean dumped =
        passed ? options.dump == Options.Dump.ALWAYS : options.dump != Options.Dump.NEVER;
    String kept = "";
    if (dumped || !findings.isEmpty()) {
      Diagnostics.Run run = new Diagnostics.Run(name, input, findings, dumped);
      Diagnostics diagnostics = new Diagnostics(options, List.of(), run);
      diagnostics.printTo(out);
      kept = passed ? "" : diagnostics.text();
    }
    return passed
        ? new Result(Status.PASSED, name, input.name(), List.of(), null, "")
        : describe(failed, input, kept);
  }

  private Result describe(List<Finding> failed, Source input, String diagnostic) {
    Inquiry inquiry =
        options.explain
            ? new Inquiry(
                checks,
                input,
                options.matching,
                failed,
                Result.MAX_MISMATCHES,
                Mismatch.MAX_FORBIDDEN)
            : null;
    List<Failure> failures = new ArrayList<>();
    for (Finding finding : failed.subList(0, Math.min(failed.size(), Result.MAX_FAILURES))) {
      int rank = failures.size();
      Explanation explanation =
          inquiry != null && rank < Result.MAX_EXPLAINED ? inquiry.explain(finding) : null;
      failures.add(new FailureBuilder(finding, text, input, rank).build(explanation));
    }
    boolean complete = inquiry != null && inquiry.survey();
    List<Mismatch> mismatches = new ArrayList<>();
    for (Inquiry.Suspect suspect :
        inquiry == null ? List.<Inquiry.Suspect>of() : inquiry.suspects()) {
      FailureBuilder builder =
          new FailureBuilder(suspect.finding(), text, input, mismatches.size());
      mismatches.add(builder.mismatch(suspect));
    }
    String name = text.source().name();
    return new Result(
        Status.FAILED,
        name,
        input.name(),
        failures,
        null,
        diagnostic,
        mismatches,
        complete,
        inquiry == null ? CheckedInput.NONE : CheckedInput.of(input));
  }

  private Result refuse(Source input, Reason reason, Fault fault, OutputStream out)
      throws IOException {
    Diagnostics diagnostics = new Diagnostics(options, List.of(fault), null);
    diagnostics.printTo(out);
    Problem problem = text.problem(reason, fault);
    return new Result(
        Status.ERROR, text.source().name(), input.name(), List.of(), problem, diagnostics.text());
  }

  private static Fault inputFault(Source input, String rest) {
    return Fault.unplaced("FileCheck error: '" + input.name() + rest);
  }

  /** Whether a pattern might be about the byte order mark itself, which must then stay. */
  private boolean mentionsMark() {
    for (int at = 1; at < text.source().length(); at++) {
      if (Encodings.hasMarkAt(text.source(), at)) {
        return true;
      }
    }
    return String.join("", options.dialect.implicitNots()).contains("\uFEFF")
        || String.join("", options.dialect.definitions()).contains("\uFEFF");
  }
}
