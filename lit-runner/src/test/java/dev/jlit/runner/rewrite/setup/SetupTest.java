package dev.jlit.runner.rewrite.setup;

import static dev.jlit.runner.suite.discovery.SuiteFolder.substitute;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jlit.runner.suite.config.Config;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.suite.discovery.InSuiteFolder;
import dev.jlit.runner.util.OneWord;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SetupTest extends InSuiteFolder {
  @Test
  void aMigratedSuiteBehavesAsBeforeParamsIncluded() {
    suite.python(
        "lit.cfg.py",
        """
      here = os.path.dirname(__file__)
      config.test_exec_root = os.path.join(here, 'out')
      config.available_features.update(['gpu', 'target=x86_64'])
      config.environment['QUOTE'] = 'it\\'s "é"'
      config.environment['PATH'] = here + '/bin' + os.pathsep + config.environment['PATH']
      config.substitutions += [('%cc', lit_config.params.get('cc', 'gcc') + r' -DA=\\\\'), (r'%c\\+\\+', here + '/c++')]
      config.pipefail = False
      lit_config.maxIndividualTestTime = 30
      """);
    suite.write(
        "d/lit.local.cfg",
        """
      config.suffixes.add('.ll')
      config.available_features.remove('gpu')
      config.substitutions.append(('%new', 'N'))
      config.substitutions.insert(0, ('%cc', 'local'))
      """);
    suite.write("off/lit.local.cfg", "config.unsupported = True");
    suite.tests("a.t", "a.ll", "Inputs/i.t", "d/b.ll", "off/c.t");
    List<String> byDefault = behaviour();
    suite.params.put("cc", "clang -g");
    List<String> withParam = behaviour();
    suite.params.clear();

    Migration.Report report = migrate();

    assertThat(report.problems()).isEmpty();
    assertThat(report.written())
        .extracting(path -> suite.relative(path.toString()))
        .containsExactly("lit.toml", "d/lit.local.toml", "off/lit.local.toml");
    assertThat(suite.root.resolve("lit.toml"))
        .content(StandardCharsets.UTF_8)
        .doesNotContain("'test' suite");
    assertThat(suite.discover(".").suites().get(0).config().origin()).isEqualTo(Config.Origin.TOML);
    assertThat(behaviour()).isEqualTo(byDefault);
    suite.params.put("cc", "clang -g");
    assertThat(behaviour()).isEqualTo(withParam).isNotEqualTo(byDefault);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
    config.substitutions.append((r'%f(.)', 'x')) => lit.cfg: the substitution of '%f(.)' is a regular expression
    if sys.platform == 'linux': config.available_features.add('a') => lit.cfg:2: a condition
    import subprocess => lit.cfg:2: a use of subprocess
    config.available_features.add(lit_config.params.get('gpu', 'a')) => the params [gpu] do more than fill in text
    n = int(lit_config.params.get('n', '1')) => the params [n] do more than fill in text
    lit_config.params.get('n') => lit.cfg:2: a param without a plain default
    config.available_features.add('a b') => 'a b' is no name
    config.test_format = lit.formats.GoogleTest('.', 'Tests') => the test format is not ShTest
    config.environment['PATH'] = '/only' => PATH is changed other than
    """)
  void whatCannotCarryOverIsNamedAndTheFileIsOnlyProposed(String code, String problem) {
    suite.python("lit.cfg", code);
    assertThat(migrate().problems()).anySatisfy(text -> assertThat(text).contains(problem));
    assertThat(suite.root.resolve("lit.toml")).doesNotExist();
    assertThat(suite.root.resolve("lit.toml.new")).content().contains("name = \"py\"");
  }

  @Test
  void aLocalSubstitutionWhoseOrderMattersIsAProblem() {
    suite.python("lit.cfg", "config.substitutions.append(('%run', '%emulator x'))");
    suite.write("d/lit.local.cfg", "config.substitutions.append(('%emulator', 'qemu'))");
    assertThat(migrate().problems())
        .singleElement()
        .asString()
        .contains("'%emulator' depends on coming after");
  }

  @Test
  void aVariableFromTheUsersEnvironmentIsPassedByNameOnly() {
    suite.environment.put("TOKEN", "s3cret");
    suite.python("lit.cfg", "config.environment['TOKEN'] = os.environ['TOKEN']");
    assertThat(migrate().written().get(0))
        .content()
        .contains("pass_environment = [\"TOKEN\"]")
        .doesNotContain("s3cret");
  }

  @Test
  void migrateWritesNothingIfOneOfItsFilesExists() {
    suite.python("lit.cfg", "");
    suite.write("d/lit.local.cfg", "");
    Path mine = suite.write("d/lit.local.toml", "# mine");
    assertThatThrownBy(this::migrate).hasMessageContaining("lit.local.toml exists already");
    assertThat(mine).hasContent("# mine");
    assertThat(suite.root.resolve("lit.toml")).doesNotExist();
  }

  @Test
  void toolSubstitutionsBecomeToolsThatGiveTheSameCommands() {
    for (String tool : List.of("clang", "opt")) {
      suite.write("bin/" + tool, "#!/bin/sh").toFile().setExecutable(true);
    }
    suite.python(
        "lit.cfg.py",
        """
      import lit.llvm
      from lit.llvm.subst import FindTool, ToolSubst
      config.llvm_tools_dir = os.path.join(os.path.dirname(__file__), 'bin')
      lit.llvm.initialize(lit_config, config)
      lit.llvm.llvm_config.add_tool_substitutions([
          ToolSubst('%clangxx', FindTool('clang'), extra_args=['--driver-mode=g++']),
          ToolSubst('%clang', FindTool('clang')),
          ToolSubst('%fast', FindTool('opt'), extra_args=['-O3']),
          ToolSubst('%split', 'split-file'),
          'opt', 'FileCheck'])
      """);
    suite.tests("a.t");
    String line =
        "%clang | %clangxx | %fast | %split | opt -opt a.opt opt-x x/opt option | FileCheck";
    String before = OneWord.reveal(substitute(suite.discover(".").tests().get(0).config(), line));

    assertThat(migrate().problems()).isEmpty();

    assertThat(suite.root.resolve("lit.toml"))
        .content(StandardCharsets.UTF_8)
        .contains("[tools.clang]", "[tools.opt]", "bare = true", "\"%opt -O3\"")
        .doesNotContain("%clangxx", "system-linux", "'test' suite");
    Config after = suite.discover(".").tests().get(0).config();
    assertThat(after.origin()).isEqualTo(Config.Origin.TOML);
    assertThat(OneWord.reveal(substitute(after, line))).isEqualTo(before).contains("bin/opt -opt");
  }

  @Test
  void initStartsASuiteAndNeverOverwrites() {
    NewSuite.create(suite.root.resolve("it's new"));
    assertThat(suite.names("it's new"))
        .containsExactly("it's new :: answer.c", "it's new :: hello.test");
    Path mine = suite.write("old/hello.test", "mine");
    assertThatThrownBy(() -> NewSuite.create(mine.getParent()))
        .hasMessageContaining("hello.test exists already");
    assertThat(mine.getParent().toFile().list()).containsExactly("hello.test");
    suite.write("lit.cfg.py", "");
    assertThatThrownBy(() -> NewSuite.create(suite.root)).hasMessageContaining("jlit migrate");
  }

  private Migration.Report migrate() {
    return Migration.migrate(Path.of("."), suite.options(), suite.messages::add);
  }

  private List<String> behaviour() {
    List<String> facts = new ArrayList<>();
    for (TestCase test : suite.discover(".").tests()) {
      Config config = test.config();
      List<String> features =
          config.features().stream().filter(f -> !f.startsWith("system-")).sorted().toList();
      facts.add(
          List.of(
                  test.suite().name(),
                  test.execPath(),
                  features,
                  new TreeMap<>(config.environment()),
                  config.pipefail(),
                  config.strict(),
                  config.timeoutSeconds(),
                  config.unsupported() != null,
                  OneWord.reveal(substitute(config, "%cc %c++ %new")))
              .toString());
    }
    return facts;
  }
}
