package dev.jlit.runner.toolchain.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Tools;
import dev.jlit.runner.Workspace;
import dev.jlit.runner.result.ResultCode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JobLogTest {
  private static final String HIP =
      """
      Vendor clang version 22.1.0
      InstalledDir: /opt/rocm 7/bin
       "/opt/rocm 7/bin/clang" -cc1 -triple amdgcn-amd-amdhsa -emit-obj -mllvm -inline -target-cpu gfx90a \
      -resource-dir "/opt/rocm 7/lib/clang/22" -D "A=\\"b c\\"" -o /scratch/k-gfx90a-0a1b2c.o -x hip k.hip
       "/opt/rocm 7/bin/lld" -flavor gnu -plugin-opt=mcpu=gfx90a -o k.out /scratch/k-gfx90a-0a1b2c.o
      """;

  @Test
  void aJobHasItsToolRoleAndFiles() {
    Job job = JobLog.parse(HIP).jobs().get(0);
    assertThat(job.tool()).isEqualTo("cc1");
    assertThat(job.role().text()).isEqualTo("device amdgcn-amd-amdhsa gfx90a");
    assertThat(job.inputs()).containsExactly("k.hip");
    assertThat(job.outputs()).containsExactly("/scratch/k-gfx90a-0a1b2c.o");
  }

  @Test
  void theListOfFlagsHoldsNoTemporaryNameOrInstallPath() {
    assertThat(JobListing.flags(JobLog.parse(HIP)))
        .containsSubsequence(
            "cc1: device amdgcn-amd-amdhsa gfx90a",
            "  -mllvm -inline",
            "  -resource-dir <install>/lib/clang/<version>",
            "  -D A=\"b c\"",
            "  -o tmp1.o",
            "lld: device gfx90a",
            "  tmp1.o");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2026-03-01T10:00:00.1234567Z ",
        "[build] ",
        "12: ",
        "1>",
        "#8 0.512 ",
        "builder-1  | ",
        "[10:00:01] [3/9] ",
        "\u001b[0m",
        "      "
      })
  void whatALogPutsBeforeEachLineChangesNothing(String prefix) {
    String logged = HIP.lines().map(line -> prefix + line).collect(Collectors.joining("\r\n"));
    assertThat(JobLog.parse(logged)).isEqualTo(JobLog.parse(HIP));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "  ignore line: [ \"/usr/bin/ld\" -o a.out a.o]",
        "  \"command\": \"/usr/bin/cc -c a.c\",",
        "as well as -O2",
        "ld: error: cannot open -o",
        " /usr/local/include",
        "#$ PATH=/usr/bin -o"
      })
  void linesThatOnlyResembleJobsAreSkipped(String line) {
    assertThat(JobLog.parse(line).jobs()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "2026-03-01T10:00:00.1234567Z "})
  void theLinesThatCMakeWrapsAreJoinedAgain(String prefix) throws IOException {
    String wrapped =
        """
        CMake Error at probe.cmake:2 (message):
          The probe printed:

          #$ ptxas -arch=sm_80
          "/my
          files/a.ptx" -o a.cubin

           "/bin/ld" -o a.out a.o
           "/bin/ld" -o b.out b.o
        Call Stack (most recent call first):
          CMakeLists.txt:3 (include)
        """;
    byte[] log = wrapped.replaceAll("(?m)^", prefix).getBytes(UTF_8);
    List<Job> jobs = JobLog.read(new ByteArrayInputStream(log)).jobs();
    assertThat(jobs).flatMap(Job::inputs).containsExactly("/my files/a.ptx", "a.o", "b.o");
  }

  @Test
  void nvccsRedirectsAreOutputsExceptForItsThreadsLogs() {
    String log = "/tmp/tmpxft_00000db6_00000000-13_2cdd3c60_std";
    List<Job> jobs =
        JobLog.parse("#$ gcc -E a.cu > a.ii\n#$ ptxas a.ptx -m64 > %sout 2>%1$serr".formatted(log))
            .jobs();
    assertThat(jobs.get(0).inputs()).containsExactly("a.cu");
    assertThat(jobs.get(0).outputs()).containsExactly("a.ii");
    assertThat(jobs.get(1).flags()).map(JobFlag::text).containsExactly("a.ptx", "-m64");
  }

  @Test
  void windowsPathsKeepTheirBackslashesWhetherTheyAreEscapedOrNot() {
    String log =
        """
        #$ cl.exe -Fo"C:\\my work\\a.obj" /EHsc "-IC:\\CUDA\\include\\" "C:\\src\\$x\\a.cpp"
         "C:\\\\LLVM\\\\bin\\\\lld-link.EXE" "-out:C:\\\\a.exe" "C:\\\\my work\\\\a.obj"
        """;
    List<Job> jobs = JobLog.parse(log).jobs();
    assertThat(jobs).map(Job::tool).containsExactly("cl", "lld-link");
    assertThat(jobs.get(0).inputs()).containsExactly("C:\\src\\$x\\a.cpp");
    assertThat(jobs.get(0).outputs())
        .containsExactly("C:\\my work\\a.obj")
        .isEqualTo(jobs.get(1).inputs());
  }

  @Test
  void aWrapperIsNamedAsItNamesItselfWithWhatItReallyBuilt() {
    String log = "#$ _HERE_=/opt/cuda/bin\n" + HIP;
    assertThat(JobListing.table(JobLog.parse(log)).get(0)).isEqualTo("nvcc: 2 jobs for gfx90a");
  }

  @Test
  void quotedWordsComeBackWhateverTheyHold() {
    Random random = new Random(13);
    for (int round = 0; round < 500; round++) {
      List<String> words = new ArrayList<>(List.of("/bin/ld", "-o"));
      for (int count = 1 + random.nextInt(6); count > 0; count--) {
        words.add(
            random
                .ints(random.nextInt(8), 0, 12)
                .mapToObj(i -> " \"\\$'-=,/a.é".substring(i, i + 1))
                .collect(Collectors.joining()));
      }
      String line =
          words.stream()
              .map(word -> " \"" + word.replaceAll("[\"\\\\$]", "\\\\$0") + "\"")
              .collect(Collectors.joining());
      JobLog log = JobLog.parse(line);
      assertThat(log.jobs().get(0).flags().stream().flatMap(flag -> flag.words().stream()))
          .containsExactlyElementsOf(words.subList(1, words.size()));
      assertThat(JobListing.flags(log)).isNotEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"false", "true"})
  void runLinesCallItUnderEitherShell(String external, @TempDir Path folder) {
    Tools.require("gcc");
    Workspace suite =
        new Workspace(folder)
            .withPython(
                "config.test_format = lit.formats.ShTest(%s)"
                    .formatted(external.equals("true") ? "True" : "False"))
            .write(
                "a.test",
                "RUN: gcc -### -c -x c %s -o a.o 2>&1 | jlit jobs | FileCheck %s",
                "CHECK: gcc: 2 jobs",
                "CHECK-NEXT: 1 cc1 host {{.*}} a.test -> tmp1.s",
                "CHECK-NEXT: 2 as host tmp1.s -> a.o");
    assertThat(suite.runOne().code()).isEqualTo(ResultCode.PASS);
  }

  @Test
  void showPrintsWhatTheLinesFileCheckReceivedEvenIfAnEarlierOneFails(@TempDir Path folder) {
    Workspace suite =
        new Workspace(folder)
            .withToml()
            .write(
                "a.test",
                "RUN: echo one | FileCheck %s",
                "RUN: echo two \\",
                "RUN: | FileCheck %s",
                "CHECK: three");
    assertThat(suite.jlit("show", "a.test:3")).isEqualTo(new Workspace.Output(0, "two\n", ""));
  }
}
