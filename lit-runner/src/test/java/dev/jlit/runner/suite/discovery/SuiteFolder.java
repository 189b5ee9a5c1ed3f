package dev.jlit.runner.suite.discovery;

import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jlit.runner.Tools;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.suite.config.Config;
import dev.jlit.runner.suite.config.Substitution;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.support.Message;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A folder with an awkward name in which a test writes a suite and discovers it. */
public final class SuiteFolder {
  public static final String PYTHON_HEADER =
      "import lit.formats; config.name = 'py'; config.suffixes = ['.t'];"
          + " config.test_format = lit.formats.ShTest()\n";

  public final Path root;
  public final Map<String, String> environment = new HashMap<>();
  public final Map<String, String> params = new HashMap<>();
  public final List<Message> messages = new ArrayList<>();
  public UnaryOperator<RunOptions> options = UnaryOperator.identity();

  public SuiteFolder(Path temporary) {
    // The JVM can name non-ASCII files only in a Unicode locale.
    boolean unicode = "UTF-8".equals(System.getProperty("sun.jnu.encoding"));
    try {
      root =
          Files.createDirectory(
              temporary.toRealPath().resolve((unicode ? "größe" : "size") + " & 'test' suite"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    environment.put("PATH", System.getenv("PATH"));
    environment.put("LANG", "C");
  }

  public Path write(String path, String text) {
    try {
      Files.createDirectories(root.resolve(path).getParent());
      return Files.writeString(root.resolve(path), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes a Python config whose second line is the first of {@code code}. */
  public Path python(String path, String code) {
    // The system's own starts faster than a version manager's shim.
    environment.put("JLIT_PYTHON", Tools.require("/usr/bin/python3", "python3").toString());
    return write(path, PYTHON_HEADER + code);
  }

  public void tests(String... paths) {
    for (String path : paths) {
      write(path, "RUN: true\n");
    }
  }

  public Path program(String path, String script) {
    Path file = write(path, "#!/bin/sh\n" + script + "\n");
    file.toFile().setExecutable(true);
    return file;
  }

  public void link(String path, String target) {
    try {
      Files.createDirectories(root.resolve(path).getParent());
      Files.createSymbolicLink(root.resolve(path), Path.of(target));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public RunOptions options() {
    return options.apply(new RunOptions(root, environment).params(params));
  }

  public Discovered discover(String... inputs) {
    try (Discovered found =
        Discovery.discover(Stream.of(inputs).map(Path::of).toList(), options(), messages::add)) {
      return found;
    }
  }

  /** The tests as {@code suite :: path}. */
  public List<String> names(String... inputs) {
    return discover(inputs).tests().stream()
        .map(t -> t.suite().name() + " :: " + t.path())
        .toList();
  }

  /** The config that a test in this folder of the suite gets. */
  public Config config(String folder) {
    tests(folder + "/probe.t");
    return discover(folder + "/probe.t").tests().get(0).config();
  }

  /** The error that discovering the whole folder gives, with paths relative to it. */
  public String error() {
    tests("probe.t");
    return relative(assertThrows(JlitException.class, () -> discover(".")).getMessage());
  }

  public List<String> said(Message.Level level) {
    return messages.stream().filter(m -> m.level() == level).map(m -> relative(m.text())).toList();
  }

  public String relative(String text) {
    return text.replace(root + "/", "");
  }

  public static String substitute(Config config, String line) {
    String text = line;
    for (Substitution substitution : config.substitutions()) {
      text = substitution.apply(text);
    }
    return text;
  }
}
