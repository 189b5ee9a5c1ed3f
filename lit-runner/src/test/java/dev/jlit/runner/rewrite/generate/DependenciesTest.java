package dev.jlit.runner.rewrite.generate;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Changes that leave every instruction as it is, and must still fail generated checks. */
class DependenciesTest {
  private static final String TABLE =
      """
      const short table[4] __attribute__((aligned(64))) = {11, 12, 13, 14};
      __attribute__((aligned(128))) int get(int i) { return table[i]; }
      const char *home(void) { return "/usr/share/"; }
      const char *lock(void) { return "/tmp/lock"; }
      """;

  private OneTestSuite test;
  private String output;

  @BeforeEach
  void createSuite(@TempDir Path folder) {
    test = new OneTestSuite(folder);
  }

  private void generate(String tool, String options, String source) {
    test.suite.write("Inputs/source", source);
    output = test.suite.script(OneTestSuite.tool(tool) + " " + options + " <Inputs/source").out();
    test.suite.write("Inputs/a", output);
    String checks = test.write("// RUN: FileCheck %s < %S/Inputs/a").generate();
    assertThat(checks).doesNotStartWith("refused");
    assertThat(test.generate()).isEqualTo(checks);
  }

  private void assertNoticed(String regex, String replacement) {
    String changed = output.replaceFirst(regex, replacement);
    assertThat(changed).isNotEqualTo(output);
    test.suite.write("Inputs/a", changed);
    assertThat(test.passes()).as(regex).isFalse();
    assertThat(test.update()).doesNotStartWith("refused");
    test.suite.write("Inputs/a", output);
    assertThat(test.passes()).as(regex).isFalse();
    assertThat(test.update()).doesNotStartWith("refused");
  }

  @Test
  void dataIsCheckedInAnyTargetsDirectivesWithItsAlignmentAndLinkage() {
    generate("clang-22", "-x c -O2 -S -o - --target=riscv64 -", TABLE);
    assertNoticed("half\t13", "half\t31");
    assertNoticed("p2align\t6", "p2align\t1");
    assertNoticed("globl\ttable", "weak\ttable");
    assertNoticed("/usr/share/", "/opt/other/");
    assertNoticed("/tmp/lock", "/var/lock");
  }

  @Test
  void gccsSizesAndAlignmentsComeBeforeTheirLabels() {
    generate("gcc", "-x c -O2 -S -o - -", TABLE);
    assertNoticed("align (64|6)", "align 2");
    assertNoticed("align (128|7)", "align 2");
    assertNoticed("table, 8", "table, 10");
  }

  @Test
  void aConstantIsCheckedThroughItsAlias() {
    test.suite.write(
        "Inputs/a",
        "\t.type\tf, @function",
        "f:",
        "\tmulss\t.LC1(%rip), %xmm0",
        "\t.size\tf, .-f",
        "\t.set\t.LC1,.LC2+4",
        ".LC2:",
        "\t.long\t5",
        "\t.long\t7");
    output = test.suite.read("Inputs/a");
    test.write("// RUN: FileCheck %s < %S/Inputs/a").generate();
    assertNoticed("\\+4", "");
    assertNoticed("long\t7", "long\t8");
  }

  @Test
  void aKernelsModesAreCheckedWithoutADescriptor() {
    generate("llc-22", "-mtriple=amdgcn -mcpu=gfx900", "define amdgpu_kernel void @k() {ret void}");
    assertNoticed("(47176\\s+\\.long\\s+)\\d+", "$1 7");
  }

  @Test
  void anEncodingCountsAfterOtherWordsToo() {
    generate(
        "llc-22",
        "-mtriple=x86_64 -mattr=+avx512vl -show-mc-encoding",
        "define <4 x float> @f(<4 x float> %a) {%b = fadd <4 x float> %a, %a ret <4 x float> %b}");
    assertNoticed("(Compression encoding: \\[)", "$10x62,");
  }
}
