package dev.jlit.runner.ci.baseline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Tools;
import dev.jlit.runner.Workspace;
import dev.jlit.runner.ci.store.ResultFile;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.os.process.Programs;
import dev.jlit.runner.result.RunResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A program's tests are known only once it has run, so shards and filters see slices of it. */
class GoogleTestGateTest {
  @TempDir Path folder;

  @Test
  void theTestsInsideAProgramAreMergedAndGated() throws IOException {
    Tools.requireFile("/usr/include/gtest/gtest.h");
    Workspace suite =
        new Workspace(folder)
            .withPython(
                "config.test_format = lit.formats.GoogleTest('.', 'Tests')",
                "config.environment['GTEST_FILTER'] = lit_config.params.get('only', '*')",
                "config.environment['WORD'] = lit_config.params.get('word', 'b')")
            .write(
                "t.cc",
                "#include <gtest/gtest.h>",
                "TEST(S, A) {}",
                "TEST(S, B) {}",
                "TEST(S, C) { EXPECT_STREQ(getenv(\"WORD\"), \"a\"); }");
    String compile = Tools.require("g++") + " t.cc -lgtest -lgtest_main -pthread -o FooTests";
    List<String> argv = List.of(compile.split(" ", -1));
    assertThat(Programs.capture(argv, folder, System.getenv(), new ProcessScope()).status())
        .isZero();

    List<Path> shards = new ArrayList<>();
    for (int number : List.of(1, 2)) {
      RunResult shard = Runs.record(suite, options -> options.selection().shard(number, 2));
      shards.add(Runs.save(shard, suite.path(number + ".json")));
    }
    Baseline baseline = Runs.baseline(Runs.merge(shards));
    assertThat(baseline.tests())
        .map(Baseline.Entry::path)
        .containsExactly("./FooTests/S/A", "./FooTests/S/B", "./FooTests/S/C");
    assertThat(Runs.regressions(baseline, ResultFile.read(shards.get(1)))).isEmpty();
    assertThat(Runs.regressions(baseline, Runs.record(suite, o -> o.param("only", "S.A"))))
        .containsExactly("s :: ./FooTests/S/B: was PASS, is gone");
    assertThat(Runs.regressions(baseline, Runs.record(suite))).isEmpty();
    assertThat(Runs.regressions(baseline, Runs.record(suite, o -> o.param("word", "c"))))
        .containsExactly("s :: ./FooTests/S/C: fails differently");
  }
}
