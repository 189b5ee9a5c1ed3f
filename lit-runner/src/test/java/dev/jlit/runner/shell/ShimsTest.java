package dev.jlit.runner.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.result.CommandResult;
import dev.jlit.runner.result.Ending;
import dev.jlit.runner.result.ScriptResult;
import dev.jlit.runner.suite.config.Substitution;
import dev.jlit.runner.suite.format.PreparedScript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class ShimsTest {
  @TempDir Path root;
  private Bench bench;

  @BeforeEach
  void setUp() throws IOException {
    bench = new Bench(root, "suite");
    bench.external = true;
    Files.writeString(
        bench.folder.resolve("deep"), "CHECK: {{" + "(".repeat(300) + "a" + ")".repeat(300) + "}}");
  }

  @AfterEach
  void noPipeOfACallIsLeft() throws IOException {
    try (Stream<Path> files = Files.walk(root.resolve("own"))) {
      assertThat(files.map(Path::toString)).noneMatch(name -> name.matches(".*\\.\\d+\\.(in|out)"));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "not FileCheck deep <a.txt",
        "! FileCheck --no-such-flag check <a.txt 2>/dev/null",
        "FileCheck deep <a.txt || true",
        "if count x <a.txt; then false; fi",
        "! split-file --no-such-flag a.txt parts",
        "! FileCheck check <.",
        "! FileCheck <(cat deep) <a.txt",
        "(ulimit -v 100000; ! FileCheck <(cat check) <b.txt)",
        "! not no-such-tool",
        "! not sh -c 'kill -KILL $PPID'",
        "not sh -c 'exit 127' || true",
        "! not",
        "! FileCheck $'caf\\351' <a.txt",
        "! split-file a.txt $'caf\\351'",
        "sleep 2 | timeout 0.5 FileCheck check || true",
        "JLIT_LINE=99 FileCheck deep <a.txt || true",
        "rm \"${JLIT_DESK#*:}\"; ! FileCheck deep <a.txt",
        "! no-such-tool 2>/dev/null; true",
        "! ./no-such-tool 2>&1 | cat",
        "./no-such-tool 2>/dev/null || true",
        "! /no/such/tool >/dev/null 2>&1; true",
        "if ./a.txt 2>/dev/null; then false; fi; true",
        "(./no-such-tool 2>&1 | cat >/dev/null; true)",
        "test -z \"$(./no-such-tool 2>/dev/null)\"",
        "./a.txt || true"
      })
  void nothingMakesAPassOfNoVerdict(String line) {
    ScriptResult result = bench.run(line, "true");
    assertThat(result.ending()).as(result.log()).isEqualTo(Ending.UNRESOLVED);
    assertThat(result.problem()).isNotEmpty();
  }

  @Test
  void callsThatFollowOrOverlapEachOtherGetTheirOwnInputAndVerdict() {
    bench.output(
        "echo 'CHECK: ok' >ok; echo 'CHECK: not found' >err",
        "for i in $(seq 9); do seq 99999 | count 1 && exit 1; echo ok | FileCheck ok || exit; done",
        "for i in $(seq 5); do echo no | not FileCheck ok 2>&1 | FileCheck err || exit; done");
  }

  /** A check file in {@code /dev/fd} takes a JVM of the shim's own. */
  @ParameterizedTest
  @ValueSource(strings = {"ok", "<(cat ok)"})
  @EnabledOnOs(OS.LINUX)
  void fileCheckGetsTheBytesOfItsArguments(String checks) {
    String check = "FileCheck " + checks + " <in ";
    bench.output(
        "echo 'CHECK: ok' >ok; printf 'ok caf\\351 \\360\\237\\222\\200\\n' >in",
        "not " + check + "--implicit-check-not=$'caf\\351 \\360\\237\\222\\200'",
        check + "--implicit-check-not=$'caf\\350'",
        "not " + check + "-DW=$'\\351' -DX=a --implicit-check-not='c[[X]]f[[W]]'",
        "FILECHECK_OPTS=--implicit-check-not=$'f\\351' not " + check,
        "printf -- '--implicit-check-not=f\\351' >words; not " + check + "@words");
  }

  @Test
  void noVerdictBelongsToItsLine() {
    ScriptResult result = bench.run("true", "! count x", "true");
    assertThat(result.runLines())
        .extracting(line -> line.problem())
        .containsExactly("", "count: invalid count argument 'x'", "");
  }

  @Test
  void failuresThatAreVerdictsCanBeNegated() {
    assertThat(
            bench.output(
                "! FileCheck check <b.txt",
                "not FileCheck no-file <a.txt",
                "not FileCheck <(cat check) <b.txt",
                "echo >/no/folder/file || true",
                "command -v no-such-tool || true"))
        .isEmpty();
  }

  @Test
  void aScriptThatAsksForAStatusMayExpect127() {
    bench.output(
        "sh -c 'exit 127'; test $? = 127",
        "sh -c 'exit 126' | cat; test ${PIPESTATUS[0]} = 126",
        "echo last; test $_ = last");
  }

  @Test
  void aProgramOfTheInternalShellCannotHideNoVerdict() {
    bench.external = false;
    assertThat(bench.output("sh -c '! FileCheck check <b.txt'")).isEmpty();
    assertThat(bench.run("sh -c '! FileCheck deep <a.txt'").ending()).isEqualTo(Ending.UNRESOLVED);
  }

  @Test
  void aShimThatCannotReachJlitStillCannotHideNoVerdict() {
    assertThat(bench.output("env -u JLIT_DESK FileCheck check <a.txt")).isEmpty();
    assertThat(bench.output("env -u JLIT_DESK not --crash dies")).isEmpty();
    assertThat(bench.run("! env -i PATH=$PATH count x").ending()).isEqualTo(Ending.UNRESOLVED);
    assertThat(bench.output("count 2 <a.txt")).isEmpty();
    bench.external = false;
    assertThat(bench.run("sh -c '! env -u JLIT_DESK not'").ending()).isEqualTo(Ending.UNRESOLVED);
  }

  @Test
  void aCallHasItsOwnFolderOptionsAndArguments() {
    bench.output(
        "mkdir 'a b'; cd 'a b'; printf 'X: [[V]]\\n' >'c\nd'",
        "echo 'é  z' | FILECHECK_OPTS=--check-prefix=X FileCheck 'c\nd' -D'V=é z'");
    assertThat(bench.output("FileCheck --version")).contains("jlit FileCheck");
  }

  @Test
  void inputIsReadOnlyIfTheToolNeedsIt() {
    assertThat(bench.output("{ FileCheck check --input-file a.txt; cat; } <b.txt"))
        .isEqualTo("one\nthree\n");
    assertThat(bench.output("seq 500000 | count 500000")).isEmpty();
  }

  @Test
  void inputStartsWhereTheLastReaderStoppedWhateverItComesFrom() {
    String rest = "{ read -r first; count 2; }";
    bench.output(
        "seq 3 | " + rest,
        "seq 3 >three; " + rest + " <three",
        "mkfifo named; seq 3 >named & { wait $!; " + rest + "; } <named",
        "seq 9 | { count 3 6<&0 <three; count 9; }",
        "FileCheck check --input-file a.txt <&-");
    assertThat(bench.output("seq 2 | { FileCheck check --input-file a.txt; cat; }"))
        .isEqualTo("1\n2\n");
  }

  @Test
  void aCallNeverUsesThePipesOfAnEarlierOne() {
    String desk = "\"${JLIT_DESK#*:}\"";
    bench.output(
        "ln " + desk + ".in old.in; ln " + desk + ".out old.out",
        "echo | count 1",
        "test -p " + desk + ".in && test -p " + desk + ".out",
        "test ! old.in -ef " + desk + ".in && test ! old.out -ef " + desk + ".out",
        "seq 2 | count 2");
  }

  @Test
  void manyCallsRunAtOnce() {
    bench.output("seq 40 | xargs -P 8 -I N sh -c 'seq N | count N 2>&1 | count 0'");
  }

  @Test
  void notKnowsACrashAfterTheTestHasRemovedItsTemporaryFolder() throws IOException {
    Path temporary = bench.scope.temporaryFolder().newPath().getParent();
    ScriptResult result =
        bench.run("rm -r " + temporary, "not both 137", "not --crash dies", "not dies");
    assertThat(result.ending()).as(result.log()).isEqualTo(Ending.FAILED);
    assertThat(result.runLines().get(3).commands().get(0).stderr()).contains("error: Killed");
  }

  @Test
  void aMismatchThatAloneFailsItsLineComesWithItsDiagnostics() {
    bench.keepGoing = true;
    ScriptResult result =
        bench.run(
            "cat b.txt | FileCheck check",
            "both 1 | FileCheck check",
            "! FileCheck check <b.txt; false");
    List<CommandResult> lines =
        result.runLines().stream().map(line -> line.commands().get(0)).toList();
    assertThat(lines.get(0).check().failures().get(0).check().name()).isEqualTo("CHECK-NEXT");
    assertThat(lines.subList(1, 3)).allMatch(line -> line.check() == null);
  }

  @Test
  void cancellingEndsAShimThatWaitsForInput() throws Exception {
    CompletableFuture<ScriptResult> run =
        CompletableFuture.supplyAsync(
            () -> bench.run("{ seq 100000; touch waiting; sleep 300; } | FileCheck check"));
    while (!Files.exists(bench.folder.resolve("waiting"))) {
      Thread.sleep(10);
    }
    bench.scope.cancel();
    assertThat(run.get().ending()).isEqualTo(Ending.CANCELLED);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aToolThatTheConfigSubstitutesIsAPathToOtherPrograms(boolean external) throws IOException {
    bench.external = external;
    bench.program("start", "test -x \"$1\" && exec \"$@\"");
    assertThat(bench.output("args FileCheck")).isEqualTo("[FileCheck]");
    bench.toolsByPath.putAll(
        PreparedScript.toolsByPath(List.of(Substitution.regex("\\bFileCheck\\b", "FileCheck"))));
    assertThat(bench.output("start FileCheck check <a.txt", "args FileCheck/x"))
        .isEqualTo("[FileCheck/x]");
    bench.output("echo 'FileCheck check <a.txt' >later", "sh later");
    assertThat(bench.run("not start FileCheck deep <a.txt").ending().isVerdict()).isFalse();
  }

  @Test
  void aCrossCheckUnderBashNamesBothVerdicts() throws IOException {
    bench.crossCheck = bench.program("other", "cat >/dev/null");
    assertThat(bench.output("FileCheck check <a.txt")).isEmpty();
    assertThat(bench.run("not FileCheck check <b.txt").problem()).contains("other passed");
  }
}
