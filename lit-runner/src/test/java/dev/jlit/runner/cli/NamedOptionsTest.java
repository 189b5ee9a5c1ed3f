package dev.jlit.runner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.support.JlitException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

class NamedOptionsTest {
  private static final PrintStream NOWHERE = new PrintStream(OutputStream.nullOutputStream());
  private static final Host HOST = new Host(NOWHERE, NOWHERE, Map.of(), false, "jlit");
  private static final List<String> VALUES =
      List.of("2", "0", "a=b", "all", "failed-or-flaky", "RANDOM", "true", "false", "");

  private final List<String> names = new ArrayList<>();

  NamedOptionsTest() {
    for (OptionSpec option : Main.parser(new RunCommand(HOST)).getCommandSpec().options()) {
      names.addAll(List.of(option.names()));
    }
  }

  @Test
  void everydayLinesNeedOnlyTheOptionsThatTheyName() throws Exception {
    CommandSpec spec = specFor("-sv", "-j2", "--filter=x", "-D", "a=b", "tests");

    assertThat(spec.options())
        .map(OptionSpec::longestName)
        .containsExactlyInAnyOrder(
            "--succinct", "--echo-all-commands", "--workers", "--filter", "--param");
  }

  @Test
  void anyOtherWordIsLeftToTheWholeParser() throws Exception {
    for (String word : List.of("--verb", "-vo", "--no-strict", "--watch", "-h", "@file", "--")) {
      assertThat(specFor("-v", word)).as(word).isNull();
    }
  }

  @Test
  void eachOptionMeansTheSameToBothParsers() throws Exception {
    for (String name : names) {
      compare(List.of(name));
      compare(List.of(name, "2", "tests"));
      compare(List.of(name + "=a,b"));
    }
  }

  @Test
  void randomLinesMeanTheSameToBothParsers() throws Exception {
    Random random = new Random(1);
    List<String> letters = names.stream().filter(name -> name.length() == 2).toList();
    for (int line = 0; line < 400; line++) {
      List<String> words = new ArrayList<>();
      for (int left = random.nextInt(5); left > 0; left--) {
        words.add(
            switch (random.nextInt(5)) {
              case 0 -> pick(VALUES, random);
              case 1 -> pick(names, random) + "=" + pick(VALUES, random);
              case 2 -> pick(letters, random) + pick(letters, random).substring(1);
              case 3 -> pick(letters, random) + pick(VALUES, random);
              default -> pick(names, random);
            });
      }
      compare(words);
    }
  }

  private static String pick(List<String> words, Random random) {
    return words.get(random.nextInt(words.size()));
  }

  private static CommandSpec specFor(String... words) throws Exception {
    return NamedOptions.specFor(new RunCommand(HOST), List.of(words));
  }

  private static void compare(List<String> words) throws Exception {
    RunCommand quick = new RunCommand(HOST);
    CommandSpec spec = NamedOptions.specFor(quick, words);
    if (spec != null) {
      RunCommand whole = new RunCommand(HOST);
      assertThat(outcome(Main.parser(spec), quick, words))
          .as(words.toString())
          .usingRecursiveComparison()
          .isEqualTo(outcome(Main.parser(whole), whole, words));
    }
  }

  private static List<Object> outcome(CommandLine parser, RunCommand run, List<String> words) {
    try {
      ArgumentWords.parse(parser, words);
    } catch (ParameterException | JlitException refusal) {
      return List.of(refusal.getMessage());
    }
    return List.of(
        run.paths,
        run.configFlags,
        run.outputFlags,
        run.executionFlags,
        run.selectionFlags,
        RerunFlags.of("jlit", run.spec.commandLine().getParseResult()));
  }
}
