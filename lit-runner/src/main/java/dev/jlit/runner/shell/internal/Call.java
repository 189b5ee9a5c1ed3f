package dev.jlit.runner.shell.internal;

import dev.jlit.runner.os.process.DeviceDemand;
import dev.jlit.runner.os.process.DeviceLender;
import dev.jlit.runner.os.process.TemporaryFolder;
import dev.jlit.runner.result.Negation;
import dev.jlit.runner.shell.common.NoVerdict;
import dev.jlit.runner.shell.common.ShellOptions;
import dev.jlit.runner.shell.syntax.CommandPrefix;
import dev.jlit.runner.shell.syntax.Syntax.Word;
import dev.jlit.runner.util.OneWord;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A command after its prefix ({@code not}, {@code env}, assignments) has been interpreted.
 *
 * @param argv what is left, with globs expanded; {@code env} if a bare one was last
 */
record Call(List<String> argv, Map<String, String> environment, CommandPrefix prefix) {
  /** The loan is the pipeline's, if any of its commands leases devices. */
  static Call of(
      List<Word> words, ShellState state, ShellOptions options, DeviceLender.@Nullable Loan loan)
      throws NoVerdict {
    CommandPrefix prefix =
        CommandPrefix.of(
            words,
            word ->
                options.javaCommands().containsKey(word) || options.externalTools().contains(word));
    List<String> argv = new ArrayList<>();
    for (Word word : words.subList(prefix.length(), words.size())) {
      if (word.glob()) {
        argv.addAll(Glob.expand(word.text(), state.folder()));
      } else {
        argv.add(OneWord.reveal(word.text()));
      }
    }
    String last = words.get(words.size() - 1).text();
    if (argv.isEmpty() && List.of("not", "!", "--crash").contains(last)) {
      throw NoVerdict.refusal(
          "Error: '" + (last.equals("!") ? last : "not") + "' requires a subcommand");
    }
    if (!argv.isEmpty() && argv.get(0).equals(DeviceDemand.COMMAND)) {
      throw NoVerdict.refusal("Error: '%{gpu}' requires a subcommand");
    }
    return new Call(
        argv.isEmpty() ? List.of("env") : argv,
        environment(state.environment(), prefix, loan),
        prefix);
  }

  private static Map<String, String> environment(
      Map<String, String> shells, CommandPrefix prefix, DeviceLender.@Nullable Loan loan) {
    boolean expectsCrash = prefix.negations().contains(Negation.NOT_CRASH);
    if (prefix.changes().isEmpty() && !expectsCrash) {
      return shells;
    }
    Map<String, String> own = new LinkedHashMap<>(shells);
    if (expectsCrash) {
      // An expected crash should not cost seconds of symbolizing.
      own.putIfAbsent("LLVM_DISABLE_CRASH_REPORT", "1");
      own.putIfAbsent("LLVM_DISABLE_SYMBOLIZATION", "1");
    }
    Map<String, String> leased = Map.of();
    for (CommandPrefix.Change change : prefix.changes()) {
      if (change instanceof CommandPrefix.Assign assign) {
        own.put(assign.name(), assign.value());
      } else if (change instanceof CommandPrefix.Remove remove) {
        own.remove(remove.name());
      } else if (change instanceof CommandPrefix.ShowDevices show) {
        leased = Objects.requireNonNull(loan).environment(show.demand());
        own.putAll(leased);
      } else {
        own.clear();
        own.putAll(leased); // With no variable, every device would be visible.
      }
    }
    return Collections.unmodifiableMap(own);
  }

  /** As in lit, a new empty file stands in for each mention of the device that Windows lacks. */
  Call withoutDevNull(TemporaryFolder folder) throws IOException {
    List<String> words = new ArrayList<>();
    for (String word : argv) {
      words.add(
          word.contains("/dev/null")
              ? word.replace("/dev/null", folder.newFile().toString())
              : word);
    }
    return new Call(words, environment, prefix);
  }

  String name() {
    return argv.get(0);
  }

  List<String> args() {
    return List.copyOf(argv.subList(1, argv.size()));
  }

  List<Negation> negations() {
    return prefix.negations();
  }

  /** Whether {@code env -i} emptied its environment. */
  boolean cleared() {
    for (CommandPrefix.Change change : prefix.changes()) {
      if (change instanceof CommandPrefix.Clear) {
        return true;
      }
    }
    return false;
  }

  boolean expectsCrash() {
    return negations().contains(Negation.NOT_CRASH);
  }

  /** Whether the verdict depends on telling a signal from an exit status. */
  boolean needsWaitStatus() {
    return negations().contains(Negation.NOT) || expectsCrash();
  }
}
