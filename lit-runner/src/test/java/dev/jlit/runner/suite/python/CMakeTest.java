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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An out-of-tree LLVM project, whose check targets and llvm-lit script run jlit. */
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
      add_lit_testsuites(DEMO ${CMAKE_SOURCE_DIR}/test PARAMS word=hello)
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

  /** Like the one that LLVM's build writes, it puts a lit of its own first on the path. */
  private static final String LLVM_LIT =
      """
      import os, sys
      root = os.path.abspath(__file__ + "/../../..")
      config_map = {root + "/src/test/lit.cfg.py": root + "/build/test/lit.site.cfg.py"}
      builtin_parameters = {"word": "hello"}
      builtin_parameters['config_map'] = config_map
      sys.path.insert(0, root + "/src/utils/lit")
      if __name__ == "__main__":
          from lit.main import main
          main(builtin_parameters)
      """;

  private static final String BODY =
      "; RUN: opt -S %s -o %t\n; RUN: FileCheck -DW=%word %s < %t\n; CHECK: @[[W]] =\n";

  @TempDir private Path root;
  private Workspace project;
  private final Map<String, String> environment = new HashMap<>(System.getenv());

  @BeforeEach
  void makeProject() throws IOException {
    Tools.requireFile(LLVM + "/AddLLVM.cmake");
    Tools.require("cmake");
    project = new Workspace(root);
    project.write("src/CMakeLists.txt", PROJECT);
    project.write("src/test/lit.site.cfg.py.in", SITE_CONFIG);
    project.write("src/test/lit.cfg.py", SuiteFolder.PYTHON_HEADER + CONFIG);
    project.write("src/test/sub/a.t", BODY + "@hello = global i32 0");
    project.write("src/utils/lit/lit/__init__.py").write("src/utils/lit/lit/main.py", "exit(9)");
    project.write("build/bin/llvm-lit", LLVM_LIT);
    install();
  }

  @Test
  void theCheckTargetsPassAndFailWithTheTests() {
    configure("bin/jlit.py");
    assertPassesOne(make("check-demo"));
    assertThat(root.resolve("build/test/sub/Output/a.t.tmp")).exists();
    assertThat(root.resolve("src/test/sub/Output")).doesNotExist();

    project.write("src/test/b.t", BODY + "@other = global i32 0");
    Captured failing = make("check-demo");
    assertThat(failing.status()).isNotZero();
    assertThat(failing.stdout()).contains("FAIL: py :: b.t");
    assertPassesOne(make("check-demo-sub"));
  }

  @Test
  void withOneVariableEveryLauncherOfLitStartsJlit() {
    configure("build/bin/llvm-lit");
    project.write("site/sitecustomize.py", "print('the other one ran')");
    environment.put("PYTHONPATH", root + "/bin/launcher/pythonpath:" + root + "/site");
    assertPassesOne(make("check-demo-sub"));
    assertPassesOne(run("python3", "build/bin/llvm-lit", "src/test/sub/a.t"));

    Captured overridden = run("python3", "build/bin/llvm-lit", "-Dword=other", "src/test");
    assertThat(overridden.status()).isOne();
    assertThat(overridden.stdout()).contains("the other one ran", "/build/bin/llvm-lit -Dword=");

    project.write("build/bin/other.py", LLVM_LIT);
    assertPassesOne(run("python3", "build/bin/other.py", "src/test"));

    project.write("src/utils/lit/lit/util.py");
    project.write(
        "build/bin/other.py", LLVM_LIT.replace("    main(", "    import lit.util; main("));
    assertThat(run("python3", "build/bin/other.py", "src/test").stderr()).contains("uses lit.util");
  }

  private static void assertPassesOne(Captured run) {
    assertThat(run.status()).as(run.toString()).isZero();
    assertThat(run.stdout()).contains("Passed: 1");
  }

  /** The real Python launchers, beside a launcher for the classes under test. */
  private void install() throws IOException {
    List<String> java = Workspace.command().stream().map(ShellQuoting::quote).toList();
    project.write("bin/jlit", "#!/bin/sh", "exec " + String.join(" ", java) + " \"$@\"");
    project.path("bin/jlit").toFile().setExecutable(true);
    String hook = "launcher/pythonpath/";
    for (String file : List.of("jlit.py", hook + "sitecustomize.py", hook + "lit/main.py")) {
      project.write("bin/" + file, Files.readAllBytes(Path.of("../scripts", file)));
    }
  }

  private void configure(String lit) {
    String external = "-DLLVM_EXTERNAL_LIT=" + root.resolve(lit);
    Captured configured = run("cmake", "-S", "src", "-B", "build", "-DLLVM_DIR=" + LLVM, external);
    assertThat(configured.status()).as(configured.stderr()).isZero();
  }

  private Captured make(String target) {
    return run("cmake", "--build", "build", "--target", target);
  }

  private Captured run(String... argv) {
    return Programs.capture(List.of(argv), root, environment, new ProcessScope());
  }
}
