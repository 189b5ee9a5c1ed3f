package dev.jlit.runner.toolchain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.toolchain.functions.FunctionText;
import dev.jlit.runner.toolchain.functions.Functions;
import dev.jlit.runner.toolchain.jobs.Job;
import dev.jlit.runner.toolchain.jobs.JobLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Every reader of tools' output on real recordings, which {@code scripts/record-tool-output}
 * writes.
 */
class RecordedOutputTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      clang-error        | error: use of undeclared identifier 'missing'
      clang-driver-error | clang-22: error: unknown argument: '--no-such-option'
      gcc-error          | error: 'missing' undeclared
      nvcc-error         | error: identifier "missing" is undefined
      nvcc-driver-error  | nvcc fatal   : Unknown option '--no-such-option'
      ptxas-error        | error   : Not a name of any known instruction: 'bogus'
      lld-error          | ld.lld: error: undefined symbol: missing
      llc-error          | error: value doesn't match function result type 'void'
      llc-crash          | LLVM ERROR: Cannot select: intrinsic
      asan               | ERROR: AddressSanitizer: stack-buffer-overflow on address 0x... at
      ubsan              | runtime error: signed integer overflow
      """)
  void theFirstErrorIsFoundAndQuoted(String name, String error) throws IOException {
    List<String> lines = recorded(name).lines().toList();
    assertThat(Diagnostics.firstError(lines).orElseThrow()).contains(error);
    assertThat(Diagnostics.excerpt(lines)).anyMatch(Diagnostic::isError);
    assertThat(Diagnostics.reportsCrash(recorded(name))).isEqualTo(name.equals("llc-crash"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"clang-warning", "gcc-warning", "nvcc-warning"})
  void aWarningIsNoError(String name) throws IOException {
    assertThat(recorded(name).lines().filter(Diagnostic::isErrorOrWarning))
        .singleElement()
        .satisfies(line -> assertThat(line).contains("unused"))
        .satisfies(
            line ->
                assertThat(Diagnostic.in(line).orElseThrow().severity())
                    .isEqualTo(Diagnostic.Severity.WARNING))
        .matches(line -> !Diagnostic.isError(line));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      clang-cuda-jobs | cc1 ptxas fatbinary cc1                  | sm_80
      clang-hip-jobs  | cc1 lld clang-offload-bundler cc1        | gfx90a
      nvcc-jobs       | gcc cudafe++ gcc cicc ptxas fatbinary gcc | compute_80
      gcc-jobs        | cc1 as collect2                          | x86-64
      """)
  void jobsAreReadInOrder(String name, String tools, String architecture) throws IOException {
    List<Job> jobs = JobLog.parse(recorded(name)).jobs();
    assertThat(jobs).map(Job::tool).containsExactly(tools.split(" "));
    assertThat(jobs).map(job -> job.role().architecture()).contains(architecture);
    assertThat(Functions.of(recorded(name))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"clang-ptx", "clang-amdgcn", "clang-ir", "llc-x86", "gcc-x86", "nvcc-ptx"})
  void codeHasItsFunctionsAndNeitherJobsNorDiagnostics(String name) throws IOException {
    List<FunctionText> functions = Functions.of(recorded(name));
    assertThat(functions).map(FunctionText::name).containsExactly("first", "second");
    assertThat(functions)
        .allMatch(
            function ->
                function.body().stream().anyMatch(line -> line.matches("\\s*(ret|s_endpgm).*")));
    assertThat(JobLog.parse(recorded(name)).jobs()).isEmpty();
    assertThat(recorded(name).lines()).noneMatch(Diagnostic::isErrorOrWarning);
  }

  @Test
  void resourceUsageIsNoDiagnostic() throws IOException {
    assertThat(recorded("ptxas-resources").lines())
        .anyMatch(line -> line.contains("registers"))
        .noneMatch(Diagnostic::isErrorOrWarning);
  }

  private static String recorded(String name) throws IOException {
    return Files.readString(
        Path.of("src/test/resources/dev/jlit/runner/toolchain/recorded", name + ".txt"));
  }
}
