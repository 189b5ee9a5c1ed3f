package dev.jlit.runner.ci.report;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Tools;
import dev.jlit.runner.Workspace;
import dev.jlit.runner.ci.baseline.Judgement;
import dev.jlit.runner.ci.baseline.Runs;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.toolchain.kernels.Builds;
import dev.jlit.runner.util.AtomicFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** Makes the reports on which the tests of an upgrade's page and Markdown look. */
final class UpgradePages {
  static final String MARKUP = "<img src=x>`|@all";

  private UpgradePages() {}

  /**
   * Three releases of a compiler that prints its flags. From 2 to 3, two tests break, one is fixed,
   * one fails under both and one is unsupported.
   */
  static Workspace compilers(Path folder) {
    Workspace suite =
        new Workspace(folder)
            .withToml("params = { cc = 'cc-1' }", "[substitutions]", "'%cc' = 'sh %S/%{cc}'");
    String flags = IntStream.range(0, 3000).mapToObj(i -> "-f" + i).collect(joining(" "));
    for (int release = 1; release <= 3; release++) {
      String cpu = release < 3 ? "sm_52" : "sm_75";
      suite.write(
          "cc-" + release,
          "case $1 in",
          "jobs) echo '-aux-target-cpu x86 " + flags + " -target-cpu " + cpu + " -O2' ;;",
          "ptx) echo 'feature +ptx" + (85 + release) + " " + MARKUP + "' ;;",
          "old) echo 'cc-" + release + ": error: no such file' >&2; exit 1 ;;",
          "new) exit " + (release < 3 ? 1 : 0) + " ;;",
          "esac");
    }
    String check = "RUN: %cc jobs | FileCheck %s";
    return suite
        .write("a-mention.test", "RUN: %cc ptx -aux-target-cpu")
        .write("both.test", "RUN: %cc old")
        .write("cpu.test", check, "CHECK: -target-cpu sm_52 -O2")
        .write("fixed.test", "RUN: %cc new")
        .write("gpu.test", "REQUIRES: no-such-gpu", "RUN: true")
        .write("two.test", "RUN: %cc old", check, "CHECK: -target-cpu sm_52 -O2");
  }

  /** The matrix of {@link #compilers}, beside a suite without one whose test is the slowest. */
  static Path matrix(Path folder) {
    compilers(folder.resolve("compilers"))
        .withToml(
            "matrix = { cc = ['cc-1', 'cc-2', 'cc-3'] }",
            "[substitutions]",
            "'%cc' = 'sh %S/%{cc}'");
    Workspace both =
        new Workspace(folder)
            .write("plain/lit.toml", "name = 'z'", "suffixes = ['.test']")
            .write("plain/slow.test", "RUN: true");
    both.jlit("compilers", "plain", "--keep-going", "-o", "results.json");
    // A real time would depend on how busy the machine is.
    both.write(
        "results.json",
        both.read("results.json").replaceFirst("[^ ]+(,\\s*\"name\": \"z :: slow.test)", "999$1"));
    both.jlit("merge", "results.json", "--html", "matrix.html");
    return both.path("matrix.html");
  }

  /** A real kernel whose stack grows, one whose code changes, and two that stay. */
  static Workspace kernels(Path folder) {
    return new Builds(folder)
        .make("hip -c -o old.o & hip -DSLOTS=64 -DSCALE=1.2 -c -o new.o; wait")
        .files;
  }

  static Path exampleOfKernels(Path folder) {
    List.of("clang-19", "clang-22").forEach(Tools::require);
    Workspace suite = new Workspace(folder);
    for (String name : List.of("lit.toml", "stencil.hip")) {
      try {
        suite.write(name, Files.readAllBytes(Path.of("../examples/ci/kernels", name)));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    suite.jlit(".", "--matrix", "clang=clang-19,clang-22", "--html", "page.html");
    return suite.path("page.html");
  }

  /** Logs of ptxas in which the stack of kernel N grows by N times 8 bytes. */
  static Path manyKernels(Path folder, int count) {
    Workspace files = new Workspace(folder);
    String entry =
        """
        ptxas info    : Compiling entry function 'k%1$d' for 'sm_80'
        ptxas info    : Function properties for k%1$d
            %2$d bytes stack frame, 0 bytes spill stores, 0 bytes spill loads
        ptxas info    : Used 32 registers, 360 bytes cmem[0]
        """;
    for (int growth : List.of(0, 8)) {
      files.write(
          growth + ".log",
          IntStream.rangeClosed(1, count)
              .mapToObj(i -> entry.formatted(i, i * growth))
              .collect(joining()));
    }
    Workspace.Output output =
        files.jlit(
            "kernels",
            "8.log",
            "--against",
            "0.log",
            "--html",
            "many.html",
            "--markdown",
            "many.md");
    assertThat(output.status()).as(output.err()).isOne();
    return files.path("many.html");
  }

  /** So many results of {@link #compilers}, under two of them. */
  static Path manyResults(Path folder, int count) {
    RunResult run = Runs.record(compilers(folder), it -> it.matrix("cc", List.of("cc-2", "cc-3")));
    Path page = folder.resolve("many.html");
    AtomicFile.write(
        page, out -> HtmlReport.write(new Judgement(Copies.of(run, count, "d"), null), out));
    return page;
  }
}
