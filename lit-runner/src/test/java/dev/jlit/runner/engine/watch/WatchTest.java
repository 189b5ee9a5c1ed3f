package dev.jlit.runner.engine.watch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WatchTest {
  private Workspace.Started jlit;
  private int rounds;
  private int seen;

  /** Waits for the next run to end, and gives its result lines without their counts. */
  private List<String> nextRound() throws InterruptedException {
    rounds++;
    Workspace.await(() -> read(jlit.err()).split("watching for changes", -1).length > rounds);
    String out = read(jlit.out());
    String fresh = out.substring(seen);
    seen = out.length();
    return fresh
        .lines()
        .filter(line -> line.matches("(PASS|FAIL): .*"))
        .map(line -> line.replaceAll(" \\(.*", ""))
        .toList();
  }

  private static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void onlyTheTestsThatAChangeConcernsRunAgain(@TempDir Path folder) throws InterruptedException {
    Workspace suite = new Workspace(folder).withToml().write("Inputs/data.txt", "yes");
    suite.write("a.test", "RUN: grep yes %S/Inputs/data.txt");
    suite.write("b.test", "RUN: date > litter.txt");
    jlit = suite.start(".", "--watch");
    try {
      assertThat(nextRound()).hasSize(2);
      suite.write("b.test", "RUN: date > litter.txt && false");
      assertThat(nextRound()).containsExactly("FAIL: s :: b.test");
      suite.write("Inputs/data.txt", "no");
      assertThat(nextRound()).containsExactly("FAIL: s :: a.test");
      suite.write("new/c.test", "RUN: true");
      assertThat(nextRound()).containsExactly("PASS: s :: new/c.test");
      suite.write("lit.toml", "name = ");
      assertThat(nextRound()).isEmpty();
      assertThat(read(jlit.err())).contains("jlit: error: ");
      suite.withToml("timeout = 50");
      assertThat(nextRound()).hasSize(3);
    } finally {
      jlit.process().destroy();
    }
    assertThat(jlit.finish().status()).isEqualTo(143);
  }

  @Test
  void aRebuiltToolRerunsItsTestsAndKeysRerunTheRest(@TempDir Path folder) throws Exception {
    Workspace files = new Workspace(folder).write("build/cc", "#!/bin/sh", "exit 1");
    files.path("build/cc").toFile().setExecutable(true);
    Workspace suite = new Workspace(folder.resolve("test")).withToml();
    suite
        .write("a.test", "RUN: %S/../build/cc")
        .write("b.test", "RUN: false")
        .write("c.test", "RUN: true");
    jlit = suite.start(".", "--watch");
    try {
      assertThat(nextRound()).hasSize(3);
      files.write("build/cc", "#!/bin/sh", "exit 0");
      assertThat(nextRound()).containsExactly("PASS: s :: a.test");
      assertThat(read(jlit.out()))
          .contains("Still failing from earlier rounds (1):\n  s :: b.test: false failed");
      press('f');
      assertThat(nextRound()).containsExactly("FAIL: s :: b.test");
      press('a');
      assertThat(nextRound()).hasSize(3);
      press('q');
      assertThat(jlit.finish().status()).isEqualTo(1);
    } finally {
      jlit.process().destroy();
    }
  }

  @Test
  void anEditDuringARunStartsTheNext(@TempDir Path folder) throws InterruptedException {
    Workspace files = new Workspace(folder).write("common/far.txt", "yes");
    Workspace suite = new Workspace(folder.resolve("test")).withToml().write("near.txt", "yes");
    String wait = "RUN: sh -c 'touch $0; until test -e %S/.go; do sleep 0.05; done' %S/.";
    suite.write("a.test", "RUN: grep yes %S/near.txt", wait + "a");
    suite.write("b.test", "RUN: grep yes %S/../common/far.txt", wait + "b");
    jlit = suite.start(".", "--watch", "-j2");
    try {
      Workspace.await(() -> Files.exists(suite.path(".a")) && Files.exists(suite.path(".b")));
      suite.write("near.txt", "no");
      files.write("common/far.txt", "no");
      suite.write(".go");
      Workspace.await(() -> read(jlit.out()).contains("Failed Tests (2)"));
      assertThat(read(jlit.out())).containsSubsequence("Passed: 2", "Failed: 2");
    } finally {
      jlit.process().destroy();
    }
  }

  @Test
  void inputsOutsideTheWatchedFolderRerunTheirTests(@TempDir Path folder) throws Exception {
    Workspace files = new Workspace(folder).write("far away/in.txt", "yes");
    files.write("include/deep/h.h", "yes").write("common.h", "yes");
    Workspace suite = new Workspace(folder.resolve("test")).withToml();
    suite.write("a.test", "RUN: grep yes < '%S/../far away/in.txt'");
    suite.write("b.test", "RUN: true -I%S/../include");
    suite.write("c.test", "RUN: true %s", "#include \"../common.h\"");
    suite.write("d.test", "RUN: cat %S/../later.txt");
    jlit = suite.start(".", "--watch");
    try {
      assertThat(nextRound()).hasSize(4);
      files.write("far away/in.txt", "no");
      assertThat(nextRound()).containsExactly("FAIL: s :: a.test");
      files.write("include/deep/h.h", "no");
      assertThat(nextRound()).containsExactly("PASS: s :: b.test");
      files.write("common.h", "no");
      assertThat(nextRound()).containsExactly("PASS: s :: c.test");
      files.write("later.txt", "here");
      assertThat(nextRound()).containsExactly("PASS: s :: d.test");
    } finally {
      jlit.process().destroy();
    }
  }

  @Test
  void aTestThatWritesItsOwnInputDoesNotRunForEver(@TempDir Path folder) throws Exception {
    Workspace suite = new Workspace(folder).withToml();
    jlit = suite.write("a.test", "RUN: echo more | tee -a %S/log.txt").start(".", "--watch");
    try {
      Workspace.await(() -> read(jlit.err()).contains("log.txt changes during every run"));
      press('q');
      assertThat(jlit.finish().status()).isZero();
      assertThat(suite.read("log.txt")).hasLineCount(3);
    } finally {
      jlit.process().destroy();
    }
  }

  private void press(char key) throws IOException {
    jlit.process().getOutputStream().write(key);
    jlit.process().getOutputStream().flush();
  }

  @Test
  void rerunningTheFailedSucceedsOnlyIfTheLastRunHadNone(@TempDir Path folder) {
    Workspace suite = new Workspace(folder).withToml().write("a.test", "RUN: true");
    assertThat(suite.jlit(".", "--filter-failed").status()).as("nothing has run").isEqualTo(2);
    suite.jlit(".");
    Workspace.Output again = suite.jlit(".", "--filter-failed");
    assertThat(again.status()).isZero();
    assertThat(again.err()).contains("no test failed last time");
  }
}
