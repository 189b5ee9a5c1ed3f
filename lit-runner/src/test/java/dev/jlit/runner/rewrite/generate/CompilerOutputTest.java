package dev.jlit.runner.rewrite.generate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Workspace;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompilerOutputTest {
  private OneTestSuite test;
  private String clang;

  @BeforeEach
  void createSuite(@TempDir Path folder) {
    test = new OneTestSuite(folder);
    clang = "// RUN: " + OneTestSuite.tool("clang-22");
  }

  private String device(String options, String prefixes) {
    return "%s %s --cuda-device-only -nogpulib -nogpuinc -O2 -S %%s -o - | FileCheck %%s --check-prefixes=%s"
        .formatted(clang, options, prefixes);
  }

  @Test
  void eachFunctionIsCheckedAboveItsDefinitionUnderTheWidestPrefixThatFits() {
    test.write(
        device("-x cuda --offload-arch=sm_70", "PTX,SM70"),
        device("-x cuda --offload-arch=sm_80", "PTX,SM80"),
        device("-x cuda --offload-arch=sm_80 -emit-llvm", "IR"),
        device("-x hip --offload-arch=gfx90a", "GCN"),
        "__attribute__((global)) void same(int *x) { *x += 3; }",
        "__attribute__((global))",
        "void arch(int *x) {",
        "#ifdef __CUDA_ARCH__",
        "  *x = __CUDA_ARCH__;",
        "#endif",
        "}");
    String text = test.generate();
    assertThat(text)
        .containsSubsequence(
            "SM80: .target sm_80",
            "PTX-LABEL: .visible .entry _Z4samePi(",
            "= add nsw i32 [[TMP2]], 3{{$}}",
            "GCN-LABEL: {{^}}_Z4samePi:",
            "void same(",
            "SM70-LABEL: .visible .entry _Z4archPi(",
            "SM80-LABEL",
            "END jlit generate\n__attribute__((global))\nvoid arch");
    assertThat(test.generate()).isEqualTo(text);
    assertThat(test.replace("*x += 3", "*x += 30").update())
        .contains("[[TMP2]], 30{{$}}")
        .hasLineCount((int) text.lines().count());
  }

  @Test
  void checksFollowTheOutputsOrderAndTheirOwnEffectOnLineNumbers() {
    test.write(
        clang + " -x c -g -S %s -o - | FileCheck %s",
        "static int late(void) { return __LINE__; }",
        "int early(void) { return late(); }");
    String text = test.generate();
    assertThat(text).containsSubsequence("{{^}}early:", "{{^}}late:");
    assertThat(test.generate()).isEqualTo(text);
  }

  @Test
  void onlyGenerateDropsTheChecksOfAFunctionThatIsGone() {
    test.write(clang + " -x c -O1 -S %s -o - | FileCheck %s", "void f(void) {}", "void g(void) {}");
    test.generate();
    test.replace("void g(void) {}", "");
    assertThat(test.update()).startsWith("refused: g is not in the output of a.test:1");
    assertThat(test.generate()).contains("{{^}}f:").doesNotContain("{{^}}g:");
  }

  @Test
  void aDriversChecksFollowItsFilesAndNoticeEachOption() {
    String options = " -x cuda -c -O2 -fno-exceptions -nogpulib -nogpuinc --offload-arch=sm_70";
    String text = test.write(clang + " -###" + options + " %s 2>&1 | FileCheck %s").generate();
    assertThat(text.substring(text.indexOf("BEGIN")))
        .containsSubsequence(
            "\"-triple\" \"nvptx64-nvidia-cuda\"", "\"-o\" \"[[S1:", "ptxas", "\"[[S1]]\"")
        .doesNotContain("/usr", "/tmp", "-fgnuc-version");
    for (String option : List.of(" -c", " -O2", " -fno-exceptions", " --offload-arch=sm_70")) {
      assertThat(test.write(text.replaceFirst(option + " ", " ")).passes()).as(option).isFalse();
    }
    assertThat(test.write(text.replace("arch=sm_70 ", "arch=sm_80 ").stripTrailing()).update())
        .contains("\"--gpu-name\" \"sm_80\"")
        .doesNotContain("sm_70");
  }

  @Test
  void aDriverIsAlsoFoundBehindAFile() {
    test.write(
        clang + " -### -x c -c -O1 %s 2> %t.one",
        clang + " -### -x c -c -g %s 2> %t.two",
        "// RUN: FileCheck %s --input-file=%t.one");
    assertThat(test.generate()).contains("CHECK-SAME: \"-O1\"");
  }

  @Test
  void aTemplateStartsASuiteThatPasses(@TempDir Path folder) {
    Workspace workspace = new Workspace(folder).variable("CLANG", OneTestSuite.tool("clang-22"));
    assertThat(workspace.jlit("init", "--template", "hip", "gpu").status()).isZero();
    assertThat(workspace.read("gpu/saxpy.hip")).contains("GFX90A-LABEL", "JOBS-SAME");
    Workspace.Output without = workspace.jlit("init", "--template", "cuda", "b", "-Dclang=none");
    assertThat(without.status()).isEqualTo(1);
    assertThat(without.err()).contains("the test has no checks yet");
  }
}
