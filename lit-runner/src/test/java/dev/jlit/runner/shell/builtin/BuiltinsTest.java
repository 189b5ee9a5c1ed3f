package dev.jlit.runner.shell.builtin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.command.Invocation;
import dev.jlit.runner.shell.builtin.LineMatcher.Region;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected texts are what LLVM 22's commands print. */
class BuiltinsTest {
  @TempDir Path folder;

  /** The status, a colon, and both outputs with the folder left out. Input is one char per byte. */
  private String run(String stdin, String commandLine) throws Exception {
    List<String> words = List.of(commandLine.split(" ", -1));
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    ByteArrayInputStream input = new ByteArrayInputStream(stdin.getBytes(ISO_8859_1));
    Invocation call =
        new Invocation(words.subList(1, words.size()), folder, Map.of(), input, output, output);
    try {
      int status = Builtins.tool(words.get(0)).run(call);
      return status + ":" + output.toString(UTF_8).replace(folder + "/", "");
    } catch (RefusedUsageException e) {
      return "refused:" + e.getMessage() + "\n";
    }
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      textBlock =
          """
      a\\nb => count 1 => 0:
      a\\nb => count 2 => 1:Expected 2 lines, got 1.\\n
      a => count 1x => refused:count: invalid count argument '1x'\\n
      a\\t\\1\\177\\351\\212\\r\\n => cat -v => 0:a\\t^A^?M-iM-^J^M\\n
      x => cat a none a => 1:one\\ntwo\\n[Errno 2] No such file or directory: 'none'\\n
      x => cat -n a => refused:Unsupported: 'cat':  option -n not recognized\\n
      x => cat . => 1:[Errno 21] Is a directory: '.'\\n
      one\\ntwo\\n => diff a - => 0:
      one\\r\\ntwo\\r\\n => diff --strip-trailing-cr a - => 0:
      one\\s\\n\\ttwo => diff -b a - => 0:
      o ne\\ntwo\\n => diff a - -w => 0:
      one\\nthree\\n => diff -I t a - => 0:
      one\\n z\\ntwo\\n => diff -w -I \\sz a - => 0:
      o ne\\ntwo\\n => diff -bU0 a - => 1:--- a\\n+++ -\\n@@ -1 +1 @@\\n-one\\n+o ne\\n
      one\\n\\377\\n => diff a - => 1:--- a\\n+++ -\\n@@ -1,2 +1,2 @@\\n one\\n-two\\n+\\\\xff\\n
      one\\n => diff a - => 1:*** a\\n--- -\\n***************\\n*** 1,2 ****\\n  one\\n- two\\n--- 1 ----\\n
      x\\ntwo\\n => diff - a => 1:*** -\\n--- a\\n***************\\n*** 1,2 ****\\n! x\\n  two\\n--- 1,2 ----\\n! one\\n  two\\n
      x => diff a none => 1:Error: 'diff' command failed, [Errno 2] No such file or directory: 'none'\\n
      x => diff a => refused:Error: missing or extra operand\\n
      x => diff -U-1 a a => refused:Error: invalid '-U' argument: -1\\n
      x => split-file a out => 1:split-file: error: a: no part separator was found\\n
      x => ~split-file a ~ => 1:split-file: error: output directory is not specified\\n
      ;--- p\\n;--- p\\n => split-file - out => 1:-:2: error: ';--- p' occurs more than once\\n
      ;--- p\\n;--- \\n => split-file - out => 1:-:2: error: empty part name\\n
      ;--- p\\n => split-file - /dev/null => 1:split-file: error: /dev/null: output cannot be a special file\\n
      """)
  void aCommandAnswersAsTheReferenceDoes(String stdin, String commandLine, String expected)
      throws Exception {
    write("a", "one\ntwo\n");
    assertThat(run(stdin.translateEscapes(), commandLine)).isEqualTo(expected.translateEscapes());
  }

  @Test
  void splitFileKeepsBytesAndCanKeepLineNumbers() throws Exception {
    write("out", "a file that is in the way");
    assertThat(run("x\n//--- a\r\n1\r\n--- no\n#--- sub/b\nlast", "split-file - out"))
        .isEqualTo("0:");
    assertThat(run("", "cat out/a out/sub/b")).isEqualTo("0:1\r\n--- no\nlast");
    assertThat(run("x\n#--- a\n3\n", "split-file --leading-lines - out")).isEqualTo("0:");
    assertThat(run("", "cat out/a")).isEqualTo("0:\n\n3\n");
  }

  @Test
  void diffComparesTreesAndSurvivesALoop() throws Exception {
    for (String name : List.of("d/same", "e/same", "d/s/x", "e/s/y", "d/k/z", "e/k")) {
      write(name, "");
    }
    Files.createSymbolicLink(folder.resolve("d/loop"), Path.of("."));
    Files.createSymbolicLink(folder.resolve("e/loop"), Path.of("."));
    assertThat(run("", "diff -r d e"))
        .isEqualTo(
            """
            1:File d/k is a directory while file e/k is a regular empty file
            Only in d/s: x
            Only in e/s: y
            """);
  }

  @Test
  void applyingTheChangesToOneFileGivesTheOther() throws IOException {
    Random random = new Random(1);
    for (int round = 0; round < 300; round++) {
      int kinds = 2 + random.nextInt(100);
      List<String> a =
          random.ints(random.nextInt(300), 0, kinds).mapToObj(String::valueOf).toList();
      List<String> b =
          random.ints(random.nextInt(300), 0, kinds).mapToObj(String::valueOf).toList();
      List<String> patched = new ArrayList<>();
      int next = 0;
      for (Region change : LineMatcher.changes(a, b)) {
        patched.addAll(a.subList(next, change.aStart()));
        patched.addAll(b.subList(change.bStart(), change.bEnd()));
        next = change.aEnd();
      }
      patched.addAll(a.subList(next, a.size()));
      assertThat(patched).isEqualTo(b);
    }
  }

  @Test
  void evenlySpacedChangesInALongFileAreEachFoundAlone() throws IOException {
    List<String> a = IntStream.range(0, 300_000).mapToObj(n -> "line " + n).toList();
    List<String> b = new ArrayList<>(a);
    List<Region> expected = new ArrayList<>();
    for (int n = 0; n < b.size(); n += 50) {
      b.set(n, "changed " + n);
      expected.add(new Region(n, n + 1, n, n + 1));
    }
    assertThat(LineMatcher.changes(a, b)).isEqualTo(expected);
  }
}
