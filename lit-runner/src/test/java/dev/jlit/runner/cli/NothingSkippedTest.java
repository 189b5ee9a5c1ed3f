package dev.jlit.runner.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.jlit.runner.Workspace;
import dev.jlit.runner.Workspace.Output;
import dev.jlit.runner.result.ResultCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NothingSkippedTest {
  private Workspace suite;

  @BeforeEach
  void makeWorkspace(@TempDir Path folder) {
    suite = new Workspace(folder);
  }

  @Test
  void aRunThatExecutesNoTestFailsWithTheReasons() {
    suite.withToml("[features]", "gpu = false").write("a.test", "REQUIRES: gpu", "RUN: true");
    Output output = suite.jlit("--ignore-fail", "--markdown", "out.md", ".");
    assertThat(output.status()).isEqualTo(1);
    assertThat(output.err()).containsSubsequence("no test was executed", "1 test: ", "gpu");
    assertThat(suite.read("out.md")).contains("❌ No test was executed");
    assertThat(suite.jlit("--allow-empty-runs", ".").status()).isZero();
  }

  @Test
  void forShardsTheMergeDecidesWhetherNothingRan() {
    suite.withToml("[features]", "gpu = false").write("a.test", "REQUIRES: gpu", "RUN: true");
    for (String shard : List.of("1", "2")) {
      assertThat(
              suite
                  .jlit("--num-shards=2", "--run-shard", shard, "-o", shard + ".json", ".")
                  .status())
          .isZero();
    }
    Output merged = suite.jlit("merge", "1.json", "2.json");
    assertThat(merged.status()).isEqualTo(1);
    assertThat(merged.err()).contains("no test was executed", "gpu");
    assertThat(suite.jlit("merge", "--allow-empty-runs", "1.json", "2.json").status()).isZero();
  }

  @Test
  void aPythonSuiteKeepsLitsStatusForAnEmptyRunAndAnUnreadParam() {
    suite.withPython().write("a.test", "REQUIRES: gpu", "RUN: true");
    assertThat(suite.jlit("-Dunread=1", ".").status()).isZero();
  }

  @Test
  void aParamMustBeReadBySomeConfigOfTheRun() {
    suite.withToml().write("a.test", "RUN: true").write("sub/b.test", "RUN: true");
    suite.write("sub/lit.local.toml", "[params]", "arch = 'x'");
    assertThat(suite.jlit("-Darch=y", ".").status()).isZero();
    Output output = suite.jlit("-Darch=y", "a.test");
    assertThat(output.status()).isEqualTo(2);
    assertThat(output.err()).contains("no suite of this run reads the param 'arch'");
  }

  @Test
  void withoutSuffixesNoTestIsLostToANulByteADanglingLinkOrItsLength() throws IOException {
    suite.write("lit.toml", "name = 's'");
    suite.write("early.c", "char c = '\0';", "// RUN: false");
    suite.write("long.c", "x".repeat(4093) + " RUN: false");
    suite.write("payload.c", "// RUN: false", "\0".repeat(500));
    suite.write("tests.tar", "\0".repeat(500), "// RUN: false");
    Files.createSymbolicLink(suite.path("link.c"), Path.of("gone.c"));
    for (int run = 0; run < 2; run++) {
      Output output = suite.jlit("-o", "out.json", "--xunit-xml-output", "out.xml", ".");
      assertThat(output.out())
          .contains(
              "FAIL: s :: early.c",
              "FAIL: s :: long.c",
              "FAIL: s :: payload.c",
              "UNRESOLVED: s :: link.c",
              "Total Discovered Tests: 4");
      assertThat(output.err()).contains("tests.tar has a RUN line but is binary");
    }
  }

  @Test
  void aFolderThatCanBeListedButNotEnteredIsAnError() {
    suite.write("lit.toml", "name = 's'").write("a.c", "RUN: true").write("shut/b.c", "RUN: false");
    Output output =
        suite.script(
            "chmod 444 shut; trap 'chmod 755 shut' EXIT",
            "[ $UID != 0 ] || JLIT=(setpriv --bounding-set -dac_override,-dac_read_search \"$@\")",
            "jlit .");
    assertThat(output.status()).isEqualTo(2);
    assertThat(output.err()).contains("shut: this folder cannot be read: Permission denied");
  }

  @Test
  void aVendorsBannerDoesNotHideClangsVersion() {
    suite.withToml("[tools.clang]").write("a.test", "REQUIRES: clang-22", "RUN: true");
    suite.write(
        "cc", "#!/bin/sh", "echo Vendor compiler 6.3.0 based on:", "echo clang version 22.0.0git");
    suite.path("cc").toFile().setExecutable(true);
    assertThat(suite.run(suite.options().param("clang", "./cc")).with(ResultCode.PASS)).hasSize(1);
  }

  @Test
  void hiddenDevicesStayHiddenEvenIfAConfigReplacesTheEnvironment() {
    suite.variable("CUDA_VISIBLE_DEVICES", "").variable("ZE_AFFINITY_MASK", "3");
    suite.write(
        "a.test",
        "RUN: env | FileCheck --match-full-lines %s",
        "CHECK-DAG: CUDA_VISIBLE_DEVICES=",
        "CHECK-DAG: ZE_AFFINITY_MASK=3");
    assertThat(suite.withPython("config.environment = {}").runOne().code())
        .isEqualTo(ResultCode.PASS);
    assertThat(suite.withToml().runOne().code()).isEqualTo(ResultCode.PASS);
  }

  @Test
  void waitingForARunWithAnotherTmpdirIsSaidAtOnce() throws InterruptedException, IOException {
    suite
        .withToml()
        .write(
            "a.test",
            "RUN: touch %S/started",
            "RUN: sh -c 'until [ -e %S/go ]; do sleep 0.05; done'");
    assumeTrue(Files.isWritable(Path.of("/dev/shm")), "without it, runs meet in their TMPDIR");
    Workspace.Started first = suite.start(".");
    Workspace.await(() -> Files.exists(suite.path("started")));
    String other = Files.createDirectory(suite.path("other")).toString();
    Workspace.Started second =
        suite
            .variable("TMPDIR", other)
            .variable("JAVA_TOOL_OPTIONS", "-Djava.io.tmpdir=" + other)
            .start(".");
    try {
      Workspace.await(
          () ->
              suite
                  .read(second.err().toString())
                  .contains("waiting for another run to finish s :: a.test"));
    } finally {
      suite.write("go");
    }
    assertThat(List.of(first.finish().status(), second.finish().status())).containsOnly(0);
  }
}
