package dev.jlit.runner.suite.config.toml;

import dev.jlit.runner.command.JavaMain;
import dev.jlit.runner.os.process.Probes;
import dev.jlit.runner.os.process.Probes.Probe;
import dev.jlit.runner.os.process.Programs;
import dev.jlit.runner.os.process.Programs.Captured;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.suite.config.Substitution;
import dev.jlit.runner.suite.config.Tool;
import dev.jlit.runner.suite.config.tools.ToolSearch;
import dev.jlit.runner.suite.config.tools.ToolSubstitutions;
import dev.jlit.runner.suite.config.tools.Versions;
import dev.jlit.runner.support.Message;
import dev.jlit.runner.util.ClassPaths;
import dev.jlit.runner.util.NearMiss;
import dev.jlit.runner.util.PythonRegex;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;

/** The {@code [tools]} of a folder: where each one is, and which version. */
final class ToolTable {
  private final Layers layers;
  private final Params params;
  private final RunOptions options;
  private final String pathVariable;
  private final Map<String, Section> owners;
  private final Map<String, Optional<Path>> paths = new LinkedHashMap<>();
  private final Map<String, JavaMain> mains = new HashMap<>();
  private final Map<String, Probe> banners = new HashMap<>();
  private final Map<String, String> unknownVersions = new HashMap<>();

  /** Finds every tool. One that is missing and not optional is an error. */
  ToolTable(Layers layers, Params params, RunOptions options, Map<String, String> environment) {
    this.layers = layers;
    this.params = params;
    this.options = options;
    pathVariable = Programs.pathVariable(environment);
    owners = layers.table("tools");
    for (Map.Entry<String, Section> tool : owners.entrySet()) {
      paths.put(tool.getKey(), locate(tool.getKey(), tool.getValue()));
    }
  }

  Set<String> names() {
    return paths.keySet();
  }

  /** Longer names come first, so that {@code %clang} leaves {@code %clang-tidy} to its own tool. */
  List<Substitution> substitutions(Map<String, String> environment) {
    List<Substitution> declared = new ArrayList<>();
    List<Substitution> implied = new ArrayList<>();
    List<Substitution> bare = new ArrayList<>();
    for (Map.Entry<String, Optional<Path>> tool : paths.entrySet()) {
      List<Substitution> given =
          mains.containsKey(tool.getKey())
              ? List.of(ToolSubstitutions.of(tool.getKey(), commandOf(tool.getKey())))
              : ToolSubstitutions.of(tool.getKey(), tool.getValue().orElse(null), environment);
      declared.add(given.get(0));
      implied.addAll(given.subList(1, given.size()));
      Section table = Objects.requireNonNull(owners.get(tool.getKey())).section(tool.getKey());
      if (table.has("bare") && table.flag("bare") && tool.getValue().isPresent()) {
        bare.add(ToolSubstitutions.bare(tool.getKey(), commandOf(tool.getKey())));
      }
    }
    declared.addAll(implied);
    declared.sort(Comparator.comparingInt(substitution -> -substitution.pattern().length()));
    declared.addAll(bare);
    return declared;
  }

  void startAskingVersions(Probes probes, Map<String, String> environment) {
    for (Map.Entry<String, Section> owner : owners.entrySet()) {
      Section tool = owner.getValue().section(owner.getKey());
      Optional<Path> path = paths.getOrDefault(owner.getKey(), Optional.empty());
      List<String> usual = tool.has("main") ? List.of() : List.of("--version");
      List<String> argv =
          new ArrayList<>(tool.has("version_args") ? tool.strings("version_args") : usual);
      if (path.isPresent() && !argv.isEmpty()) {
        argv.addAll(0, commandOf(owner.getKey()));
        banners.put(owner.getKey(), probes.start(argv, options.folder(), environment));
      }
    }
  }

  /** The tools that were found, once they have told their versions. */
  List<Tool> found(Consumer<Message> messages) {
    List<Tool> tools = new ArrayList<>();
    for (Map.Entry<String, Section> owner : owners.entrySet()) {
      String name = owner.getKey();
      Optional<Path> path = paths.getOrDefault(name, Optional.empty());
      Probe banner = banners.get(name);
      String version =
          banner == null ? "" : version(name, owner.getValue().section(name), banner.await());
      if (path.isPresent()) {
        tools.add(new Tool(name, path.get().toString(), version, mains.get(name)));
      }
      if (banner != null && version.isEmpty()) {
        String why =
            name
                + " did not tell its version ("
                + banner.await().describe(path.orElseThrow().toString())
                + ")";
        unknownVersions.put(name, why);
        String text =
            why
                + ", so features such as "
                + name
                + "-1+ are undecided; set 'version_args' ([] not to ask) or 'version_pattern'";
        messages.accept(Message.warning(owner.getValue().at(name, text)));
      }
    }
    return List.copyOf(tools);
  }

