package dev.jlit.runner.ci.drift;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Tools;
import dev.jlit.runner.Workspace;
import dev.jlit.runner.toolchain.jobs.JobLog;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompileCommandsTest {
  @TempDir Path folder;

  @Test
  void aCommandIsNoShellScript() throws IOException {
    assertThat(
            CommandWords.DATABASE.split(
                "cc -DA=1<<3|x;$y -DB=\\\"s\\\" -DC=it's '-DD=\"a b\"' \"-DE=\\n\""))
        .containsExactly("cc", "-DA=1<<3|x;$y", "-DB=\"s\"", "-DC=it's", "-DD=\"a b\"", "-DE=\\n");
  }

  @Test
  void anOptionsFileOfNvccLosesAQuoteUnlessItIsEscapedTwice() throws IOException {
    assertThat(CommandWords.NVCC.split("-DA=\"x y\" -DB='p' -DC=\\\"q\\\" -DD=\\\\\\\"r"))
        .containsExactly("-DA=x y", "-DB='p'", "-DC=q", "-DD=\\\"r");
  }

  @ParameterizedTest
  @CsvSource({"GNU, posix", "WINDOWS, windows"})
  void aResponseFileHasTheWordsThatClangFindsInIt(CommandWords rules, String quoting)
      throws IOException {
    Tools.require("clang-22");
    Random random = new Random(24);
    StringBuilder text = new StringBuilder();
    for (int line = 0; line < 200; line++) {
      List<String> pieces =
          List.of(
              "a",
              "|",
              ";",
              "<<",
              "#",
              "\\\"",
              "\\\\",
              "\\x",
              "\"b c\"",
              "\"d\\\"\"",
              "'e'",
              "\"\"");
      text.append("-DM=")
          .append(
              random
                  .ints(4, 0, pieces.size())
                  .mapToObj(pieces::get)
                  .collect(Collectors.joining("x")))
          .append("x\n");
    }
    Workspace place = new Workspace(folder).write("flags", text.toString().getBytes(UTF_8));
    String log =
        place
            .launch(
                List.of(
                    "clang-22",
                    "--rsp-quoting=" + quoting,
                    "-###",
                    "-E",
                    "-xc",
                    "/dev/null",
                    "@flags"))
            .finish()
            .err();
    assertThat(rules.split(text.toString()))
        .containsExactlyElementsOf(
            JobLog.parse(log).jobs().get(0).flags().stream()
                .filter(flag -> flag.text().startsWith("-D M="))
                .map(flag -> "-D" + flag.words().get(1))
                .toList());
  }

  @Test
  void aWrapperIsComparedAndNoUnreadableCommandStopsIt() {
    Tools.require("clang-22");
    String entry = "{\"directory\": \"%s\", \"file\": \"%s\", \"command\": \"%s\"}";
    Workspace build =
        new Workspace(folder)
            .write("a.c", "")
            .write("b.c", "")
            .write("old/mpicxx", "#!/bin/sh", "exec clang-22 \"$@\"")
            .write("new/mpicxx", "#!/bin/sh", "exec clang-22 -DNEWER \"$@\"")
            .write(
                "db.json",
                List.of(
                        entry.formatted(".", "a.c", "/gone/mpicxx -c a.c"),
                        entry.formatted(".", "b.c", "mpicxx @b.modmap -c b.c"),
                        entry.formatted(".", "c.c", "mpicxx \\\"-c c.c"),
                        entry.formatted("gone", "../d.c", "mpicxx -c d.c"))
                    .toString());
    for (String wrapper : List.of("old/mpicxx", "new/mpicxx")) {
      assertThat(build.path(wrapper).toFile().setExecutable(true)).isTrue();
    }
    String matrix = "--matrix=mpicxx=" + build.path("old/mpicxx") + "," + build.path("new/mpicxx");
    assertThat(build.jlit("diff", "db.json", matrix).out())
        .contains("changes in 2 of 2", "+ -D NEWER")
        .contains("a response file does not exist", "a quote is not closed", "folder is missing");
  }
}
