package dev.jlit.runner.ci.drift;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.jlit.runner.Tools;
import dev.jlit.runner.Workspace;
import dev.jlit.runner.os.warm.WriteLimit;
import dev.jlit.runner.util.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiffCommandTest {
  private static final String MATRIX = "--matrix=clang=clang-19,clang-22";
  private static final String NEW_FLAG = "device cc1 +\\+ -fno-threadsafe-statics +";

  @TempDir Path folder;
  private Workspace suite;

  @BeforeEach
  void writeTests() {
    Tools.require("clang-19");
    Tools.require("clang-22");
    suite = new Workspace(folder).withToml("[tools]", "clang = { names = ['clang-22'] }");
    String run = "RUN: %clang -### -x hip -nogpuinc -nogpulib --offload-arch=gfx906 -c %s 2>&1";
    suite.write("a.test", run).write("b.test", "", run + " | FileCheck %s", "CHECK: lld");
  }

  @Test
  void eachChangeIsListedOnceWithACountAndAnExample() {
    Workspace.Output output = suite.jlit("diff", ".", MATRIX);
    assertThat(output.status()).isEqualTo(1);
    assertThat(output.out())
        .startsWith("clang=clang-19 -> clang=clang-22: changes in 2 of 2 commands")
        .containsPattern(NEW_FLAG + "2 commands +a.test:1")
        .containsOnlyOnce("-fno-threadsafe-statics")
        .doesNotContain("llvm-19", "cuid");
  }

  @Test
  void aSnapshotStandsInForAToolchainInAnotherCheckout() {
    suite.jlit("diff", ".", "-Dclang=clang-19", "--write-snapshot", "old.json");
    Workspace moved = new Workspace(folder.resolve("mo ved"));
    for (String name : List.of("lit.toml", "a.test", "b.test")) {
      moved.write(name, "", suite.read(name));
    }
    Workspace.Output same =
        moved.jlit(
            "diff",
            ".",
            "-Dclang=clang-19",
            "--snapshot",
            "../old.json",
            "--write-snapshot",
            "new.json");
    assertThat(same.status()).as(same.out()).isZero();
    assertThat(moved.read("new.json"))
        .isEqualTo(suite.read("old.json"))
        .doesNotContain(folder.toString());
    assertThat(moved.jlit("diff", ".", "--snapshot", "../old.json").out())
        .containsPattern(NEW_FLAG);
  }

  @Test
  void aSnapshotOfALaterFormatIsNeitherReadNorReplaced() {
    suite.write("s.json", "{\"jlitSnapshot\": 3}");
    assertThat(suite.jlit("diff", ".", "--snapshot", "s.json").err()).contains("use a newer jlit");
    assertThat(suite.jlit("diff", ".", "--write-snapshot", "s.json").status()).isEqualTo(2);
    assertThat(suite.read("s.json")).contains("3");
  }

  @Test
  void aCommandThatNeverRanIsNotCalledUnchanged() {
    suite.write("c.test", "RUN: no-such-tool %clang");
    Workspace.Output output = suite.jlit("diff", "c.test", MATRIX);
    assertThat(output.status()).isEqualTo(2);
    assertThat(output.out()).contains("Not compared", "no-such-tool");
  }

  @Test
  void testsThatRunNoToolAreNotCalledUnchanged() {
    suite.write("c.test", "RUN: echo %clang");
    Workspace.Output output = suite.jlit("diff", "c.test", MATRIX);
    assertThat(output.status()).isEqualTo(2);
    assertThat(output.err()).contains("no tool ran under both toolchains");
  }

  @Test
  void underAnExternalShellWhatFileCheckReceivesIsCompared() {
    Workspace bash =
        new Workspace(folder.resolve("bash"))
            .withPython(
                "config.test_format = lit.formats.ShTest(True)",
                "config.substitutions.append(('%word', lit_config.params['word']))")
            .write("a.test", "RUN: echo %word | FileCheck %s", "RUN: echo > %t", "CHECK: old");
    assertThat(bash.jlit("diff", ".", "--matrix=word=old,new").out())
        .containsPattern("output +\\{old -> new} +1 command +a.test:1")
        .contains(
            "Not compared: an external shell hides its pipes and files (1 command, such as a.test:2)");
  }

  @Test
  void aMergeOfShardsShowsTheTableOfTheWholeRun() {
    String table = suite.jlit("diff", ".", MATRIX).out();
    suite.jlit(".", MATRIX, "--num-shards=2", "--run-shard=1", "-o", "1.json");
    suite.jlit(".", MATRIX, "--num-shards=2", "--run-shard=2", "-o", "2.json");
    assertThat(suite.jlit("merge", "2.json", "1.json", "--markdown=r.md", "--html=r.html").out())
        .contains(table);
    assertThat(suite.read("r.md"))
        .contains("| `device cc1` | `+ -fno-threadsafe-statics` | `2` | `a.test:1` |");
    assertThat(suite.read("r.html")).contains("+ -fno-threadsafe-statics");
  }

  @Test
  void aBuildIsComparedWithoutAnyChangeToIt() throws IOException {
    suite
        .write("k.hip", "")
        .write("build/k.o", "kept")
        .write("build/flags.rsp", "-x hip -nogpuinc -nogpulib -MJ k.o")
        .write(
            "build/compile_commands.json",
            """
            [{"directory": ".", "file": "../k.hip", "command": "ccache /gone/clang++-15 @flags.rsp \
            --serialize-diagnostics k.dia -MD -MF k.d -o k.o -c ../k.hip > log && touch ran"}]
            """);
    Workspace.Output output = suite.jlit("diff", "build/compile_commands.json", MATRIX);
    assertThat(output.out()).as(output.err()).containsPattern(NEW_FLAG + "1 command +k.hip");
    assertThat(FileTrees.names(folder.resolve("build")))
        .containsExactlyInAnyOrder("compile_commands.json", "flags.rsp", "k.o");
    assertThat(suite.read("build/k.o")).isEqualTo("kept\n");
  }

  @Test
  void whereWritesCannotBeRefusedTheKnownOnesAreStillAvoided() {
    Tools.require("gcc");
    build("gcc -save-temps -fcompare-debug -c a.c", "clang-22 --config ./x.cfg -c a.c");
    suite.write("b/x.cfg", "-MJ a.o").variable("GCC_COMPARE_DEBUG", "1");
    Workspace.Output output = suite.jlitWithoutJna("diff", "b/db.json", "--write-snapshot=s");
    assertThat(output.err()).isEmpty();
    assertThat(output.out()).contains("Wrote s");
    assertThat(suite.read("b/a.o")).isEqualTo("kept\n");
  }

  @Test
  void noCompilerChangesABuildWhateverItIsTold() throws Exception {
    FutureTask<Boolean> canConfine = new FutureTask<>(() -> WriteLimit.confineThisThread(folder));
    new Thread(canConfine).start();
    assumeTrue(canConfine.get(), "needs Landlock");
    build("clang-22 --config ./x.cfg -c a.c", "../cc -c a.c");
    suite.write("b/x.cfg", "-gen-reproducer -fcrash-diagnostics-dir=new -fproc-stat-report=a.o");
    suite.write("cc", "#!/bin/sh", "echo >a.o", "rm -f $PWD/a.c", "exec clang-22 \"$@\"");
    assertThat(suite.path("cc").toFile().setExecutable(true)).isTrue();
    assertThat(suite.jlit("diff", "b/db.json", "--write-snapshot=s").out()).contains("Wrote s");
    assertThat(suite.read("b/a.o")).isEqualTo("kept\n");
    assertThat(FileTrees.names(suite.path("b")))
        .containsExactlyInAnyOrder("a.c", "a.o", "x.cfg", "db.json");
  }

  private void build(String first, String second) {
    String entry = "{\"directory\": \".\", \"file\": \"a.c\", \"command\": \"%s\"}";
    suite.write("b/a.c", "int a;").write("b/a.o", "kept");
    suite.write("b/db.json", "[", entry.formatted(first), ",", entry.formatted(second), "]");
  }

  @Test
  void aTestThatIsGoneDiffersButOneOutsideThePathsIsKept() throws IOException {
    suite.write("sub/c.test", "RUN: uname").write("sub/d.test", "RUN: uname -m");
    suite.jlit("diff", "sub", "--write-snapshot", "s.json");
    String whole = suite.read("s.json");
    Workspace.Output part =
        suite.jlit("diff", "sub/c.test", "--snapshot", "s.json", "--write-snapshot", "s.json");
    assertThat(part.status()).as(part.out()).isZero();
    assertThat(part.out()).contains("outside the paths given: 1");
    assertThat(suite.read("s.json")).isEqualTo(whole);

    Files.delete(suite.path("sub/d.test"));
    Workspace.Output gone = suite.jlit("diff", "sub", "--snapshot", "s.json");
    assertThat(gone.status()).isEqualTo(1);
    assertThat(gone.out()).contains("not run by this run", "sub/d.test");
  }
}
