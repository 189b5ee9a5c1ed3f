package dev.jlit.runner.scripts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Tools;
import dev.jlit.runner.Workspace;
import dev.jlit.runner.Workspace.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** CI shows that the examples pass. These show that they fail when the toolchain is wrong. */
class ExamplesTest {
  private Workspace examples;

  @BeforeEach
  void copyExamples(@TempDir Path folder) throws IOException {
    Path source = Path.of("../examples");
    try (Stream<Path> files = Files.walk(source)) {
      for (Path file : files.skip(1).filter(f -> !f.toString().contains("Output")).toList()) {
        Files.copy(file, folder.resolve(source.relativize(file)));
      }
    }
    examples = new Workspace(folder);
  }

  @ParameterizedTest(name = "{0} notices {3} becoming {4}")
  @CsvSource({
    "cuda/architectures.cu, clang, clang-22, --offload-arch=sm_75, --offload-arch=sm_86",
    "cuda/host-and-device.cu, clang, clang-22, --cuda-host-only, --cuda-compile-host-device",
    "cuda/fat-binary.cu, clang, clang-22, --cuda-include-ptx=sm_80, --no-cuda-include-ptx=all",
    "cuda/kernel.cu, clang, clang-22, -O2, -O2 -ffp-contract=off",
    "hip/architectures.hip, clang, clang-22, -c, -c --offload-arch=gfx942",
    "hip/relocatable.hip, clang, clang-22, -fgpu-rdc, -fno-gpu-rdc",
    "sycl/nvidia-jobs.cpp, clang, clang-22, --offload-arch=sm_75, --offload-arch=sm_80",
    "nvcc/gencode.cu, nvcc, nvcc-12, -c, -c -arch=sm_90",
    "javac/Diagnostics.java, javac, javac, -Xlint:rawtypes, -Xlint:none",
  })
  void aWrapperThatRewritesAFlagIsCaught(
      String test, String tool, String program, String flag, String replacement) {
    Path real = Tools.require(program);
    examples.write(
        "bin/wrapper",
        "#!/bin/sh",
        "for word; do",
        "  shift",
        "  case $word in " + flag + ") set -- \"$@\" " + replacement + ";;",
        "    *) set -- \"$@\" \"$word\";; esac",
        "done",
        "exec '" + real + "' \"$@\"");
    assertThat(examples.path("bin/wrapper").toFile().setExecutable(true)).isTrue();
    examples.write("bin/javap", "#!/bin/sh");
    assertThat(examples.path("bin/javap").toFile().setExecutable(true)).isTrue();

    Output output = examples.jlit("-v", "-D" + tool + "=" + examples.path("bin/wrapper"), test);
    assertThat(output.out()).contains("FAIL: ").containsPattern("error: [A-Z0-9-]+: ");
  }

  @Test
  void withNoToolsTheOptionalSuitesAreUnsupportedAndSayWhy() {
    Output output =
        examples.variable("PATH", "").jlit("-a", "cmake", "gcc-offload", "javac", "nvcc", "sycl");
    assertThat(output.out())
        .contains("cmake was not", "gcc was not", "javac was not", "nvcc was not", "clang was not")
        .containsPattern("Unsupported: \\d+ \\(100.00%\\)");
  }
}
