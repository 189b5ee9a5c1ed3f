package dev.jlit.runner.rewrite.repair;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Tools;
import dev.jlit.runner.Workspace;
import dev.jlit.runner.engine.schedule.Session;
import dev.jlit.runner.engine.schedule.TestEvents;
import dev.jlit.runner.rewrite.Update;
import dev.jlit.runner.rewrite.generate.Generator;
import dev.jlit.runner.run.RunOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MatrixUpdateTest {
  private static final String MACROS = "RUN: %clang -dM -E -x c /dev/null | grep -E ";

  private Workspace suite;

  @BeforeEach
  void createSuite(@TempDir Path folder) {
    List.of("clang-15", "clang-19", "clang-22").forEach(Tools::require);
    suite = new Workspace(folder).withToml("[tools.clang]");
  }

  private Update update(boolean split, String... compilers) {
    RunOptions options = suite.options().matrix("clang", List.of(compilers));
    List<Update> updates = new ArrayList<>();
    try (Session run = Session.open(suite.path(""), options)) {
      new Updater(run, suite.path(""), new Generator())
          .split(split)
          .updateAll(
              run.run(run.selected(), TestEvents.NONE), (test, update) -> updates.add(update));
    }
    assertThat(updates).hasSize(1);
    return updates.get(0);
  }

  @Test
  void linesThatDifferGetAPrefixForEachVersionAndCanBeSplitAgain() {
    String run = MACROS + "'clang_major|__clang__' | FileCheck %s";
    suite.write("a.test", run, "CHECK: __clang__ 0", "CHECK-NEXT: __clang_major__ 22");
    assertThat(update(false, "clang-19", "clang-22")).asString().contains("--split gives");
    assertThat(update(true, "clang-19", "clang-22")).isInstanceOf(Update.Applied.class);
    assertThat(suite.read("a.test").lines())
        .containsExactly(
            run
                + " --check-prefix=CHECK %if clang-22+ %{ --check-prefix=CHECK-CLANG22 %}"
                + " %else %{ --check-prefix=CHECK-CLANG19 %}",
            "CHECK: __clang__ 1",
            "CHECK-CLANG19-NEXT: __clang_major__ 19",
            "CHECK-CLANG22-NEXT: __clang_major__ 22");
    assertThat(update(true, "clang-15", "clang-19", "clang-22")).isInstanceOf(Update.Applied.class);
    assertThat(suite.read("a.test")).contains("major__ 15", "major__ 19", "major__ 22");
  }

  @Test
  void aLineThatOnlyOneVersionPrintsIsCheckedOnlyThere() {
    String run = MACROS + "'__LP64__|MEMORY_SCOPE_DEVICE|__NO_MATH_IN' ";
    suite.write(
        "a.test",
        run + "| FileCheck --check-prefix=M %s",
        "M: __LP64__ 1",
        "M-NEXT: __NO_MATH_INLINES 1");
    assertThat(update(true, "clang-15", "clang-22")).isInstanceOf(Update.Applied.class);
    assertThat(suite.read("a.test"))
        .contains(
            "%s %if clang-22+ %{ --check-prefix=M-CLANG22 %}\n",
            "M: __LP64__ 1\nM-CLANG22-NEXT: #define __MEMORY_SCOPE_DEVICE 1\nM-NEXT: __NO_MATH");
  }

  @Test
  void aRejectedOptionGetsASuggestedRequirement() {
    suite.write(
        "a.test", "RUN: %clang -### --offload-compress -x c %s 2>&1 | FileCheck %s", "CHECK: -cc1");
    assertThat(update(false, "clang-15", "clang-19", "clang-22"))
        .asString()
        .contains("--offload-compress", "add `REQUIRES: clang-19+`");
    assertThat(update(false, "clang-15")).asString().contains("add `REQUIRES: clang-16+`");
  }
}
