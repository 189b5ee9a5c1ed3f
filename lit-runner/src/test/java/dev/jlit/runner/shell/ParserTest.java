package dev.jlit.runner.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.shell.internal.Glob;
import dev.jlit.runner.shell.syntax.ShellParser;
import dev.jlit.runner.shell.syntax.Syntax.SyntaxException;
import dev.jlit.runner.shell.syntax.Syntax.Word;
import dev.jlit.runner.util.ShellQuoting;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ParserTest {
  private static final String AWKWARD = "ab2 \t'\"\\|&;<>*?$#é()";

  private final Random random = new Random(1);

  private String text(String alphabet, int maxLength) {
    StringBuilder text = new StringBuilder();
    random
        .ints(random.nextInt(maxLength + 1), 0, alphabet.length())
        .forEach(i -> text.append(alphabet.charAt(i)));
    return text.toString();
  }

  @Test
  void quotedWordsAreReadBackUnchanged() throws SyntaxException {
    for (int i = 0; i < 2000; i++) {
      List<String> words = Stream.of("cmd", text(AWKWARD, 8), text(AWKWARD, 8)).toList();
      String line = words.stream().map(ShellQuoting::quote).collect(Collectors.joining(" "));
      assertThat(ShellParser.parse(line).get(0).commands().get(0).words())
          .isEqualTo(words.stream().map(word -> new Word(word, false)).toList());
    }
  }

  @Test
  void anyTextGivesCommandsOrASyntaxError() {
    for (int i = 0; i < 5000; i++) {
      String line = text(AWKWARD, 12);
      try {
        assertThat(ShellParser.parse(line).isEmpty()).as(line).isEqualTo(line.isBlank());
      } catch (SyntaxException e) {
        assertThat(e).hasMessageMatching("(no closing|expected|a command|the internal shell) .*");
      }
    }
  }

  @Test
  void aGlobMatchesWhatItsRegexDoes() {
    for (int i = 0; i < 5000; i++) {
      String shape = text("ab*?SN", 6);
      String glob = shape.replace("S", "[b-c]").replace("N", "[!a]");
      String regex =
          shape.replace("*", ".*").replace('?', '.').replace("S", "[b-c]").replace("N", "[^a]");
      String name = text("abc", 6);
      assertThat(Glob.matches(glob, name)).as(glob + " on " + name).isEqualTo(name.matches(regex));
    }
  }
}
