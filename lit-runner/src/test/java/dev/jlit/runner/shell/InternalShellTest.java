package dev.jlit.runner.shell;

import static dev.jlit.runner.result.RunLineResult.Status.FAILED;
import static dev.jlit.runner.result.RunLineResult.Status.NOT_RUN;
import static dev.jlit.runner.result.RunLineResult.Status.PASSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.result.CommandResult;
import dev.jlit.runner.result.Ending;
import dev.jlit.runner.result.ScriptResult;
import dev.jlit.runner.shell.syntax.ShellText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class InternalShellTest {
  @TempDir Path root;
  private Bench bench;

  @BeforeEach
  void setUp() throws IOException {
    bench = new Bench(root, "suite");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      textBlock =
          """
      args a'b'"c" '' a\\ b => [abc][][a b]
      args "q\\"q" "b\\\\s" "n\\n" "\\$" 'n\\n' => [q"q][b\\s][n\\n][$][n\\n]
      args $HOME #x (a) {a,b} '|' "&&" => [$HOME][#x][(a)][{a,b}][|][&&]
      args '*.txt' *.none [ab].txt => [*.txt][*.none][[ab].txt]
      args a;args b&&args c|cat => [a][b][c]
      args \\( a\\( *.txt; true => [\\(][a(][*.txt]
      mkdir x x; mkdir .; ls -d x => x\\n
      args a || args b && args c ; args d => [a][c][d]
      false && args a || args b => [b]
      args a2>x 2 >y; cat y => [a2][2]
      echo -ne a => -ne a\\n
      echo -n -e 'a\\x41\\101\\q' => aAA\\q
      echo -ne 'a\\x41\\0101\\cz' | cat => aAA
      echo -nE 'a\\t' | cat => a\\t
      both 0 2>&1 | cat => out1\\nerr1\\nout2\\n
      both 0 2>&1 >/dev/null | cat => err1\\n
      both 0 >x 2>&1; cat x => out1\\nerr1\\nout2\\n
      both 0 &>x; both 0 2>>x >>y; cat x y => out1\\nerr1\\nout2\\nerr1\\nout1\\nout2\\n
      not cat none 2>&1 | tr -d '[]' => Errno 2 No such file or directory: 'none'\\n
      sort -r <a.txt | cat /dev/stdin => two\\none\\n
      echo x >a.t*; cat a.txt => x\\n
      cat a.txt | sort -r | cat | tr o 0 | cat => tw0\\n0ne\\n
      cat; sort; args done => [done]
      A=1 B='2 3' printenv A B => 1\\n2 3\\n
      export A=1; env -u A B=2 sh -c 'echo $A$B'; printenv A => 2\\n1\\n
      export A=1; unset A; not printenv A; args gone => [gone]
      env -i B=2 A=1 | cat => A=1\\nB=2\\n
      env -i A=1 printenv => A=1\\n
      not env a.b=1 printenv a.b PWD => 1\\n
      mkdir -p x/y; pushd x; cd y; touch f; popd; ls x/y => f\\n
      umask 027; ulimit -n 50; not sh -c 'umask; ulimit -n; false' => 0027\\n50\\n
      ulimit -n 60; sh -c 'ulimit -n' => 60\\n
      echo -n 'x  *' >w; env A=%{readfile:w} printenv A => x  *\\n
      : anything; args a => [a]
      """)
  void aLinePrintsWhatItDoesUnderLit(String line, String expected) {
    assertThat(bench.output(line).replace("\n", "\\n")).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      textBlock =
          """
      both 2 | both 3 | true => FAILED 3
      env | false => FAILED 1
      not both 3 => PASSED 0
      not both 0 => FAILED 1
      not not both 3 => FAILED 1
      not both 134 => PASSED 0
      not sh -c 'exit 1' => PASSED 0
      not dies => FAILED 1
      not not dies => FAILED 1
      ! dies => PASSED 0
      not --crash dies => PASSED 0
      not --crash both 137 => FAILED 1
      not --crash not dies => FAILED 1
      not --crash cat none => FAILED 1
      not --crash dies 2>&1 | count 1 => PASSED 0
      not both 141 => UNRESOLVED 1
      not rm none => PASSED 0
      not => UNRESOLVED 127
      no-such-tool || true => REFUSED 127
      not no-such-tool => UNRESOLVED 127
      true | ./no-such-tool | true => REFUSED 127
      sh -c no-such-tool => REFUSED 127
      not ./a.txt => UNRESOLVED 127
      not rm -q x => UNRESOLVED 127
      cd . | cat => REFUSED 127
      env A=1 echo a => REFUSED 127
      echo a 2>x => REFUSED 127
      args 3>x => REFUSED 127
      args >*.txt => REFUSED 127
      popd => REFUSED 127
      ulimit -n many => REFUSED 127
      args %{readfile:none} => REFUSED 127
      cd none; not count 1 => UNRESOLVED 127
      cd none; not true => UNRESOLVED 127
      not cat <none => UNRESOLVED 1
      not true >no/such => UNRESOLVED 1
      """)
  void aLineEndsAsItShould(String line, String expected) {
    ScriptResult result = bench.run(line);
    assertThat(result.ending() + " " + result.exitStatus()).as(result.log()).isEqualTo(expected);
    assertThat(bench.tmp).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"echo 'open", "cat |", "true &", "a & b", "a ;", "> x a", "a >", "a << x", "\"\""})
  void aSyntaxErrorStopsTheScriptBeforeItsFirstLine(String line) {
    ScriptResult result = bench.run("touch ran", line);
    assertThat(result.ending()).isEqualTo(Ending.UNRESOLVED);
    assertThat(result.log()).contains("# shell parser error on RUN: at line 2: " + line);
    assertThat(bench.folder.resolve("ran")).doesNotExist();
  }

  @Test
  void theLogHasTheFormatOfLit() {
    assertThat(bench.run("echo 'a b'", "", "both 3 >x", "true").log())
        .isEqualTo(
            """
            Exit Code: 3

            Command Output (stdout):
            --
            # RUN: at line 1
            echo 'a b'
            # executed command: echo 'a b'
            # .---command stdout------------
            # | a b
            # `-----------------------------
            # RUN: at line 2 has no command after substitutions
            # RUN: at line 3
            both 3 >x
            # executed command: both 3
            # .---redirected output from 'x'
            # | out1
            # | out2
            # `-----------------------------
            # .---command stderr------------
            # | err1
            # `-----------------------------
            # error: command failed with exit status: 3

            --
            """);
  }

  @Test
  void withoutPipefailTheLastCommandDecides() {
    bench.pipefail = false;
    assertThat(Bench.statuses(bench.run("false | true", "true | false")))
        .containsExactly(PASSED, FAILED);
  }

  @Test
  void globsGiveSortedAbsolutePathsAndSkipHiddenFiles() {
    assertThat(bench.output("touch .h.txt", "args *.txt [!a].tx?").replace(bench.folder + "/", "/"))
        .isEqualTo("[/a.txt][/b.txt][/b.txt]");
  }

  @Test
  void aProgramSeesItsNameAsWritten() {
    assertThat(bench.output("cp /bin/sh ../bin/mine", "echo 'echo $0' | mine")).isEqualTo("mine\n");
  }

  @Test
  void aProgramThatALineCreatesIsFoundByTheNext() {
    String script = "cp ../bin/args ../bin/basename";
    assertThat(bench.output("basename x/y", script, "basename x/y")).isEqualTo("y\n[x/y]");
  }

  @Test
  void notDoesNotPassOnAProgramThatCannotStart() throws IOException {
    Files.writeString(bench.program("broken", ""), "#!/no/such/interpreter\n");
    assertThat(bench.run("not broken").log())
        .contains("Could not create process", "Exit Code: 127");
  }

  @Test
  void aFailedCheckKeepsItsDiagnostics() {
    ScriptResult result =
        bench.run("cat a.txt | FileCheck check | count 0", "FileCheck check <b.txt");
    assertThat(Bench.statuses(result)).containsExactly(PASSED, FAILED);
    CommandResult fileCheck = result.runLines().get(1).commands().get(0);
    assertThat(fileCheck.check().failures()).hasSize(1);
    assertThat(fileCheck.stderr()).contains("check:2:");
  }

  @Test
  void fileCheckHasTheFolderEnvironmentAndInputOfItsCommand() {
    String check = "env FILECHECK_OPTS=--allow-empty FileCheck c";
    String named = "cat a.txt | FileCheck check --input-file /dev/stdin";
    assertThat(bench.output(named, "mkdir x; cd x; echo 'CHECK-NOT: a' >c", check)).isEmpty();
  }

  @Test
  void keepGoingRunsOnUntilAFailedLineChangesTheState() {
    String[] lines = {"both 2", "true", "none", "false && cd x", "true"};
    assertThat(Bench.statuses(bench.run(lines)))
        .containsExactly(FAILED, NOT_RUN, NOT_RUN, NOT_RUN, NOT_RUN);
    bench.keepGoing = true;
    for (boolean external : List.of(false, true)) {
      bench.external = external;
      ScriptResult result = bench.run(lines);
      assertThat(Bench.statuses(result)).containsExactly(FAILED, PASSED, FAILED, FAILED, NOT_RUN);
      assertThat(result.ending() + " " + result.exitStatus()).isEqualTo("FAILED 2");
      assertThat(bench.run("false", "true").ending()).isEqualTo(Ending.FAILED);
    }
  }

  @Test
  void aJavaCommandWinsOverABuiltInAndItsExceptionIsACrash() {
    bench.javaCommands.put(
        "cat",
        call -> {
          call.stdout().write(call.stdin().readAllBytes().length + '0');
          return Integer.parseInt(call.args().get(0));
        });
    assertThat(bench.output("args a | cat 0 | sort", "not cat 1", "not --crash cat x"))
        .isEqualTo("3\n00");
    assertThat(bench.run("not cat x").log()).contains("Exit Code: 1", "NumberFormatException");
  }

  @Test
  void anExternalToolComesFromPath() throws IOException {
    bench.program("FileCheck", "echo theirs");
    assertThat(bench.output("FileCheck check <a.txt")).isEmpty();
    bench.externalTools.add("FileCheck");
    assertThat(bench.output("FileCheck check <a.txt")).isEqualTo("theirs\n");
  }

  @Test
  void theWrapperPrecedesProgramsButNotBuiltIns() {
    bench.wrapper = List.of("args", "-q");
    assertThat(bench.output("sort x", "echo a")).isEqualTo("[-q][sort][x]a\n");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCrossCheckThatDisagreesLeavesTheScriptUnresolved(boolean external) throws IOException {
    bench.external = external;
    bench.crossCheck = bench.program("other", "grep -q one");
    assertThat(bench.output("cat a.txt | FileCheck check")).isEmpty();
    ScriptResult result = bench.run("cat b.txt | not FileCheck check");
    assertThat(result.ending()).isEqualTo(Ending.UNRESOLVED);
    assertThat(result.problem()).contains("FileCheck failed with status 1", "other passed");
    assertThat(bench.tmp).isEmptyDirectory();
  }

  @Test
  void otherProgramsFindOurTools() {
    assertThat(bench.output("sh -c 'cat a.txt | count 2 && echo counted'")).isEqualTo("counted\n");
  }

  @Test
  void bytesThatAreNoTextDoNoHarm() {
    assertThat(bench.output("printf '\\377\\000' >x", "cat x | cat -v", "cat x"))
        .isEqualTo("M-^?^@\uFFFD\0");
    for (String line :
        List.of(
            "args %{readfile:x}",
            "cat %{readfile:x}", "cd %{readfile:x}", "A=%{readfile:x} true", "args >a\0b")) {
      assertThat(bench.run(line).ending())
          .as(line)
          .isIn(Ending.FAILED, Ending.REFUSED, Ending.UNRESOLVED);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
      not clang -c x.cu 2>&1 >/dev/null | FileCheck x.cu => true
      A=1 env B=2 sort <x && cat -I . => true
      clang -### -o x && clang -o - && clang -o /dev/null => true
      clang -c x.c -o x.o => false
      clang >x => false
      clang &>x => false
      true && cd x => false
      not /bin/rm x => false
      ls | xargs touch => false
      sed -i s/a/b/ x => false
      export A=1 => false
      A=1 => false
      cat | => false
      """)
  void aLineIsIndependentIfItChangesNothing(String line, boolean independent) {
    assertThat(Shell.isIndependent(new ShellText(line))).isEqualTo(independent);
  }
}
