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

  @Test
  void aWorkingFolderThatIsMissingIsStillMade(@TempDir Path root) {
    Workspace workspace =
        new Workspace(root)
            .write("built/lit.toml", "exec_root = 'out'")
            .write("built/inner/a.test", "RUN: touch %t");
    assertThat(workspace.jlit("--scratch", "elsewhere", "built").status()).isZero();
    assertThat(root.resolve("built/out/inner")).isEmptyDirectory();
  }

  @Test
  void suitesWhoseNamesHaveOneHashCodeKeepTheirOwnFiles(@TempDir Path place) {
    for (String suite : new String[] {"O2", "NQ"}) {
      new Workspace(place.resolve(suite)).withToml().write("a.test", "RUN: touch %t");
    }
    assertThat(new Workspace(place).jlit("--scratch", "elsewhere", "O2", "NQ").status()).isZero();
    assertThat(place.resolve("elsewhere").toFile().list()).hasSize(2);
  }
}
