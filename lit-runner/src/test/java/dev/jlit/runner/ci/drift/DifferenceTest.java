package dev.jlit.runner.ci.drift;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.result.ToolchainDiff;
import dev.jlit.runner.toolchain.NoiseMask;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DifferenceTest {
  private static final String CC1 =
      " \"/opt/a/bin/clang\" -cc1 -triple nvptx64 %s -o /tmp/k-0a1b2c.s -x cuda k.cu\n";

  private static List<String> between(String before, String after) {
    return CommandComparison.of(observe(before), observe(after)).differences().stream()
        .map(difference -> difference.subject() + ": " + difference.text())
        .toList();
  }

  static Observation observe(String output) {
    OutputReader reader =
        new OutputReader(NoiseMask.USUAL, Path.of("/src"), ReadLimits.forComparing(() -> false));
    reader.addText(output);
    return reader.finish(Observation.SUCCESS, "");
  }

  private static List<String> ofFlags(String before, String after) {
    return between(CC1.formatted(before), CC1.formatted(after));
  }

  @Test
  void temporaryNamesHashesAndInstallPathsAreNoChange() {
    String before = CC1.formatted("-cuid=1c40d3d4647d0537 -resource-dir /opt/a/lib/clang/19");
    String after =
        CC1.formatted("-cuid=e64d2e9dab13ec5 -resource-dir /opt/a/bin/../lib/clang/22")
            .replace("/opt/a", "/home/me/llvm")
            .replace("/tmp/k-0a1b2c.s", "/scratch/k-ffeedd/k-sm_52.s");
    assertThat(between(before, after)).isEmpty();
  }

  @Test
  void optionsComeGoAndChangeTheirValues() {
    assertThat(
            ofFlags(
                "-fa -O2 -target-feature +ptx85 -fmath",
                "-O3 -target-feature +ptx88 -fno-math -fb"))
        .containsExactlyInAnyOrder(
            "device cc1: - -fa",
            "device cc1: + -fb",
            "device cc1: -O2 -> -O3",
            "device cc1: -fmath -> -fno-math",
            "device cc1: -target-feature +ptx85 -> +ptx88");
  }

  @Test
  void anOrderThatDecidesIsNamedBesideOtherChangesAndAnyOtherOnlyAlone() {
    assertThat(ofFlags("-fa -fb", "-fb -fa"))
        .containsExactly("device cc1: -fb now follows -triple nvptx64");
    assertThat(ofFlags("-fa -fb -fa", "-fb -fa -fc")).containsExactly("device cc1: + -fc");
    assertThat(ofFlags("-D X -U X", "-U X -D X -fc")).contains("device cc1: new order of -D X");
    assertThat(ofFlags("-fa -fno-a", "-fno-a -fa")).containsExactly("device cc1: new order of -fa");
    assertThat(ofFlags("-I /a -I /b", "-I /b -I /a"))
        .containsExactly("device cc1: new order of -I");
  }

  @Test
  void aDroppedArchitectureAndANewOneAreTwoRowsAndNoMore() {
    String jobs =
        CC1.formatted("-target-cpu ARCH") + " \"/bin/ptxas\" --gpu-name ARCH /tmp/k-0a1b2c.s\n";
    assertThat(between(jobs.replace("ARCH", "sm_35"), jobs.replace("ARCH", "sm_52")))
        .containsExactly("architecture: - sm_35", "architecture: + sm_52");
  }

  @Test
  void twoOptionsInTheSameCommandsAreAReplacementOnlyIfTheirNamesAreAkin() {
    assertThat(rowsOf("-nogpulib", "--no-offloadlib")).contains("-nogpulib -> --no-offloadlib");
    assertThat(rowsOf("-nogpulib", "-fsplit-stack")).contains("- -nogpulib", "+ -fsplit-stack");
  }

  private static List<String> rowsOf(String before, String after) {
    DifferenceCounter tally = new DifferenceCounter("old", "new");
    for (int i = 0; i < 20; i++) {
      tally.compare(transcript("a" + i, before), transcript("a" + i, after));
    }
    tally.compare(transcript("b", "-O1"), transcript("b", "-O2"));
    return tally.result().rows(false).stream().map(ToolchainDiff.Variant::text).toList();
  }

  private static Transcript transcript(String file, String flags) {
    return Transcript.of(file, "", Map.of("run", observe(CC1.formatted(flags))), false);
  }

  @Test
  void timersAndCompressionFiguresAreNoChange() {
    String report =
        """
        Compressed bundle format version: 2
        Compression rate: 2.4N
        Truncated MD5 hash: 0xNf
           ---Wall Time---  --- name ---
           0.000N (100.0%)  Total
        """;
    assertThat(between(report.replace('N', '1'), report.replace('N', '2'))).isEmpty();
  }

  @Test
  void jobsComeAndMove() {
    String compile = CC1.formatted("-S");
    String link = " \"/bin/ld\" -o a.out\n";
    assertThat(between(compile, compile + link)).containsExactly("jobs: + host ld");
    assertThat(between(compile + link, link + compile))
        .containsExactly("jobs: host ld now runs before device cc1 -S");
  }

  @Test
  void onlyTheFunctionsThatChangedAreNamed() {
    String module =
        """
        define i32 @f() #%d {
          ret i32 %d
        }
        define void @g() #%1$d {
          ret void
        }
        attributes #%1$d = { %s }
        """;
    assertThat(between(module.formatted(0, 1, "cold"), module.formatted(3, 2, "cold")))
        .containsExactly("functions: f");
    assertThat(between(module.formatted(0, 1, "cold"), module.formatted(0, 1, "hot")))
        .contains("functions: f", "functions: g");
  }

  @Test
  void aLinkersArgumentsCountInOrderAndWithRepeats() {
    String link = " \"/bin/ld\" -o a.out %s\n";
    assertThat(between(link.formatted("-la -lb -la"), link.formatted("-la -lb -pie")))
        .containsExactly("host ld: - -la", "host ld: + -pie");
    assertThat(
            between(
                link.formatted("-Bstatic -la -Bdynamic"),
                link.formatted("-Bstatic -Bdynamic -la -pie")))
        .contains("host ld: -Bdynamic now follows -Bstatic");
  }

  @Test
  void aMessageCountsWithItsPlaceItsFunctionAndItsNumber() {
    String unused = "a.c:3:1: warning: unused\n";
    assertThat(between(unused, unused + unused)).containsExactly("warning: more often: unused");
    assertThat(between(unused, unused.replace("a.c", "b.c")))
        .containsExactly("warning: {a.c:3:1: -> b.c:3:1:} warning: unused");
    String kernels =
        """
        k:1: remark: Function Name: f
        k:1: remark: VGPRs: %d
        k:1: remark: Function Name: g
        k:1: remark: VGPRs: 201
        """;
    assertThat(between(kernels.formatted(8), kernels.formatted(201)))
        .containsExactly("remark: f: VGPRs: {8 -> 201}");
    assertThat(between("clang-19: warning: unused\n", "clang: warning: unused\n")).isEmpty();
  }

  @Test
  void theRowOfSeveralChangesNamesTheLargest() {
    DifferenceCounter tally = new DifferenceCounter("old", "new");
    tally.compare(printing("a 100\nb 100\nc 8\nd 100\n"), printing("a 101\nb 102\nc 201\nd 99\n"));
    ToolchainDiff.Variant row = tally.result().rows(false).get(0);
    assertThat(row.text()).isEqualTo("c {8 -> 201} (and 3 like it)");
    assertThat(row.hunks()).containsExactly(ToolchainDiff.Hunk.of("c 8", "c 201"));
    assertThat(row.affected()).containsExactly(new ToolchainDiff.Affected("t", "t", 0, "run"));
  }

  @Test
  void anExcerptHoldsOnlyTheLinesThatDiffer() {
    String function = "define void @f() {\n  %s\n" + "  call void @g()\n".repeat(20) + "  %s\n}\n";
    DifferenceCounter tally = new DifferenceCounter("old", "new");
    tally.compare(printing(function.formatted("a", "b")), printing(function.formatted("x", "y")));
    assertThat(tally.result().rows(false).get(0).detail())
        .containsExactly("- a", "+ x", "- b", "+ y");
  }

  private static Transcript printing(String output) {
    return Transcript.of("t", "", Map.of("run", observe(output)), false);
  }

  @Test
  void noAddedDroppedOrAlteredOptionGoesUnnoticed() {
    List<String> pool =
        List.of(
            "-fa",
            "-fno-a",
            "-O1",
            "-O2",
            "-DX=1",
            "-DX=2",
            "-I /a",
            "-I /b",
            "-mllvm -x=1",
            "-mllvm -x=2",
            "-t=a,b",
            "-t=b,a",
            "-t=a",
            "-lm");
    Random random = new Random(13);
    for (int round = 0; round < 300; round++) {
      List<String> before = pool.stream().filter(flag -> random.nextInt(4) > 0).toList();
      List<String> after =
          pool.stream().filter(flag -> before.contains(flag) != (random.nextInt(12) == 0)).toList();
      assertThat(ofFlags(String.join(" ", before), String.join(" ", after)).isEmpty())
          .as("%s against %s", before, after)
          .isEqualTo(before.equals(after));
    }
  }

  @Test
  void theOrderInWhichNvccsThreadsStartTheirJobsIsNoChange() {
    String log =
        " > /tmp/tmpxft_0000aaaa_00000000-13_3b9e80d0_stdout 2>/tmp/tmpxft_0000aaaa_00000000-13_3b9e80d0_stderr\n";
    String compile = "#$ cicc -arch compute_NN a.ii -o aNN.ptx" + log;
    String assemble = "#$ ptxas -arch=sm_NN -O3 aNN.ptx -o aNN.cubin" + log;
    String oneByOne =
        (compile + assemble).replace("NN", "80") + (compile + assemble).replace("NN", "90");
    String mixed =
        compile.replace("NN", "90")
            + compile.replace("NN", "80")
            + assemble.replace("NN", "90")
            + assemble.replace("NN", "80");
    assertThat(between(oneByOne, mixed)).isEmpty();
    assertThat(between(oneByOne, mixed.replace("sm_90 -O3", "sm_90 -O0")))
        .singleElement()
        .asString()
        .contains("-O0");
    assertThat(between(oneByOne.replace(log, "\n"), mixed.replace(log, "\n"))).isNotEmpty();
  }
}
