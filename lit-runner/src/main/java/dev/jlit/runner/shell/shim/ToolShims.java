package dev.jlit.runner.shell.shim;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import com.google.gson.Gson;
import dev.jlit.filecheck.cli.FileCheckCommand;
import dev.jlit.runner.os.process.DeviceDemand;
import dev.jlit.runner.os.process.Programs;
import dev.jlit.runner.os.process.SignalNote;
import dev.jlit.runner.shell.builtin.Subcommands;
import dev.jlit.runner.shell.common.ShellOptions;
import dev.jlit.runner.util.OneWord;
import dev.jlit.runner.util.PythonRegex;
import dev.jlit.runner.util.ShellQuoting;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;

/**
 * Small scripts that give other programs our FileCheck, not, count and split-file. They are kept in
 * a hidden folder beside the test's script, since TMPDIR may forbid programs, and are rewritten
 * when they are out of date. They hand their work to a {@link ShimServer}.
 */
public final class ToolShims {
  private static final String FOLDER = ".jlit-tools";

  /** Made on first use, which most runs never reach. */
  private static final class Text {
    static final String BODY = body();
    static final List<byte[]> TOOLS = new ArrayList<>();

    static {
      for (String name : ShimmedTools.NAMES) {
        TOOLS.add(shim(name));
      }
    }

    static byte[] shim(String tool) {
      return script(setting("tool", tool) + BODY);
    }
  }

  private ToolShims() {}

