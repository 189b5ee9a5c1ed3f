package dev.jlit.runner.ci.drift;

import static dev.jlit.runner.toolchain.kernels.Builds.HIP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Workspace;
import dev.jlit.runner.Workspace.Output;
import dev.jlit.runner.toolchain.kernels.Builds;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KernelDiffTest {
  private static final String MATRIX = "--matrix=clang=./old/clang,./new/clang";
  private static final String WORSE = "(?s).*\n +worse +stacked[^\n]* gfx90a +stack 80 -> 272.*";

  private final Builds builds;
  private final Workspace suite;

  /** The new compiler gives one kernel more stack, and another a new constant. */
  KernelDiffTest(@TempDir Path folder) {
    builds =
        new Builds(folder)
            .make(
                "mkdir old new",
                "printf '#!/bin/sh\\nexec clang-22 \"$@\"\\n' >old/clang",
                "printf '#!/bin/sh\\nexec clang-22 -DSLOTS=64 -DSCALE=1.2 \"$@\"\\n' >new/clang",
                "chmod +x */clang");
    suite =
        builds
            .files
            .withToml("[tools.clang]")
            .write("a.test", "RUN: %clang " + HIP + " --cuda-device-only -c %S/k.cu -o %t.o");
  }

  @Test
  void aMatrixRunGivesTheFiguresFirst() {
    Output run = suite.jlit("a.test", MATRIX, "--markdown", "report.md");

    assertThat(run.status()).isZero();
    assertThat(run.out()).contains("1 command\n  1 kernel: 1 worse\n").matches(WORSE);
    assertThat(suite.read("report.md")).contains("| `worse` | `stacked");
  }

  @Test
  void aSnapshotKeepsTheFiguresAndTheMachineCode() {
    suite.jlit("diff", "a.test", "-Dclang=./old/clang", "--write-snapshot", "kept.json");
    Output diff = suite.jlit("diff", "a.test", "-Dclang=./new/clang", "--snapshot", "kept.json");

    assertThat(diff.status()).isEqualTo(1);
    assertThat(diff.out()).matches(WORSE).containsPattern("changed +caller.* machine code");
  }

  @Test
  void saysHowManyKernelsWereComparedIfNoneChanged() {
    Output diff = suite.jlit("diff", "a.test", "--matrix=clang=./old/clang,clang-22");

    assertThat(diff.out()).contains("no change in 1 command\n  4 kernels: 4 unchanged\n");
  }

  @Test
  void noiseInAnOutputCannotHideAWorseKernel() {
    String log =
        "echo \"ptxas info : Function properties for k\";"
            + " echo \"$(($1 + $$)) bytes stack frame, 0 bytes spill stores, 0 bytes spill loads\"";
    suite
        .withToml("[params]", "stack = '0'", "[substitutions]", "'%stack' = '%{stack}'")
        .write("log.sh", log)
        .write("a.test", "RUN: sh %S/log.sh %stack");
    suite.jlit("diff", "a.test", "-Dstack=100000000", "--write-snapshot", "kept.json");

    Output diff = suite.jlit("diff", "a.test", "-Dstack=200000000", "--snapshot", "kept.json");

    assertThat(diff.out()).contains("1 kernel: 1 worse", "a kernel is worse or gone");
    assertThat(diff.status()).isEqualTo(1);
  }

  @Test
  void saysWhichKernelsNeedNoReviewAlthoughTheirPtxChanged() {
    builds.make("nvcc -arch=sm_80 -ptx k.cu -o old.ptx; sed 's/%rd/%renamed/g' old.ptx >new.ptx");
    suite
        .withToml("[params]", "side = 'old'", "[substitutions]", "'%side' = '%{side}'")
        .write("a.test", "RUN: sh -c 'cat %S/%side.ptx'");

    assertThat(suite.jlit("diff", "a.test", "--matrix=side=old,new").out())
        .contains("4 kernels: 4 same code");
  }

  @Test
  void aBuildIsReallyCompiledAndLeftAsItWas() {
    String command =
        "clang " + HIP + " --cuda-device-only -save-temps -MD -MF k.d -c ../k.cu -o k.o";
    suite.write(
        "build/compile_commands.json",
        "[{\"directory\": \".\", \"file\": \"../k.cu\", \"command\": \"" + command + "\"}]");

    Output diff = suite.jlit("diff", "build/compile_commands.json", "--code", MATRIX);

    assertThat(diff.out()).matches(WORSE).contains("SLOTS=64");
    assertThat(suite.path("build").toFile().list()).containsExactly("compile_commands.json");
  }
}
