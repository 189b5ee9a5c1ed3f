package dev.jlit.runner.util;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import dev.jlit.runner.Tools;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.os.process.Programs;
import dev.jlit.runner.suite.config.Substitution;
import dev.jlit.runner.support.JlitException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.PatternSyntaxException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PythonRegexTest {
  private static final String ORACLE =
      """
    import json, re, sys, warnings
    warnings.simplefilter('ignore')
    def sub(case):
        try:
            return re.sub(*case)
        except (re.error, IndexError):
            return None
    json.dump([sub(case) for case in json.load(open(sys.argv[1], encoding='utf-8'))], sys.stdout)
    """;

  @Test
  void substitutionsAgreeWithPython(@TempDir Path folder) throws IOException {
    String[] atoms =
        "a b ab é % \\. . \\d \\w \\s \\W [ab] [^a] []a] [[] [a&&b] [a-] [%-a] [\\w-] \\x61 \\141 %{a} {} } ] \\{ - # (a|b) (?P<n_1>b) (?:ab) (?i:A)"
            .split(" ", -1);
    String[] repeats = {"", "", "", "", "+", "?", "*", "{2}", "{,2}", "{1,}"};
    String[] joints = {
      "", "", "", "", "", "", "\\b", "^", "$", "\\Z", "(?<!a)", "(?=b)", "(?#c)", "a|b", "\\q"
    };
    String[] replacements = {
      "X", "", "$1", "\\\\", "\\n\\.", "<\\g<0>>", "\\1", "\\g<n_1>", "\\101\\0", "\\q"
    };
    Random random = new Random(11);
    List<List<String>> cases = new ArrayList<>();
    for (int i = 0; i < 4000; i++) {
      StringBuilder pattern = new StringBuilder(random.nextInt(20) == 0 ? "(?i)" : "");
      for (int n = random.nextInt(3); n >= 0; n--) {
        pattern
            .append(pick(atoms, random))
            .append(pick(repeats, random))
            .append(pick(joints, random));
      }
      StringBuilder text = new StringBuilder();
      for (int n = 0; n < 8; n++) {
        text.append(pick("a,b,ab,A,é,%,%{a},{},.,],[,&,-,1, ,#".split(",", -1), random));
      }
      cases.add(List.of(pattern.toString(), pick(replacements, random), text.toString()));
    }
    Files.writeString(folder.resolve("cases"), new Gson().toJson(cases));
    List<String> python = List.of(Tools.require("python3").toString(), "-c", ORACLE, "cases");
    String answers = Programs.capture(python, folder, System.getenv(), new ProcessScope()).stdout();
    List<JsonElement> expected = JsonParser.parseString(answers).getAsJsonArray().asList();
    for (int i = 0; i < cases.size(); i++) {
      List<String> example = cases.get(i);
      Substitution substitution = Substitution.regex(example.get(0), example.get(1));
      if (expected.get(i).isJsonNull()) {
        assertThatThrownBy(() -> substitution.apply(example.get(2)), "%s", example)
            .isInstanceOf(JlitException.class);
      } else {
        assertThat(substitution.apply(example.get(2)))
            .as("%s", example)
            .isEqualTo(expected.get(i).getAsString());
      }
    }
  }

  @Test
  void backReferencesAndVerboseModeWork() {
    assertThat("aa1").matches(PythonRegex.compile("(?P<x>a)(?P=x)1"));
    assertThat("ab #").matches(PythonRegex.compile("(?x) a b  # comment\n [ ] \\#"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"(", ")", "[a", "*a", "a\\", "\\2", "(?P<x", "(a)(?(1)b)", "\\xZZ", "a{3,1}"})
  void aMalformedPatternIsASyntaxError(String pattern) {
    assertThatThrownBy(() -> PythonRegex.compile(pattern))
        .isInstanceOf(PatternSyntaxException.class);
  }

  @Test
  void plainTextIsRecognised() {
    assertThat(PythonRegex.parse("%{clang\\+\\+}").isPlainText()).isTrue();
    assertThat(PythonRegex.parse("(?<!(\\.|-))\\bllvm-mc\\b(?!x)").requiredText())
        .isEqualTo("llvm-mc");
  }

  private static String pick(String[] choices, Random random) {
    return choices[random.nextInt(choices.length)];
  }
}
