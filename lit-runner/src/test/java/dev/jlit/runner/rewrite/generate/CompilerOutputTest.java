package dev.jlit.runner.rewrite.generate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Tools;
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
            "SM80: {{^}}.target sm_80",
            "PTX-LABEL: {{^}}.visible .entry _Z4samePi(",
            "= add nsw i32 [[TMP2]], 3{{$}}",
            "GCN-LABEL: {{^}}_Z4samePi:",
            "void same(",
            "SM70-LABEL: {{^}}.visible .entry _Z4archPi(",
            "SM80-LABEL",
            ")\n__attribute__((global))\nvoid arch");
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
  void looseChecksOfAnEarlierReleaseAreTightenedButAPersonsRegexStays() {
    test.write(
        clang + " -x c -O1 -S -emit-llvm %s -o - | FileCheck %s",
        "// BEGIN jlit generate f",
        "// CHECK-LABEL: define dso_local i32 @f(",
        "// CHECK-SAME: i32 noundef [[X:%[^ ,)]+]]) local_unnamed_addr #{{[0-9]+}} {",
        "// CHECK-NEXT:    [[TMP2:%[^ ,)]+]] = xor i32 [[X]], {{[0-9]+}}",
        "// CHECK-NEXT:    ret i32 [[TMP2]]",
        "// CHECK-NEXT:  }",
        "// END jlit generate",
        "int f(int x) { return x ^ 5; }");
    String text = test.generate();
    assertThat(text)
        .containsSubsequence(
            "[[X:%[^ ,)]+]]) local_unnamed_addr #[[$ATTR_f:[0-9]+]]",
            "{{^ *}}[[TMP2:%[^ ,)]+]] = xor i32 [[X]], {{[0-9]+}}{{$}}\n",
            "{{^ *}}ret i32 [[TMP2]]{{$}}\n",
            "attributes #[[$ATTR_f]] = {")
        .containsOnlyOnce("ret i32");
    assertThat(test.generate()).isEqualTo(text);
    test.replace("[[TMP2]]{{$}}\n", "[[TMP2]]{{$}}\n// CHECK-NEXT: unreachable\n");
    assertThat(test.update()).startsWith("refused").contains("unreachable");
  }

  @Test
  void aNewWarningBesideTheCodeIsRefusedButAStringIsNone() {
    test.write(
        clang + " -x c -O1 -fno-pic -Wall -fno-caret-diagnostics -S %s -o - 2>&1 | FileCheck %s",
        "const char *f(void) { int old; return \"one\"; }");
    assertThat(test.generate()).contains("warning: unused variable 'old'");
    assertThat(test.replace("return \"one", "return \"error: two").update())
        .contains(".asciz \"error: two\"");
    test.replace(
        "const char *f(void) {", "void lastError(void); const char *f(void) { lastError();");
    assertThat(test.update()).contains(" lastError{{$}}");
    test.replace("int old; return \"error: two", "int old, more; return \"three");
    assertThat(test.update()).startsWith("refused: a new line").contains("'more'");
    assertThat(test.generate()).startsWith("refused: a new line");
  }

  @Test
  void aConstantThatHoldsTheTestsPathIsLeftOutAndASecondRunChangesNothing() {
    test.write(
        device("-x cuda --offload-arch=sm_80", "PTX"),
        device("-x cuda --offload-arch=sm_80 -emit-llvm", "IR"),
        "#define KERNEL __attribute__((global)) void k",
        "KERNEL(const char **s) { s[0] = __FILE__; s[1] = \"kept\"; }");
    String text = test.generate();
    assertThat(text).contains("c\"kept\\00\"", "{107, 101, 112, 116").doesNotContain("a.test\\00");
    assertThat(test.generate()).isEqualTo(text);
  }

  @Test
  void theNameOfAStaticKernelHoldsInAnyFolder() {
    test.write(
        device("-x cuda -fgpu-rdc --offload-arch=sm_80", "PTX"),
        "static __attribute__((global)) void own(int *x) { *x = 1; }");
    assertThat(test.generate()).contains("__intern__{{[0-9a-f]+}}_param_0");
  }

  @Test
  void nvccsCodeAndResourcesAreChecked() {
    String nvcc = "// RUN: " + Tools.require("nvcc", "nvcc-13") + " -x cu -arch=sm_80 %s ";
    test.write(
        nvcc + "-ptx -rdc=true -o - | FileCheck %s",
        nvcc + "-cubin --resource-usage -o %t 2>&1 | FileCheck %s --check-prefix=USE",
        "static __noinline__ __device__ void clear(int *x) { *x = 0; }",
        "static __global__ void own(int *x) { clear(x); }",
        "template <class T> void launch() { own<<<1, 1>>>(0); }",
        "template void launch<int>();");
    assertThat(test.generate())
        .contains("__nv_static_{{[0-9a-f]+}}", "{{ *$}}", " registers", "time = {{[0-9.]+ ms}}");
  }

  @Test
  void machineIrIsCheckedWithItsFrameAndMachineCodeWithItsEncodings() {
    test.write(
        "# RUN: "
            + OneTestSuite.tool("llc-22")
            + " -mtriple=amdgcn -run-pass=none -x mir %s -o - | FileCheck %s",
        "--- |",
        "  define void @f() { ret void }",
        "...",
        "---",
        "name: f",
        "stack: [{id: 0, size: 8}]",
        "body: |",
        "  bb.0:",
        "    %0:vgpr_32 = V_MOV_B32_e32 1, implicit $exec",
        "...");
    assertThat(test.generate()).contains("[[R:%[0-9]+]]:vgpr_32 = V_MOV_B32_e32 1,");
    assertThat(test.replace("size: 8}]", "size: 16}]").update()).contains("size: 16,");
    test.write(
        "# RUN: "
            + OneTestSuite.tool("llvm-mc-22")
            + " -triple=x86_64 -show-encoding %s | FileCheck %s",
        "nop",
        ".type f,@function",
        "f: ret",
        ".size f, .-f");
    assertThat(test.generate())
        .contains("nop # encoding: [0x90]{{$}}", "retq # encoding: [0xc3]{{$}}");
  }

  @Test
  void oneGeneratedTestServesTwoCompilers(@TempDir Path folder) {
    String older = OneTestSuite.tool("clang-19");
    String matrix = "--matrix=clang=" + older + "," + OneTestSuite.tool("clang-22");
    Workspace both = new Workspace(folder).withToml("[tools.clang]");
    String[] source = {
      "// RUN: %clang -x cuda -w --cuda-device-only -nogpulib -nogpuinc -O2 -S %s -o - | FileCheck %s",
      "__attribute__((global)) void clear(int *x) { *x = 0; }"
    };
    assertThat(both.write("a.test", source).jlit("generate", matrix, "a.test").status()).isZero();
    String split = both.read("a.test");
    assertThat(split).contains("%if clang-22+ %{", "CHECK-CLANG19-LABEL", "CHECK-CLANG22-LABEL");
    assertThat(both.jlit("generate", "-Dclang=" + older, "a.test").out())
        .contains("also serve a toolchain that did not run");
    both.write("a.test", source).jlit("generate", "-Dclang=" + older, "a.test");
    assertThat(both.jlit("--update-tests", matrix, "a.test").out()).contains("--split gives each");
    assertThat(both.jlit("--update-tests", "--split", matrix, "a.test").out())
        .contains("\nUPDATED");
    assertThat(both.jlit(matrix, "a.test").status()).isZero();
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
