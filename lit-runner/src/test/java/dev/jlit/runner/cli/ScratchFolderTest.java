package dev.jlit.runner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScratchFolderTest {
  @Test
  void itTakesAllThatARunWouldWriteInASuite(@TempDir Path root) {
    Workspace workspace =
        new Workspace(root)
            .write("plain/a.test", "RUN: echo > %t")
            .write("built/lit.toml", "exec_root = 'out'")
            .write("built/b.test", "RUN: echo > %t")
            .write("built/out/kept", "");
    assertThat(workspace.jlit("--scratch", "elsewhere", "plain", "built").status()).isZero();
    assertThat(root.resolve("plain").toFile().list()).containsExactly("a.test");
    assertThat(root.resolve("built/out").toFile().list()).containsExactly("kept");
    assertThat(root.resolve("elsewhere"))
        .isDirectoryRecursivelyContaining("glob:**/a.test.tmp")
        .isDirectoryRecursivelyContaining("glob:**/b.test.tmp");
  }
}