  /** After {@link #found}: why a tool that was asked has no version, by its name. */
  Map<String, String> unknownVersions() {
    return Map.copyOf(unknownVersions);
  }

  private static String version(String name, Section tool, Captured banner) {
    // A loader's complaint, or a crash dump, is full of other things' versions.
    if (banner.brokeDown() && banner.stdout().isBlank()) {
      return "";
    }
    if (!tool.has("version_pattern")) {
      return Versions.read(name, banner);
    }
    Matcher match =
        PythonRegex.compile(tool.string("version_pattern"))
            .matcher(banner.stdout() + banner.stderr());
    String version = match.find() ? match.group(Math.min(1, match.groupCount())) : null;
    return version != null && Versions.isVersion(version) ? version : "";
  }

  private Optional<Path> locate(String name, Section owner) {
    String variable =
        name.toUpperCase(Locale.ROOT).replace('+', 'X').replace('-', '_').replace('.', '_');
    String fromParam = options.params().get(name);
    String fromVariable = options.environment().getOrDefault(variable, "");
    if (fromParam != null || !fromVariable.isEmpty()) {
      String program = fromParam != null ? fromParam : fromVariable;
      Optional<Path> chosen = new ToolSearch(pathVariable, startOf(name, program)).exactly(program);
      if (chosen.isEmpty()) {
        String source = fromParam != null ? "-D" + name : "$" + variable;
        throw owner.error(name, source + " names '" + program + "', but there is no such program");
      }
      return chosen;
    }
    Section tool = owner.section(name);
    if (tool.has("main")) {
      return locateMain(name, tool);
    }
    ToolSearch search = new ToolSearch(pathVariable, owner.folder());
    List<String> names = programNames(name, tool);
    Optional<Path> found =
        tool.has("beside") ? beside(tool, search, names) : search.anyVersion(names);
    if (found.isEmpty() && !(tool.has("optional") && tool.flag("optional"))) {
      String where = tool.has("beside") ? " beside " + tool.string("beside") : " on PATH";
      throw owner.error(
          name,
          "cannot find "
              + String.join(" or ", names)
              + where
              + "; install it, name it with -D"
              + name
              + "=PATH or $"
              + variable
              + ", or set optional = true");
    }
    return found;
  }

  private Optional<Path> locateMain(String name, Section tool) {
    List<Path> classPath = new ArrayList<>();
    for (String entry : tool.strings("class_path")) {
      classPath.addAll(ClassPaths.expand(params.expand(entry), tool.folder()));
    }
    List<String> jvmOptions = new ArrayList<>(List.of("-ea"));
    tool.strings("jvm_options").forEach(option -> jvmOptions.add(params.expand(option)));
    String className = params.expand(tool.string("main"));
    if (ClassPaths.holds(classPath, className)) {
      mains.put(name, new JavaMain(className, classPath, jvmOptions));
      return Optional.of(JavaMain.java());
    }
    if (tool.has("optional") && tool.flag("optional")) {
      return Optional.empty();
    }
    throw tool.error(
        "main",
        "cannot find the class %s in %s; build it first, or correct 'class_path'"
            .formatted(className, classPath));
  }

  /** The words that start a tool which was found. */
  private List<String> commandOf(String name) {
    JavaMain main = mains.get(name);
    return main != null
        ? main.command()
        : List.of(paths.getOrDefault(name, Optional.empty()).orElseThrow().toString());
  }

  /** A value of the suite's matrix arrives as a param, but was written beside the config. */
  private Path startOf(String name, String program) {
    boolean fromMatrix = layers.suite().section("matrix").strings(name).contains(program);
    return fromMatrix ? layers.suite().folder() : options.folder();
  }

  /** A param's default goes before the tool's own names. */
  private List<String> programNames(String name, Section tool) {
    String param = params.defaultOf(name);
    List<String> names = new ArrayList<>();
    for (String written : param != null ? List.of(param) : tool.strings("names")) {
      names.add(params.expand(written));
    }
    return names.isEmpty() ? List.of(name) : names;
  }

  private Optional<Path> beside(Section tool, ToolSearch search, List<String> names) {
    String leader = tool.string("beside");
    if (!paths.containsKey(leader)) {
      throw tool.error(
          "beside",
          "no tool above this one is named '" + leader + "'" + NearMiss.hint(leader, names()));
    }
    return paths.getOrDefault(leader, Optional.empty()).flatMap(path -> search.beside(path, names));
  }
}