  /** Whether a program with these arguments, such as xargs, might run one of the tools. */
  public static boolean mayBeCalledBy(List<String> args) {
    for (String arg : args) {
      for (String name : ShimmedTools.NAMES) {
        for (int at = arg.indexOf(name); at >= 0; at = arg.indexOf(name, at + 1)) {
          if (endsWord(arg, at - 1) && endsWord(arg, at + name.length())) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /** The text, with the path of a shim for each tool whose name the config wants to be a path. */
  public static String withPaths(String text, ShellOptions options) {
    String result = text;
    for (Map.Entry<String, String> tool : options.toolsByPath().entrySet()) {
      if (text.contains(tool.getKey())) {
        String path = OneWord.protect(folder(options).resolve(tool.getKey()).toString());
        Matcher name = PythonRegex.compile(tool.getValue()).matcher(result);
        StringBuilder changed = new StringBuilder();
        while (name.find()) {
          if (!continuesPath(result, name.start() - 1) && !continuesPath(result, name.end())) {
            name.appendReplacement(changed, Matcher.quoteReplacement(path));
          }
        }
        result = name.appendTail(changed).toString();
      }
    }
    return result;
  }

  /** lit replaces tools before {@code %s}, so it never sees a name that is part of such a path. */
  private static boolean continuesPath(String text, int index) {
    return index >= 0
        && index < text.length()
        && (text.charAt(index) == '/' || OneWord.isStandIn(text.charAt(index)));
  }

  /**
   * Writes the shims, and gives the environment with them last on PATH if that lacks one of the
   * tools.
   */
  public static Map<String, String> addIfMissing(
      Map<String, String> environment, Path folder, ShellOptions options) throws IOException {
    String path = Programs.pathVariable(environment);
    for (String name : ShimmedTools.NAMES) {
      if (!path.isEmpty() && Programs.find(name, path, folder).isEmpty()) {
        return withPath(environment, path + File.pathSeparator + install(options));
      }
    }
    if (!options.toolsByPath().isEmpty()) {
      install(options);
    }
    return environment;
  }

  /** The environment in which each tool is ours, as a cross-check needs. */
  public static Map<String, String> addFirst(ShellOptions options) throws IOException {
    String path = Programs.pathVariable(options.environment());
    return withPath(options.environment(), install(options) + File.pathSeparator + path);
  }

  /**
   * Writes a shim for {@link Subcommands}, and gives a shell function that sends only those to it.
   */
  public static String subcommandFunction(ShellOptions options) throws IOException {
    Path shim = install(options).resolve(Subcommands.SHIM);
    Class<?>[] libraries = {Gson.class, Programs.library()};
    write(shim.toFile(), script(setting("tool", Subcommands.SHIM) + body(libraries)));
    return "jlit() { case $1 in %s) %s \"$@\" ;; *) command jlit \"$@\" ;; esac; }; "
        .formatted(String.join("|", Subcommands.NAMES), ShellQuoting.quote(shim.toString()));
  }

  /** Writes the shim behind {@code %{gpu}}, and gives the environment with it last on PATH. */
  public static Map<String, String> addLeasing(
      Map<String, String> environment, ShellOptions options) throws IOException {
    Path folder = folder(options).resolve("gpu");
    write(folder.resolve(DeviceDemand.COMMAND).toFile(), script(resource("gpu.sh")));
    return withPath(environment, Programs.pathVariable(environment) + File.pathSeparator + folder);
  }

  /**
   * Writes a script for each of these main classes, and gives the environment with those first on
   * PATH. Bash or a wrapper would otherwise start an installed program of the same name.
   */
  public static Map<String, String> addMains(
      Map<String, String> environment, Map<String, List<String>> mains, ShellOptions options)
      throws IOException {
    Map<String, String> result = environment;
    for (Map.Entry<String, List<String>> main : mains.entrySet()) {
      if (Programs.isBareName(main.getKey())) {
        String command = ShellQuoting.join(main.getValue());
        // Runs that share the folder may give one name to different classes.
        UUID digest = UUID.nameUUIDFromBytes((main.getKey() + " " + command).getBytes(UTF_8));
        Path folder = folder(options).resolve("main-" + digest);
        write(folder.resolve(main.getKey()).toFile(), script("exec " + command + " \"$@\"\n"));
        String path = Programs.pathVariable(result);
        String rest = path.isEmpty() ? Programs.standardPath() : path;
        result = withPath(result, folder + File.pathSeparator + rest);
      }
    }
    return result;
  }

  private static Map<String, String> withPath(Map<String, String> environment, String path) {
    Map<String, String> changed = new LinkedHashMap<>(environment);
    changed.put("PATH", path);
    return changed;
  }

  private static boolean endsWord(String text, int index) {
    return index < 0
        || index == text.length()
        || " \t\n;&|()<>`'\"".indexOf(text.charAt(index)) >= 0;
  }

  /** The file that grows when a shim has no verdict, and no server to tell that to. */
  static File unheard(ShellOptions options) {
    return folder(options).resolve("unheard").toFile();
  }

  private static Path folder(ShellOptions options) {
    return options.scriptFile().resolveSibling(FOLDER);
  }

  private static Path install(ShellOptions options) throws IOException {
    Path folder = folder(options);
    for (int i = 0; i < ShimmedTools.NAMES.size(); i++) {
      write(new File(folder.toString(), ShimmedTools.NAMES.get(i)), Text.TOOLS.get(i));
    }
    return folder;
  }

  private static String body(Class<?>... libraries) {
    String classPath = home(ToolShims.class) + File.pathSeparator + home(FileCheckCommand.class);
    for (Class<?> library : libraries) {
      classPath += File.pathSeparator + home(library);
    }
    return setting("java", Path.of(System.getProperty("java.home"), "bin", "java"))
        + setting("classpath", classPath)
        + setting("verdict_base", ShimmedTools.VERDICT_BASE)
        + setting("watch", SignalNote.script("", ""))
        + setting("whole", SignalNote.WHOLE)
        + setting("doubtful", SignalNote.FIRST_DOUBTFUL_STATUS)
        + resource("shim.sh");
  }

  private static String resource(String name) {
    try (InputStream text = ToolShims.class.getResourceAsStream(name)) {
      return new String(Objects.requireNonNull(text).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String setting(String name, Object value) {
    return "jlit_" + name + "=" + ShellQuoting.quote(value.toString()) + "\n";
  }

  /**
   * The jar or folder of a class. Under a test framework, {@code java.class.path} may lack it. If
   * it is no file, only the shims that need a JVM of their own give no verdict.
   */
  private static String home(Class<?> type) {
    try {
      return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()).toString();
    } catch (URISyntaxException | RuntimeException e) {
      return "unknown";
    }
  }

  private static byte[] script(String body) {
    return ("#!/bin/sh\n" + body).getBytes(UTF_8);
  }

  private static void write(File shim, byte[] script) throws IOException {
    if (shim.canExecute() && holds(shim, script)) {
      return;
    }
    shim.getParentFile().mkdirs();
    File draft = new File(shim + "." + Long.toHexString(ThreadLocalRandom.current().nextLong()));
    Files.write(draft.toPath(), script);
    draft.setExecutable(true, false);
    Files.move(draft.toPath(), shim.toPath(), ATOMIC_MOVE);
  }

  /** Asked for every test, so without the many layers of {@code Files}. */
  private static boolean holds(File file, byte[] bytes) throws IOException {
    try (InputStream input = new FileInputStream(file)) {
      byte[] found = new byte[bytes.length + 1];
      return Arrays.equals(
          found, 0, input.readNBytes(found, 0, found.length), bytes, 0, bytes.length);
    }
  }
}
