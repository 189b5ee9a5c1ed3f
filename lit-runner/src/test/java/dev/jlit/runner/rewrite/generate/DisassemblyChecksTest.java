package dev.jlit.runner.rewrite.generate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Workspace;
import dev.jlit.runner.toolchain.kernels.Builds;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DisassemblyChecksTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "nvcc -arch=sm_80 -cubin k.cu -o k.bin $1; cuobjdump -sass k.bin",
        "hip -c --no-gpu-bundle-output -o k.bin $1; llvm-objdump-22 -d k.bin"
      })
  void checksNoticeAnInstructionButNotAnotherKernel(String dump, @TempDir Path folder) {
    Builds builds = new Builds(folder);
    builds.files.write(
        "k.cu",
        "#ifdef MORE",
        "extern \"C\" __attribute__((global)) void other(int *x) { x[1] = x[2]; }",
        "#endif",
        "extern \"C\" __attribute__((global)) void add(float *x) { x[0] += x[1] OP; }");
    builds.make(
        "dump() { " + dump + "; }",
        "dump -DOP= >same; dump '-DOP= -DMORE' >more; dump '-DOP=*x[2]' >changed; cp same now");
    Workspace suite = builds.files.withToml().write("a.test", "RUN: FileCheck %s < %S/now");

    assertThat(suite.jlit("generate", "a.test").status()).isZero();
    assertThat(suite.read("a.test")).containsPattern("CHECK-LABEL: .*add").doesNotContain("NOP");
    builds.make("cp more now");
    assertThat(suite.runOne().code().name()).isEqualTo("PASS");
    builds.make("cp changed now");
    assertThat(suite.runOne().code().name()).isEqualTo("FAIL");
  }
}
