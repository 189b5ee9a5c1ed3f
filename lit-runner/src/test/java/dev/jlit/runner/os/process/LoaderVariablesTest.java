package dev.jlit.runner.os.process;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoaderVariablesTest {
  /** Stand-ins for sh and env drop the variable as they start, as macOS has its own programs do. */
  @Test
  void dyldVariablesReachAProgramThatStartsThroughShOrEnv(@TempDir Path folder) {
    Workspace suite =
        new Workspace(folder)
            .withToml("path = ['bin']", "[environment]", "DYLD_LIBRARY_PATH = '/my lib'")
            .write(
                "a.test",
                "RUN: own-printenv DYLD_LIBRARY_PATH",
                "RUN: not not printenv DYLD_LIBRARY_PATH",
                "RUN: not /bin/sh -c 'printenv DYLD_LIBRARY_PATH'",
                "RUN: umask 22",
                "RUN: printenv DYLD_LIBRARY_PATH");
    Workspace.Output output =
        suite.scriptWithMounts(
            "mkdir bin && cp $(command -v printenv) bin/own-printenv",
            "for program in /bin/sh /usr/bin/env; do",
            "  name=${program##*/} && cp $program $name",
            "  printf '#!/bin/bash\\nunset DYLD_LIBRARY_PATH\\nexec %q \"$@\"' \"$PWD/$name\" >strip-$name",
            "  chmod +x strip-$name && mount --bind strip-$name $program",
            "done",
            "jlit -v a.test");
    assertThat(output.out()).contains("PASS: s :: a.test");
  }
}
