package dev.jlit.runner.ci.drift;

import dev.jlit.runner.os.process.Probes;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.os.process.Programs;
import dev.jlit.runner.os.warm.WriteLimit;
import dev.jlit.runner.suite.config.Cell;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.toolchain.NoiseMask;
import dev.jlit.runner.toolchain.ToolNames;
import dev.jlit.runner.util.IoErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Puts the commands of a {@code compile_commands.json} to each toolchain as dry runs. */
public final class BuildObserver {
  private final List<CompileCommand> commands;
  private final Map<String, String> environment;
  private final NoiseMask known;
  private final Path sources;
  private final Path build;
  private final Path scratch;
  private final ProcessScope scope;

  /** Asking confines the thread, so only the threads that {@link #compare} starts may ask. */
  @SuppressWarnings("ThreadLocalUsage") // Those threads end with the comparison.
  private final ThreadLocal<Boolean> isConfined;

  /**
   * Reads the file.
   *
   * @param environment it must name a temporary folder of jlit's own, where drivers may leave files
   */
  public BuildObserver(Path file, Map<String, String> environment, ProcessScope scope) {
    commands = CompileCommand.readAll(file);
    if (commands.isEmpty()) {
      throw new JlitException(file + " has no commands");
    }
    this.environment = DryRun.environmentFrom(environment);
    this.scope = scope;
    build = commonFolder(commands.stream().map(CompileCommand::folder).toList());
    List<Path> folders = commands.stream().map(each -> each.source().resolveSibling("")).toList();
    List<Path> outside = folders.stream().filter(folder -> !folder.startsWith(build)).toList();
    sources = outside.isEmpty() ? build : commonFolder(outside);
    NoiseMask all = NoiseMask.USUAL.folder(build, "<build>").folder(sources, "<source>");
    for (Path above = sources; above != null; above = above.getParent()) {
      if (Files.exists(above.resolve(".git")) || Files.exists(above.resolve("CMakeLists.txt"))) {
        all =
            all.folder(
                above, "<source>" + "/..".repeat(sources.getNameCount() - above.getNameCount()));
      }
    }
    scratch = Path.of(Objects.requireNonNull(environment.get("TMPDIR")));
    isConfined = ThreadLocal.withInitial(() -> WriteLimit.confineThisThread(scratch));
    known = all.folder(scratch, NoiseMask.TEMPORARY);
  }

  /**
   * Runs them all, several at once.
   *
   * @param fixed like a cell's params: for the name of a compiler in the file, the one to run
   */
  public ToolchainComparison compare(List<Cell> cells, Map<String, String> fixed, int workers) {
    ToolchainComparison comparison = new ToolchainComparison(cells);
    Map<String, List<CompileCommand>> bySource = new TreeMap<>();
    commands.forEach(
        each -> bySource.computeIfAbsent(nameOf(each), name -> new ArrayList<>()).add(each));
    Map<Cell, Map<String, String>> choices = new LinkedHashMap<>();
    for (Cell cell : cells) {
      Map<String, String> chosen = new LinkedHashMap<>(fixed);
      chosen.putAll(cell.params());
      chosen.forEach(this::requireUse);
      choices.put(cell, chosen);
    }
    ExecutorService pool = Executors.newFixedThreadPool(workers);
    try {
      List<Future<?>> tasks = new ArrayList<>();
      bySource.forEach(
          (name, some) ->
              choices.forEach(
                  (cell, chosen) ->
                      tasks.add(
                          pool.submit(
                              () ->
                                  comparison.add(
                                      name, cell, cells.size(), observe(name, some, chosen))))));
      for (Future<?> task : tasks) {
        task.get();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new JlitException("interrupted", e);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof JlitException refusal ? refusal : new IllegalStateException(e);
    } finally {
      pool.shutdownNow();
    }
    return comparison;
  }

  private void requireUse(String name, String compiler) {
    if (commands.stream().noneMatch(each -> replacement(each, Map.of(name, compiler)) != null)) {
      throw new JlitException(
          "no command runs a compiler called '%s'; they run %s"
              .formatted(
                  name,
                  commands.stream()
                      .map(each -> ToolNames.of(each.words().get(0)))
                      .distinct()
                      .collect(Collectors.joining(", "))));
    }
  }

  /** {@code clang} stands for {@code clang++} too, and {@code gcc} for {@code g++}. */
  private static @Nullable String replacement(CompileCommand command, Map<String, String> chosen) {
    String name = ToolNames.of(command.words().get(0));
    String plain = name.equals("g++") ? "gcc" : name.equals("c++") ? "cc" : name.replace("++", "");
    String compiler = chosen.get(plain);
    if (chosen.containsKey(name) || compiler == null) {
      return chosen.get(name);
    }
    return compiler
        .replaceFirst("clang(?=[-\\d.]*(?:exe)?$)", "clang++")
        .replaceFirst("gcc(?=[-\\d.]*(?:exe)?$)", "g++");
  }

  private Transcript observe(String name, List<CompileCommand> some, Map<String, String> chosen) {
    Map<String, Observation> observed = new LinkedHashMap<>();
    String why = "";
    for (int i = 0; i < some.size(); i++) {
      CompileCommand command = some.get(i);
      String given = replacement(command, chosen);
      String compiler = given == null ? command.words().get(0) : given;
      if (!ToolNames.isDriver(compiler)) {
        why = "jlit knows no dry run of " + ToolNames.fileName(compiler);
      } else {
        Path program =
            find(compiler, given == null ? command.folder() : Path.of("").toAbsolutePath());
        observed.put("command " + (i + 1), dryRun(command, program));
      }
    }
    return new Transcript(name, why, observed, Map.of());
  }

  private Path find(String compiler, Path folder) {
    return Programs.find(compiler, Programs.pathVariable(environment), folder)
        .orElseThrow(() -> new JlitException("cannot find the compiler " + compiler));
  }

  private Observation dryRun(CompileCommand command, Path program) {
    if (!Files.isDirectory(command.folder())) {
      throw new JlitException(
          "the folder of " + nameOf(command) + " is missing: " + command.folder());
    }
    try (Probes probes = new Probes(scope)) {
      List<String> words = DryRun.of(command, program.toString(), scratch, isConfined.get());
      Programs.Captured said = probes.start(words, command.folder(), environment).await();
      String output = said.stdout() + "\n" + said.stderr();
      Observation seen =
          Observation.of("exit " + said.status(), output, "", known.installOf(program));
      if (seen.jobs().isEmpty()) {
        String cause = seen.messages().isEmpty() ? seen.ending() : seen.messages().get(0);
        return seen.withGap("no jobs: " + cause);
      }
      return seen;
    } catch (IOException e) {
      throw new JlitException(
          "cannot read the options for " + nameOf(command) + ": " + IoErrors.describeWithFile(e),
          e);
    }
  }

  private String nameOf(CompileCommand command) {
    Path source = command.source();
    boolean generated = source.startsWith(build) && !build.equals(sources);
    String name =
        generated ? "<build>/" + build.relativize(source) : sources.relativize(source).toString();
    return name.replace('\\', '/');
  }

  private static Path commonFolder(List<Path> folders) {
    Path common = folders.get(0);
    for (Path folder : folders) {
      while (!folder.startsWith(common) && common.getParent() != null) {
        common = common.getParent();
      }
    }
    return common;
  }
}
