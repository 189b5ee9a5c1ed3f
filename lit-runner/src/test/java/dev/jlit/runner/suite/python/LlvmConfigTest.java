package dev.jlit.runner.suite.python;

import static dev.jlit.runner.suite.discovery.SuiteFolder.substitute;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Tools;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.os.process.Programs;
import dev.jlit.runner.run.ToolChoice;
import dev.jlit.runner.suite.config.Config;
import dev.jlit.runner.suite.config.Tool;
import dev.jlit.runner.suite.discovery.InSuiteFolder;
import dev.jlit.runner.support.Message.Level;
import dev.jlit.runner.util.OneWord;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LlvmConfigTest extends InSuiteFolder {
  private static final String SET_UP =
      """
    import lit.llvm
    from lit.llvm.subst import FindTool, ToolSubst
    config.llvm_tools_dir = os.path.abspath(lit_config.params['tools'])
    config.host_triple = config.target_triple = 'x86_64-pc-linux-gnu'
    lit.llvm.initialize(lit_config, config)
    from lit.llvm import llvm_config
    """;

  /** Calls each helper as real configs do, and prints the outcome. */
  private static final String TOUR =
      """
    import copy
    from lit.llvm.config import LLVMConfig
    def show(call, **settings):
        c = copy.deepcopy(config)
        vars(c).update(settings)
        result = eval(call, dict(globals(), l=LLVMConfig(lit_config, c)))
        kept = [s for s in c.substitutions if '***' not in s[1] and s[0] != '%python']
        kept = [(a.replace(r'(?<!-flavor\\s)(?<!=)', ''), b) for a, b in kept]  # lit 24's
        variables = {k: v for k, v in sorted(c.environment.items()) if 'PATH' in k or k == 'X'}
        print('>', repr(call), bool(result), sorted(c.available_features), variables, kept)
    for triple in ('i686-pc-windows-msvc', 'arm64-apple-darwin', 'armv7-none-eabi', 'ppc64le-linux-gnu', 'x86_64-linux-gnu',
            'riscv64-unknown-elf', 'riscv64-unknown-linux-gnu', 'riscv32-unknown-elf', 'arm64-w64-windows-gnu'):
        show('l.clang_setup()', target_triple=triple, have_zlib=1, llvm_use_sanitizer='Address;Undefined')
    os.getuid = os.geteuid = lambda: 1000
    os.environ['LLVM_ENABLE_MACHINE_VERIFIER'] = '1'
    show('l.use_default_substitutions()', errc_messages='a;b;c;d')
    show('l.use_clang(["/x"], ["-g"])', llvm_shlib_dir='/lib', llvm_plugin_ext='.so')
    show('l.use_lld(required=False)', lld_libs_dir='/lld')
    show('l.with_environment("X", ["/a/../b", "/c"], append_path=True)')
    show('l.feature_config([("--build-mode", {"Rel": "release"}), ("--targets-built", str.split)])')
    show('''l.add_tool_substitutions(["llc", "absent", ToolSubst("gone", unresolved="ignore"),
        ToolSubst("%lli", FindTool("lli"), post=".", extra_args=["-x"]), ToolSubst("%cmd", "a b")])''')
    show('l.add_tool_substitutions(["llc", ToolSubst("gone", unresolved="break")])')
    """;

  @Test
  void theHelpersAgreeWithLitsOwn() throws IOException {
    Path tools = llvmTools();
    suite.python("lit.cfg.py", SET_UP + TOUR);
    suite.params.put("tools", tools.toString());
    suite.options = builder -> builder.toolChoice(ToolChoice.EXTERNAL);
    suite.config(".");
    List<String> lit =
        List.of(Tools.require(tools + "/lit").toString(), "--show-tests", "-Dtools=" + tools, ".");
    String expected =
        Programs.capture(lit, suite.root, suite.environment, new ProcessScope()).stdout();
    assertThat(shown(String.join("", suite.said(Level.OUTPUT))))
        .hasSize(16)
        .isEqualTo(shown(expected));
  }

  @Test
  void aToolSubstitutionTakesWholeWordsAndKeepsItsPathOneWord() {
    String llc = OneWord.protect(suite.program("bin/llc", "").toString());
    Config config = load("bin", "llvm_config.add_tool_substitutions(['llc'])");
    assertThat(substitute(config, "llc x-llc llc.o /llc llcx |llc"))
        .isEqualTo(llc + " x-llc llc.o /llc llcx |" + llc);
    assertThat(config.tools()).extracting(Tool::name).containsExactly("llc");
  }

  @Test
  void aLocalConfigThatUsesLlvmConfigChangesTheSuiteAsUnderLit() {
    suite.write(
        "z/lit.local.cfg",
        "from lit.llvm import llvm_config\nllvm_config.with_environment('LATE', '1')");
    load("bin", "");
    assertThat(suite.discover(".").tests().get(0).config().environment())
        .containsEntry("LATE", "1");
  }

  @Test
  void fileCheckIsOursWhetherOrNotLlvmsIsInstalled() throws IOException {
    for (String tools : List.of(llvmTools().toString(), "/nowhere")) {
      Config config = load(tools, USE_TOOLS);
      assertThat(substitute(config, LINE)).isEqualTo("a | not FileCheck | count 1; split-file");
      assertThat(config.externalTools()).isEmpty();
    }
    assertThat(suite.messages).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "23, AUTO, false, newer than LLVM 22",
    "22, AUTO, true, own build",
    "22, EXTERNAL, false,"
  })
  void aNewerOrOwnFileCheckIsUsedWithOneNote(
      int version, ToolChoice choice, boolean own, String note) {
    Config config = withFileCheck(version, choice, own);
    assertThat(OneWord.reveal(substitute(config, "FileCheck")))
        .isEqualTo(suite.root + "/build/bin/FileCheck");
    assertThat(config.externalTools()).isEqualTo(ToolChoice.TOOLS);
    assertThat(suite.said(Level.NOTE))
        .hasSize(note == null ? 0 : 1)
        .allMatch(text -> text.contains(note));
  }

  @ParameterizedTest
  @CsvSource({"22, AUTO, false", "23, BUILTIN, true"})
  void anyOtherFileCheckGivesWayToOurs(int version, ToolChoice choice, boolean own) {
    Config config = withFileCheck(version, choice, own);
    assertThat(substitute(config, "FileCheck")).isEqualTo("FileCheck");
    assertThat(config.externalTools()).isEmpty();
  }

  private static final String LINE = "a | not FileCheck | count 1; %split-file";
  private static final String USE_TOOLS =
      """
    llvm_config.with_environment('PATH', config.llvm_tools_dir, append_path=True)
    llvm_config.use_default_substitutions()
    llvm_config.add_tool_substitutions([ToolSubst('%split-file', FindTool('split-file'))])
    """;

  private Config withFileCheck(int version, ToolChoice choice, boolean ownBuild) {
    for (String tool : ToolChoice.TOOLS) {
      suite.program("build/bin/" + tool, "echo LLVM version " + version + ".1.0");
    }
    suite.write("build/CMakeCache.txt", "");
    suite.options = builder -> builder.toolChoice(choice);
    return load(
        "build/bin",
        "config.test_exec_root = '" + (ownBuild ? "build" : "other") + "/test'\n" + USE_TOOLS);
  }

  private Config load(String tools, String code) {
    suite.params.put("tools", tools);
    suite.python("lit.cfg.py", SET_UP + code);
    return suite.config(".");
  }

  private static Path llvmTools() throws IOException {
    return Tools.require("FileCheck-22").toRealPath().getParent();
  }

  private static List<String> shown(String output) {
    return output.lines().filter(line -> line.startsWith("> ")).toList();
  }
}
