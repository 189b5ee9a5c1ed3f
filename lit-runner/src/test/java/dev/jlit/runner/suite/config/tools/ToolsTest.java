package dev.jlit.runner.suite.config.tools;

import static dev.jlit.runner.suite.discovery.SuiteFolder.substitute;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Tools;
import dev.jlit.runner.suite.config.Config;
import dev.jlit.runner.suite.config.Tool;
import dev.jlit.runner.suite.discovery.InSuiteFolder;
import dev.jlit.runner.support.Message.Level;
import dev.jlit.runner.util.OneWord;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ToolsTest extends InSuiteFolder {
  @Test
  void aToolComesFromTheParamTheVariableItsNameOrTheHighestVersion() {
    suite.write("lit.toml", "path = ['bin']\n[tools.zcc]");
    for (String version : List.of("9", "10", "8")) {
      suite.program("bin/zcc-" + version, "echo zcc version " + version);
    }
    suite.program("bin/zcc-format", "");
    suite.write("bin/zcc-11", "not executable");
    assertThat(version()).isEqualTo("10");
    suite.program("bin/zcc", "echo zcc version 1");
    assertThat(version()).isEqualTo("1");
    suite.environment.put("ZCC", "zcc-8");
    assertThat(version()).isEqualTo("8");
    suite.params.put("zcc", "bin/zcc-9");
    assertThat(version()).isEqualTo("9");
  }

  @Test
  void aMatrixNamesToolsThatAreNotOnPath() {
    suite.program("s/old/zcc", "echo 1.0");
    suite.program("s/new/zcc", "echo 2.0");
    suite.write("s/lit.toml", "[matrix]\nzcc = ['old/zcc', 'new/zcc']\n[tools.zcc]");
    assertThat(suite.config("s").features()).contains("zcc-1");
    suite.params.put("zcc", "new/zcc");
    assertThat(suite.config("s").features()).contains("zcc-2");
  }

  @Test
  void anOptionalToolThatTheUserNamedMustExist() {
    suite.write("lit.toml", "[tools.clang]\noptional = true");
    suite.params.put("clang", "clang-99");
    assertThat(suite.error())
        .isEqualTo("lit.toml:1: -Dclang names 'clang-99', but there is no such program");
  }

  @Test
  void aToolsPathIsOneWordAndLongerNamesAreLeftAlone() {
    Path zcc = suite.program("bin/zcc", "echo 1.0");
    Path tidy = suite.program("bin/other-name", "echo 1.0");
    suite.write(
        "lit.toml",
        "path = ['bin']\n[tools.zcc]\n[tools.zcc-tidy]\nnames = ['nope', 'other-name']");
    String one = OneWord.protect(zcc.toString());
    assertThat(substitute(suite.config("."), "%zcc %zcc-tidy %zcc_x %zcc2 (%zcc)"))
        .isEqualTo(one + " " + OneWord.protect(tidy.toString()) + " %zcc_x %zcc2 (" + one + ")");
  }

  @ParameterizedTest
  @ValueSource(strings = {"15", "19", "22"})
  void aSiblingIsOfTheChosenClang(String major) {
    suite.params.put("clang", Tools.require("clang-" + major).toString());
    suite.write(
        "lit.toml", "[tools.clang]\n[tools.clangxx]\nnames = ['clang++']\nbeside = 'clang'");
    Config config = suite.config(".");
    assertThat(config.features()).contains("clang-" + major, "clangxx-" + major);
    assertThat(substitute(config, "%clangxx")).contains("clang++").doesNotContain(" ");
  }

  @Test
  void aSiblingIsNeverTakenFromAnotherInstallation() {
    suite.program("bin/zcc-7", "echo 7.0");
    suite.program("bin/zcc", "echo 9.0");
    suite.program("bin/zld", "echo 9.0");
    suite.write("lit.toml", "path = ['bin']\n[tools.zcc]\n[tools.zld]\nbeside = 'zcc'");
    assertThat(suite.config(".").features()).contains("zld-9");
    suite.params.put("zcc", "zcc-7");
    assertThat(suite.error()).contains("cannot find zld beside zcc");
  }

  @Test
  void anUnknownVersionIsSaidAndCanBeTaught() {
    suite.program("bin/zcc", "[ $1 = -V ] && echo build 77 of r4.2");
    suite.write("lit.toml", "path = ['bin']\n[tools.zcc]");
    assertThat(version()).isEmpty();
    assertThat(suite.said(Level.WARNING))
        .singleElement()
        .asString()
        .contains("did not tell its version");
    suite.write(
        "lit.toml",
        "path = ['bin']\n[tools.zcc]\nversion_args = ['-V']\nversion_pattern = 'r([\\d.]+)'");
    assertThat(version()).isEqualTo("4.2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"clang-22", "gcc", "cmake", "javac", "ld"})
  void realProgramsTellTheirVersions(String program) {
    Tools.require(program);
    assertThat(Versions.describe("tool", program, suite.options()).orElseThrow().version())
        .matches("[1-9]\\d?(\\.\\d+)*");
    assertThat(Versions.describe("tool", program + "-missing", suite.options())).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
    Debian clang version 22.1.8 (++20260613092238+e80beda6e255-1~exp1) => 22.1.8
    AMD clang version 17.0.0 (roc-6.0.2 24012 af27734e) => 17.0.0
    nvcc: NVIDIA (R) Cuda compiler driver/Copyright (c) 2005-2025 NVIDIA/Built on Wed_Aug_20_01:58:59_PM_PDT_2025/Cuda compilation tools, release 13.0, V13.0.88 => 13.0.88
    x86_64-conda-linux-gnu-gcc (crosstool-NG 1.25.0) 11.2.0/Copyright (C) 2021 => 11.2.0
    HIP version: 5.2.21153-0/Debian clang version 15.0.6 => 5.2.21153
    GNU ld (GNU Binutils for Debian) 2.40/the GNU General Public License version 3 => 2.40
    javac 25 => 25
    openjdk 25 2025-09-16 => 25
    """)
  void bannersAreRead(String banner, String version) {
    assertThat(Versions.read(banner.replace('/', '\n'))).isEqualTo(version);
  }

  @Test
  void aVersionGivesItsFeatures() {
    assertThat(Versions.features(new Tool("cc", "/cc", "3.25.1")))
        .containsExactly("cc", "cc-3", "cc-3.25", "cc-3+", "cc-2+", "cc-1+");
    assertThat(Versions.features(new Tool("cc", "/cc", "202601010101")))
        .containsExactly("cc", "cc-202601010101");
  }

  private String version() {
    return suite.config(".").tools().get(0).version();
  }
}
