package dev.jlit.runner.suite.config.toml;

import static dev.jlit.runner.suite.discovery.SuiteFolder.substitute;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.suite.config.Config;
import dev.jlit.runner.suite.discovery.InSuiteFolder;
import dev.jlit.runner.support.JlitException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TomlErrorsTest extends InSuiteFolder {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
    sufixes = ['.c'] => 1: unknown key 'sufixes'; did you mean 'suffixes'?
    colour = 1 => 1: unknown key 'colour'; the choices are
    //timeout = '60' => 3: 'timeout' must be a whole number
    timeout = -1 => 1: 'timeout' must be a whole number
    timeout = 1.5 => 1: 'timeout' must be a whole number
    retries = 99999999999 => 1: 'retries' must be a whole number
    max_parallel = 0 => 1: 'max_parallel' must be 1 or more
    strict = 'false' => 1: 'strict' must be true or false
    suffixes = '.c' => 1: 'suffixes' must be a list of strings
    suffixes = ['.c', 1] => 1: 'suffixes' must be a list of strings
    suffixes = ['*.c'] => 1: 'suffixes' lists plain endings
    unsupported = 'system-windows' => 1: 'unsupported' must be a list
    requires = ['a && b'] => 1: 'requires' lists single features
    requires = ['system-linus'] => 1: no tool or feature is named 'system-linus'; did you mean 'system-linux'?
    name = 'a'/name = 'b' => 2: not valid TOML
    name = 'open => 1: not valid TOML
    tools = ['clang'] => 1: 'tools' must be a table
    [tools]/clang = 'clang-19' => 2: 'clang' must be a table
    [tools.sh]/optinal = true => 2: unknown key 'optinal' in [tools.sh]; did you mean 'optional'?
    [tools.sh]/timeout = 5 => 2: 'timeout' is a setting of the suite; move it above
    [tools.sh]/version_pattern = '(' => 2: 'version_pattern' is not a regular expression
    [tools.sh]/beside = 'cc' => 2: no tool above this one is named 'cc'
    /[tools.no-such-tool] => 2: cannot find no-such-tool on PATH
    [features]/strict = false => 2: 'strict' is a setting of the suite
    [features]/gpu = 'yes' => 2: 'gpu' must be true, false, or a table
    [features]/gpu = { prob = 'x' } => 2: unknown key 'prob' in the feature gpu; did you mean 'probe'?
    [features]/gpu = { probe = 'lspci | grep x' } => 2: no shell reads a probe
    [features]/'a b' = true => 2: 'a b' is no name
    [params]/cuda = 12.10 => 2: 'cuda' must be a string
    [matrix]/clang = [] => 2: 'clang' needs at least one value
    [environment]/PATH = 'x' => 2: add folders to PATH with the setting 'path'
    [environment]/N = 1 => 2: 'N' must be a variable with a string
    [substitutions]/'' = 'x' => 2: the text to replace cannot be empty
    """)
  void aMalformedConfigIsRefusedWithItsLine(String toml, String error) {
    suite.write("lit.toml", toml.replace('/', '\n'));
    assertThat(suite.error()).startsWith("lit.toml:" + error).hasLineCount(1);
  }

  @Test
  void aLocalConfigCannotRenameTheSuite() {
    suite.write("lit.toml", "");
    suite.write("d/lit.local.toml", "name = 'other'");
    assertThat(suite.error())
        .startsWith("d/lit.local.toml:1: 'name' belongs in the suite's config");
  }

  @Test
  void aByteOrderMarkAndCrlfChangeNothing() {
    suite.write("lit.toml", "\uFEFFtimeout = 7\r\n[substitutions]\r\n'%a' = 'b'\r\n");
    Config config = suite.config(".");
    assertThat(config.timeoutSeconds()).isEqualTo(7);
    assertThat(substitute(config, "%a")).isEqualTo("b");
  }

  @Test
  void anotherEncodingIsNamed() throws IOException {
    Files.writeString(suite.root.resolve("lit.toml"), "timeout = 7", StandardCharsets.UTF_16);
    assertThat(suite.error()).isEqualTo("lit.toml: not UTF-8 text; save it as UTF-8");
  }

  @Test
  void hugeOrDeeplyNestedFilesAreRefused() {
    suite.write("lit.toml", "path = " + "[".repeat(20_000) + "]".repeat(20_000));
    assertThat(suite.error()).startsWith("lit.toml:1: ");
    suite.write("lit.toml", "[" + "a.".repeat(20_000) + "a]");
    assertThat(suite.error()).startsWith("lit.toml:1: ");
    suite.write("lit.toml", "#".repeat(2 << 20));
    assertThat(suite.error()).contains("1 MiB");
  }

  @Test
  void anyDamageGivesAConfigOrAOneLineError() {
    String good =
        "name = 'n'\nsuffixes = ['.t']\nrequires = ['f']\n[params]\np = 'v'\n[features]\nf = true\ng = { requires = ['f'] }\n[substitutions]\n\"%a\" = \"%{p}\"\n";
    String noise = "[]{}=,.'\"\n#\\ 1-+a";
    Random random = new Random(4);
    suite.tests("a.t");
    for (int round = 0; round < 300; round++) {
      int at = random.nextInt(good.length() - 3);
      suite.write(
          "lit.toml",
          good.substring(0, at)
              + noise.charAt(random.nextInt(noise.length()))
              + good.substring(at + random.nextInt(3)));
      try {
        assertThat(suite.discover(".").tests()).hasSizeLessThan(2);
      } catch (JlitException e) {
        assertThat(suite.relative(e.getMessage())).matches("lit.toml:\\d+: .*");
      }
    }
  }
}
