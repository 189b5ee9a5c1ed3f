package dev.jlit.runner.rewrite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.TwoCompilers;
import dev.jlit.runner.Workspace;
import dev.jlit.runner.engine.schedule.Session;
import dev.jlit.runner.engine.schedule.TestEvents;
import dev.jlit.runner.rewrite.generate.Generation;
import dev.jlit.runner.rewrite.generate.Generator;
import dev.jlit.runner.rewrite.repair.Updater;
import dev.jlit.runner.run.RunOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rarer reasons for which a rewrite leaves every file as it was. */
class RefusalsTest {
  @TempDir Path root;

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
      echo a | diff %S/none/a.expected -;                                 needs its folder to exist
      echo a | diff %S/out/a.expected -;                                  would be outside the suite
      echo | diff %S/a.expected -;                                        would be empty
      echo %t | diff %S/a.expected -;                                     would hold a temporary path
      echo a | diff %S/a.expected - && echo b | diff %S/a.expected -;     two diffs need different text
      """)
  void aMissingExpectedFileIsNotCreatedIfItsTextOrPlaceIsWrong(String line, String reason)
      throws IOException {
    Workspace suite =
        new Workspace(root.resolve("suite")).withToml().write("a.test", "RUN: " + line);
    Files.createSymbolicLink(suite.path("out"), Files.createDirectory(root.resolve("outside")));
    List<Update> updates = new ArrayList<>();
    try (Session run = Session.open(suite.path("a.test"), suite.options())) {
      new Generation(run, root, message -> {}).generateAll((test, update) -> updates.add(update));
    }
    assertThat(updates)
        .singleElement()
        .isInstanceOf(Update.Refused.class)
        .asString()
        .contains(reason);
    try (Stream<Path> files = Files.walk(root)) {
      assertThat(files).noneMatch(file -> file.toString().endsWith(".expected"));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
      printf '#--- other\\n' | diff %t/want -;                            cannot be a split-file part
      echo 'RUN: true' | diff %t/want -;                                  would be read as a part of the test
      echo more >> %t/want && echo new | diff %t/want -;                  NOT UPDATED
      echo a | diff %t/want - && echo b | diff %t/want -;                 need different text
      """)
  void aPartOfASplitFileTakesOnlyTextThatStaysOnePart(String line, String reason) {
    Workspace suite =
        new Workspace(root)
            .withToml()
            .write("a.test", "# RUN: split-file %s %t", "# RUN: " + line, "#--- want", "old");
    String before = suite.read("a.test");
    assertThat(update(suite, suite.options())).contains("NOT UPDATED", reason);
    assertThat(suite.read("a.test")).isEqualTo(before);
  }

  @Test
  void anExpectedFileKeepsItsLineEndsWhereTheDiffIgnoresThem() {
    Workspace suite =
        new Workspace(root)
            .withToml()
            .write("a.test", "RUN: echo new | diff --strip-trailing-cr %S/a.expected -")
            .write("a.expected", "old\r");
    update(suite, suite.options());
    assertThat(suite.read("a.expected")).isEqualTo("new\r\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
      %cc | FileCheck %s && true;     CHECK; does not end in its only FileCheck
      %cc | FileCheck %s %{options};  OWN;   does not spell out OWN
      """)
  void aSplitNeedsARunLineWhosePrefixesItCanChange(String line, String prefix, String reason) {
    Workspace suite =
        TwoCompilers.suiteIn(root)
            .write(
                "t/add.test",
                "DEFINE: %{options} = --check-prefix=OWN",
                "RUN: " + line,
                prefix + ": add r1");
    String before = suite.read("t/add.test");
    String said =
        suite
            .jlit("t/add.test", "--path=bin", "--matrix=cc=cc-1,cc-2", "--update-tests", "--split")
            .out();
    assertThat(said).contains("NOT UPDATED", reason);
    assertThat(suite.read("t/add.test")).isEqualTo(before);
  }

  private String update(Workspace suite, RunOptions options) {
    StringBuilder said = new StringBuilder();
    try (Session run = Session.open(suite.path(""), options)) {
      new Updater(run, root, new Generator())
          .updateAll(
              run.run(run.selected(), TestEvents.NONE),
              (test, update) ->
                  said.append(
                      update instanceof Update.Refused refused
                          ? "NOT UPDATED " + refused.reason()
                          : "UPDATED"));
    }
    return said.toString();
  }
}
