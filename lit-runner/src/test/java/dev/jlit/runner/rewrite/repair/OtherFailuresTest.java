package dev.jlit.runner.rewrite.repair;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OtherFailuresTest {
  @Test
  void aRefusalQuotesTheToolThatFailed(@TempDir Path folder) {
    Workspace suite =
        new Workspace(folder)
            .withToml()
            .write(
                "a.test",
                "RUN: sh -c 'echo \"k.cu:3: error: no such kernel\"; exit 1' 2>&1 | FileCheck %s");
    Workspace.Output output = suite.jlit("generate", "a.test");
    assertThat(output.status()).isNotZero();
    assertThat(output.out() + output.err())
        .contains("`sh` fails at a.test:1: error: no such kernel");
  }
}
