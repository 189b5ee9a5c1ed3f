package dev.jlit.runner.ci.drift;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.result.ToolchainDiff;
import dev.jlit.runner.toolchain.NoiseMask;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DifferenceTest {
  private static final String CC1 =
      " \"/opt/a/bin/clang\" -cc1 -triple nvptx64 %s -o /tmp/k-0a1b2c.s -x cuda k.cu\n";

  private static List<String> between(String before, String after) {
    return Difference.between(observe(before), observe(after)).stream()
        .map(difference -> difference.subject() + ": " + difference.text())
        .toList();
  }

  private static Observation observe(String output) {
    return Observation.of(Observation.SUCCESS, output, "", NoiseMask.USUAL);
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
  void anOrderCountsOnlyWhereItDecides() {
    assertThat(ofFlags("-fa -fb -fa", "-fb -fa")).isEmpty();
    assertThat(ofFlags("-fa -fno-a", "-fno-a -fa")).containsExactly("device cc1: new order of -fa");
    assertThat(ofFlags("-I /a -I /b", "-I /b -I /a"))
        .containsExactly("device cc1: new order of -I");
  }

  @Test
  void aNewDefaultArchitectureIsOneChange() {
    String jobs =
        CC1.formatted("-target-cpu ARCH") + " \"/bin/ptxas\" --gpu-name ARCH /tmp/k-0a1b2c.s\n";
    assertThat(between(jobs.replace("ARCH", "sm_35"), jobs.replace("ARCH", "sm_52")))
        .containsOnly("architecture: sm_35 -> sm_52");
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
    return new Transcript(file, "", Map.of("run", observe(CC1.formatted(flags))), Map.of());
  }

  @Test
  void timersAndCompressionFiguresAreNoChange() {
    String report = "Compression rate: 2.4N\nTruncated MD5 hash: 0xNf\n   0.000N (100.0%)  Total\n";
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
        "define i32 @f() #%d {\n  ret i32 %d\n}\ndefine void @g() #%1$d {\n  ret void\n}\n";
    assertThat(Difference.between(observe(module.formatted(0, 1)), observe(module.formatted(3, 2))))
        .containsExactly(
            new Difference("functions", "functions", "f", List.of("- ret i32 1", "+ ret i32 2")));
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
}
