package dev.jlit.runner.suite.python;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Tools;
import dev.jlit.runner.Workspace;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.os.process.Programs;
import dev.jlit.runner.os.process.Programs.Captured;
import dev.jlit.runner.suite.discovery.SuiteFolder;
import dev.jlit.runner.util.ShellQuoting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An out-of-tree LLVM project, whose check target runs {@code jlit.py} as LLVM_EXTERNAL_LIT. */
class CMakeTest {
  private static final String LLVM = "/usr/lib/llvm-22/lib/cmake/llvm";

  private static final String PROJECT =
      """
      cmake_minimum_required(VERSION 3.20)
      project(demo C CXX)
      find_package(LLVM REQUIRED CONFIG)
      find_package(Python3 REQUIRED)
      list(APPEND CMAKE_MODULE_PATH ${LLVM_CMAKE_DIR})
      include(AddLLVM)
      set(LLVM_LIT_ARGS "-sv")
      configure_lit_site_cfg(${CMAKE_SOURCE_DIR}/test/lit.site.cfg.py.in ${CMAKE_BINARY_DIR}/test/lit.site.cfg.py
        MAIN_CONFIG ${CMAKE_SOURCE_DIR}/test/lit.cfg.py PATHS CMAKE_SOURCE_DIR)
      add_lit_testsuite(check-demo "Running the tests" ${CMAKE_BINARY_DIR}/test PARAMS word=hello)
      """;

  private static final String SITE_CONFIG =
      """
      @LIT_SITE_CFG_IN_HEADER@
      config.llvm_tools_dir = lit_config.substitute("@LLVM_TOOLS_BINARY_DIR@")
      config.source = path(r"@CMAKE_SOURCE_DIR@")
      config.target_triple = "@LLVM_TARGET_TRIPLE@"
      import lit.llvm
      lit.llvm.initialize(lit_config, config)
      lit_config.load_config(config, os.path.join(config.source, "test", "lit.cfg.py"))
      """;

  private static final String CONFIG =
      """
      from lit.llvm import llvm_config
      config.test_source_root = os.path.dirname(__file__)
      config.substitutions.append(("%word", lit_config.params["word"]))
      llvm_config.use_default_substitutions()
      llvm_config.add_tool_substitutions(["opt"])
      """;

  @Test
  void theCheckTargetPassesAndFailsWithTheTests(@TempDir Path root) throws IOException {
    Tools.requireFile(LLVM + "/AddLLVM.cmake");
    Tools.require("cmake");
    Path test = Files.createDirectories(root.resolve("src/test"));
    Files.writeString(root.resolve("src/CMakeLists.txt"), PROJECT);
    Files.writeString(test.resolve("lit.site.cfg.py.in"), SITE_CONFIG);
    Files.writeString(test.resolve("lit.cfg.py"), SuiteFolder.PYTHON_HEADER + CONFIG);
    String body = "; RUN: opt -S %s -o %t\n; RUN: FileCheck -DW=%word %s < %t\n; CHECK: @[[W]] =\n";
    Files.writeString(test.resolve("a.t"), body + "@hello = global i32 0\n");

    Captured configure =
        cmake(
            root,
            "-S",
            "src",
            "-B",
            "build",
            "-DLLVM_DIR=" + LLVM,
            "-DLLVM_EXTERNAL_LIT=" + install(root));
    assertThat(configure.status()).as(configure.stderr()).isZero();
    Captured passing = cmake(root, "--build", "build", "--target", "check-demo");
    assertThat(passing.status()).as(passing.toString()).isZero();
    assertThat(passing.stdout()).contains("Passed: 1");
    assertThat(root.resolve("build/test/Output/a.t.tmp")).exists();
    assertThat(test.resolve("Output")).doesNotExist();

    Files.writeString(test.resolve("b.t"), body + "@other = global i32 0\n");
    Captured failing = cmake(root, "--build", "build", "--target", "check-demo");
    assertThat(failing.status()).isNotZero();
    assertThat(failing.stdout()).contains("FAIL: py :: b.t");
  }

  /** The real {@code jlit.py}, beside a launcher for the classes under test. */
  private static Path install(Path root) throws IOException {
    Path bin = Files.createDirectory(root.resolve("bin"));
    List<String> java = Workspace.command().stream().map(ShellQuoting::quote).toList();
    Files.writeString(
        bin.resolve("jlit"), "#!/bin/sh\nexec " + String.join(" ", java) + " \"$@\"\n");
    bin.resolve("jlit").toFile().setExecutable(true);
    return Files.copy(Path.of("../scripts/jlit.py"), bin.resolve("jlit.py"));
  }

  private static Captured cmake(Path root, String... args) {
    List<String> argv = new ArrayList<>(List.of("cmake"));
    argv.addAll(List.of(args));
    return Programs.capture(argv, root, System.getenv(), new ProcessScope());
  }
}
