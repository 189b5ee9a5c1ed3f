package dev.jlit.runner.rewrite.setup;

import dev.jlit.runner.suite.config.ConfigFiles;
import dev.jlit.runner.support.JlitException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** {@code jlit init}: a config and two tests, which pass on any machine. */
public final class NewSuite {
  private static final String CONFIG =
      """
      suffixes = [".c", ".cpp", ".cu", ".hip", ".test"]
      timeout = 60  # seconds for each test

      # Gives %clang, %clangxx, and features such as clang and clang-19+.
      # Choose another with: jlit -Dclang=clang-19 .
      [tools.clang]
      optional = true

      [substitutions]
      "%nogpu" = "-nogpulib -nogpuinc"
      """;

  private static final String SHELL_TEST =
      """
      A test runs commands, and FileCheck compares their output with the checks in this file.

      RUN: echo "hello, suite 42" | FileCheck %s

      CHECK: hello, suite {{[0-9]+}}
      """;

  private static final String CLANG_TEST =
      """
      // REQUIRES: clang
      // RUN: %clang -S -emit-llvm -O1 %s -o - | FileCheck %s

      // CHECK-LABEL: @answer(
      // CHECK: ret i32 42
      int answer(void) { return 6 * 7; }
      """;

  private NewSuite() {}

  /**
   * Starts a suite in a folder, which is made if need be, and returns the files written.
   *
   * @throws JlitException if the folder is a suite already, or one of the files exists
   */
  public static List<Path> create(Path folder) {
    Map<String, String> tests = new LinkedHashMap<>();
    tests.put("hello.test", SHELL_TEST);
    tests.put("answer.c", CLANG_TEST);
    return create(folder, CONFIG, tests);
  }

  /** The same for a GPU compiler. The last file is a test that has no checks yet. */
  public static List<Path> create(Path folder, GpuTemplate template) {
    return create(folder, template.config(), Map.of(template.testName(), template.test()));
  }

  private static List<Path> create(Path folder, String config, Map<String, String> tests) {
    Path python = new ConfigFiles("lit").python(folder);
    if (python != null) {
      throw new JlitException(python + " makes this a suite already; 'jlit migrate' converts it");
    }
    Path name = folder.toAbsolutePath().normalize().getFileName();
    Map<Path, String> files = new LinkedHashMap<>();
    String nameLine = "name = " + TomlText.string(name == null ? "tests" : name.toString()) + "\n";
    files.put(folder.resolve("lit.toml"), nameLine + config);
    tests.forEach((file, text) -> files.put(folder.resolve(file), text));
    return NewFiles.write(files);
  }
}
