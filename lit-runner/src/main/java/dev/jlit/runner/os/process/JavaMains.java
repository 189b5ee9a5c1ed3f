package dev.jlit.runner.os.process;

import dev.jlit.runner.command.JavaMain;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The main classes that one run's tests can call. Thread-safe. */
public final class JavaMains implements AutoCloseable {
  private final Map<JavaMain, JvmStarter> starters = new HashMap<>();
  private final Map<String, JvmStarter> byName = new HashMap<>();
  private final ProcessScope background = new ProcessScope();

  /** A call of one of them, with the arguments for its main method. */
  public record Call(JvmStarter starter, List<String> args) {}

  /**
   * Nothing starts until a test calls one.
   *
   * @param named those that RUN lines call by a name
   * @param declared those for which a config substitutes their {@link JavaMain#command}
   * @param environment the user's, which says where class archives are kept
   */
  public JavaMains(
      Map<String, JavaMain> named,
      Collection<JavaMain> declared,
      Map<String, String> environment,
      TemporaryFolder temporary) {
    for (Collection<JavaMain> mains : List.of(named.values(), declared)) {
      for (JavaMain main : mains) {
        starters.put(main, new JvmStarter(main, environment, temporary, background));
      }
    }
    named.forEach((name, main) -> byName.put(name, starters.get(main)));
  }

  /** Empty if the command calls none of them. */
  public Optional<Call> find(List<String> argv) {
    JvmStarter named = byName.get(argv.get(0));
    if (named != null) {
      return Optional.of(new Call(named, argv.subList(1, argv.size())));
    }
    for (JvmStarter starter : starters.values()) {
      int length = starter.plainCommand().size();
      if (argv.size() >= length && argv.subList(0, length).equals(starter.plainCommand())) {
        return Optional.of(new Call(starter, argv.subList(length, argv.size())));
      }
    }
    return Optional.empty();
  }

  /** See {@link ProcessScope#mainsNamedIn}. */
  Map<String, List<String>> namedIn(String script) {
    Map<String, List<String>> named = new HashMap<>();
    for (Map.Entry<String, JvmStarter> main : byName.entrySet()) {
      String word = "(?<![\\w./-])" + Pattern.quote(main.getKey()) + "(?![\\w./-])";
      if (script.contains(main.getKey()) && Pattern.compile(word).matcher(script).find()) {
        named.put(main.getKey(), main.getValue().plainCommand());
      }
    }
    return named;
  }

  /** See {@link ProcessScope#requireMainsStart}. */
  void requireStart(
      List<String> command, Path folder, Map<String, String> environment, ProcessScope scope)
      throws IOException {
    String script = starters.isEmpty() ? "" : String.join(" ", command);
    Collection<List<String>> named = namedIn(script).values();
    for (JvmStarter starter : starters.values()) {
      if (named.contains(starter.plainCommand()) || starter.isCalledIn(script)) {
        starter.requireStart(folder, environment, scope);
      }
    }
  }

  /** Gives up the class archives that are being made. */
  public void cancel() {
    background.cancel();
  }

  /** Waits for a class archive that later runs will use. */
  @Override
  public void close() {
    starters.values().forEach(JvmStarter::awaitArchive);
    cancel();
  }
}
