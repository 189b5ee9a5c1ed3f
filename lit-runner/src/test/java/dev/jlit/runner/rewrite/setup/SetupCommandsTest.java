package dev.jlit.runner.rewrite.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Tools;
import dev.jlit.runner.Workspace;
import dev.jlit.runner.Workspace.Output;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SetupCommandsTest {
  @TempDir Path root;

  @Test
  void aNewSuitePassesWithClangAndWithoutIt() {
    Workspace workspace =
        new Workspace(root).variable("CLANG", Tools.require("clang-22").toString());
    assertThat(workspace.jlit("init", "my suite").status()).isZero();
    assertThat(workspace.jlit("my suite").out()).contains("Passed: 2");
    Output bare = workspace.variable("CLANG", "").variable("PATH", "").jlit("my suite");
    assertThat(bare.status()).isZero();
    assertThat(bare.out()).contains("Unsupported: 1");
    assertThat(workspace.jlit("init", "my suite").status()).isEqualTo(2);
  }

  @Test
  void aDiskThatFillsUpHalfWayLeavesNothingOfASuiteAndGivesOneLine() {
    Output output =
        new Workspace(root)
            .withPython()
            .write("sub/lit.local.cfg", "config.suffixes = ['.c']")
            .scriptWithMounts(
                "mkdir small && mount -t tmpfs -o size=12k tmpfs small",
                "cp -r lit.cfg.py sub small",
                "jlit init small/new/suite || jlit migrate small || find small -mindepth 1");
    assertThat(output.out().lines())
        .containsExactlyInAnyOrder("small/lit.cfg.py", "small/sub", "small/sub/lit.local.cfg");
    assertThat(output.err().lines()).hasSize(2).allMatch(line -> line.contains("No space left"));
  }

  @Test
  void migrateExitsOneWhileSomethingIsLeftToDo() {
    Workspace workspace = new Workspace(root).withPython("config.standalone_tests = True");
    Output partial = workspace.jlit("migrate");
    assertThat(partial.status()).isEqualTo(1);
    assertThat(partial.err()).contains("lit.cfg.py: standalone_tests is set");
    assertThat(partial.out()).contains("lit.toml.new");
    assertThat(workspace.withPython().jlit("migrate").status()).isZero();
    assertThat(root.resolve("lit.toml")).exists();
  }
}
