package dev.jlit.runner.cli;

import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.util.IoErrors;
import java.io.File;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Hands words to a parser, and does first what picocli does otherwise than lit's argparse. */
final class ArgumentWords {
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private ArgumentWords() {}

  /** For a subcommand's parser, the words begin with its name. */
  static void parse(CommandLine parser, List<String> given) {
    List<String> words = new ArrayList<>();
    for (String word : given) {
      expand(word, words, new HashSet<>());
    }
    refuseMissingValues(parser.getCommandSpec(), words);
    Objects.requireNonNullElse(parser.getParent(), parser)
        .setExpandAtFiles(false)
        .setAllowOptionsAsOptionParameters(true)
        .parseArgs(words.toArray(new String[0]));
  }

  /** {@code @FILE} stands for the file's lines, and {@code @@} for one {@code @}. */
  private static void expand(String word, List<String> words, Set<Path> open) {
    if (word.startsWith("@@")) {
      words.add(word.substring(1));
    } else if (!word.startsWith("@") || !new File(word.substring(1)).exists()) {
      words.add(word);
    } else {
      Path file = Path.of(word.substring(1)).normalize();
      if (!open.add(file)) {
        throw new JlitException(word + " includes itself");
      }
      for (String line : read(file).replace(BYTE_ORDER_MARK, "").lines().toList()) {
        if (!line.isBlank() && !line.strip().startsWith("#")) {
          expand(line.strip(), words, open);
        }
      }
      open.remove(file);
    }
  }

  private static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (CharacterCodingException e) {
      throw new JlitException("cannot read @" + file + ": it is not UTF-8", e);
    } catch (IOException e) {
      throw new JlitException("cannot read @" + file + ": " + IoErrors.describe(e), e);
    }
  }

  /** A value that looks like an option must follow {@code =}, or a slip would swallow an option. */
  private static void refuseMissingValues(CommandSpec command, List<String> words) {
    for (int i = 1; i < words.size() && !words.get(i - 1).equals("--"); i++) {
      String name = words.get(i - 1);
      String next = words.get(i);
      if (isOption(command, next) && takesValue(command, name)) {
        throw new JlitException(
            name + " needs a value; if that is '" + next + "', write " + name + "=" + next);
      }
    }
  }

  private static boolean isOption(CommandSpec command, String word) {
    String name = word.startsWith("--") ? word.split("=", 2)[0] : word;
    return command.optionsMap().containsKey(name)
        || (word.length() > 2 && command.optionsMap().containsKey(word.substring(0, 2)));
  }

  private static boolean takesValue(CommandSpec command, String name) {
    OptionSpec option = command.optionsMap().get(name);
    if (option == null && name.startsWith("--")) {
      option =
          command.options().stream()
              .filter(abbreviated -> abbreviated.longestName().startsWith(name))
              .findFirst()
              .orElse(null);
    }
    return option != null && option.arity().min() > 0;
  }
}
