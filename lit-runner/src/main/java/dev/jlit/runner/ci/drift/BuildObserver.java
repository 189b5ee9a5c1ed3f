package dev.jlit.runner.ci.drift;

import dev.jlit.runner.os.process.Probes;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.os.process.Programs;
import dev.jlit.runner.os.warm.WriteLimit;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.suite.config.Cell;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.toolchain.Diagnostic;
import dev.jlit.runner.toolchain.NoiseMask;
import dev.jlit.runner.toolchain.ToolNames;
import dev.jlit.runner.util.FileTrees;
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
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts the commands of a {@code compile_commands.json} to each toolchain. */
public final class BuildObserver extends Observer {
  private final List<CompileCommand> commands;
  private final Map<String, String> environment;
  private final NoiseMask known;
  private final Path sources;
  private final Path build;
  private final Path scratch;
  private final ProcessScope scope;
  private final int workers;
  private boolean compiles;
  private BiConsumer<Integer, Integer> progress = (done, total) -> {};
  private final Map<String, List<CompileCommand>> bySource = new TreeMap<>();

  /** For each cell, by the name of a compiler in the file, the one to run. */
  private final Map<Cell, Map<String, String>> choices = new LinkedHashMap<>();

  /** Asking confines the thread, so only the threads that {@link #observe} starts may ask. */
  @SuppressWarnings("ThreadLocalUsage") // Those threads end with each pass.
  private final ThreadLocal<Boolean> isConfined;

  /**
   * Reads the file.
   *
   * @param environment it must name a temporary folder of jlit's own, where drivers may leave files
   * @param options its matrix and its params say which compiler runs for one in the file
   */
  public BuildObserver(
      Path file, RunOptions options, Map<String, String> environment, ProcessScope scope) {
    workers = options.workers();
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
    commands.forEach(
        each -> bySource.computeIfAbsent(nameOf(each), name -> new ArrayList<>()).add(each));
    for (Cell cell : Cell.crossProduct(options.matrix())) {
      Map<String, String> chosen = new LinkedHashMap<>(options.params());
      chosen.putAll(cell.params());
      chosen.forEach(this::requireUse);
      choices.put(cell, chosen);
    }
  }

  /**
   * Really compiles each command too. {@code progress} hears how many of a pass's runs are done.
   */
  public BuildObserver compiling(BiConsumer<Integer, Integer> progress) {
    this.progress = progress;
    compiles = true;
    return this;
  }

  @Override
  List<Cell> cells() {
    return List.copyOf(choices.keySet());
  }

  @Override
  List<Run> runs() {
    return bySource.keySet().stream()
        .flatMap(name -> choices.keySet().stream().map(cell -> new Run(name, cell)))
        .toList();
  }

  @Override
  void observe(
      List<Run> runs, boolean isCold, ObservationStore store, BiConsumer<Run, Transcript> sink) {
    ExecutorService pool = Executors.newFixedThreadPool(workers);
    try {
      List<Future<Transcript>> tasks = new ArrayList<>();
      runs.forEach(run -> tasks.add(pool.submit(() -> observe(run, store))));
      for (int i = 0; i < runs.size(); i++) {
        progress.accept(i, runs.size());
        Transcript seen = tasks.get(i).get();
        ReadLimits.forComparing(scope::isCancelled).stopIfCancelled();
        sink.accept(runs.get(i), seen);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new JlitException("interrupted", e);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } finally {
      pool.shutdownNow();
      progress.accept(runs.size(), runs.size());
    }
  }

  private void requireUse(String name, String compiler) {
    if (commands.stream().noneMatch(each -> replacement(each, Map.of(name, compiler)) != null)) {
      throw new JlitException(
          "no command runs a compiler called '%s'; they run %s"
              .formatted(
                  name,
                  commands.stream()
                      .filter(each -> each.problem().isEmpty())
                      .map(each -> ToolNames.of(each.words().get(0)))
                      .distinct()
                      .collect(Collectors.joining(", "))));
    }
  }

  /** {@code clang} stands for {@code clang++} too, and {@code gcc} for {@code g++}. */
  private static @Nullable String replacement(CompileCommand command, Map<String, String> chosen) {
    String name = command.words().stream().findFirst().map(ToolNames::of).orElse("");
    String plain = name.equals("g++") ? "gcc" : name.equals("c++") ? "cc" : name.replace("++", "");
    String compiler = chosen.get(plain);
    if (chosen.containsKey(name) || compiler == null) {
      return chosen.get(name);
    }
    return compiler
        .replaceFirst("clang(?=[-\\d.]*(?:exe)?$)", "clang++")
        .replaceFirst("gcc(?=[-\\d.]*(?:exe)?$)", "g++");
  }

  private Transcript observe(Run run, ObservationStore store) {
    List<CompileCommand> some = bySource.getOrDefault(run.test(), List.of());
    Map<String, Supplier<Observation>> observed = new LinkedHashMap<>();
    String why = "";
    for (int i = 0; i < some.size(); i++) {
      try {
        Observation seen = observe(some.get(i), run, store);
        observed.put("command " + (i + 1), store.put(seen));
      } catch (IOException e) {
        why = known.mask(IoErrors.describeWithFile(e));
      }
    }
    return new Transcript(run.test(), run.test(), why, observed, Map.of(), false);
  }

  /** Throws if this command cannot be put to its compiler, which need not stop the others. */
  private Observation observe(CompileCommand command, Run run, ObservationStore store)
      throws IOException {
    Map<String, String> chosen = choices.getOrDefault(run.cell(), Map.of());
    if (command.problem().isPresent()) {
      throw new IOException(command.problem().get());
    }
    String own = command.words().get(0);
    String given = replacement(command, chosen);
    String compiler = given == null ? own : given;
    if (Stream.of(own, compiler)
        .noneMatch(name -> ToolNames.isDriver(name) || ToolNames.isWrapper(name))) {
      throw new IOException("jlit knows no dry run of " + ToolNames.fileName(compiler));
    }
    if (!Files.isDirectory(command.folder())) {
      throw new IOException("the command's folder is missing: " + command.folder());
    }
    Path from = given == null ? command.folder() : Path.of("").toAbsolutePath();
    Path program = Programs.find(compiler, Programs.pathVariable(environment), from).orElse(null);
    if (program == null && given != null) {
      throw new JlitException("cannot find the compiler " + compiler);
    } else if (program == null) {
      throw new IOException("cannot find the compiler " + compiler);
    }
    ResponseFiles arguments = new ResponseFiles(command, compiler);
    boolean nvcc = ToolNames.of(compiler).startsWith("nvcc");
    Observation seen = dryRun(program, nvcc, arguments.words(), command.folder());
    if (seen.jobs().isEmpty() && !ToolNames.isDriver(compiler)) {
      // A wrapper's name does not say which driver it runs.
      Observation other = dryRun(program, !nvcc, arguments.words(), command.folder());
      nvcc ^= !other.jobs().isEmpty();
      seen = other.jobs().isEmpty() ? seen : other;
    }
    if (!arguments.missing().isEmpty()) {
      return seen.withGap("a response file does not exist yet, so its options are left out");
    }
    if (compiles) {
      // A rerun gets the same folder, since compilers hash the output's path into their symbols.
      Path folder =
          scratch.resolve("code" + cells().indexOf(run.cell()) + "-" + commands.indexOf(command));
      return compile(program, nvcc, arguments.words(), command.folder(), folder, store)
          .withJobs(seen.jobs());
    }
    String cause =
        seen.lines().stream().filter(Diagnostic::isError).findFirst().orElse(seen.ending());
    return seen.jobs().isEmpty() ? seen.withGap("no jobs: " + cause) : seen;
  }

  private Observation dryRun(Path program, boolean nvcc, List<String> arguments, Path folder) {
    ReadLimits limits = ReadLimits.forComparing(scope::isCancelled);
    limits.stopIfCancelled();
    try (Probes probes = new Probes(scope)) {
      List<String> words =
          DryRun.of(program.toString(), nvcc, arguments, scratch, isConfined.get());
      Programs.Captured said = probes.start(words, folder, environment).await();
      OutputReader reader = new OutputReader(known.installOf(program), sources, limits);
      reader.addText(said.stdout());
      reader.addText(said.stderr());
      return reader.finish("exit " + said.status(), program.toFile().getName());
    }
  }

  private Observation compile(
      Path program,
      boolean nvcc,
      List<String> arguments,
      Path folder,
      Path outputs,
      ObservationStore store)
      throws IOException {
    ReadLimits limits = ReadLimits.forComparing(scope::isCancelled);
    Path object = Files.createDirectories(outputs).resolve("object.o");
    try {
      List<String> words =
          DryRun.compiling(program.toString(), nvcc, arguments, object, isConfined.get());
      Programs.Captured said = Programs.capture(words, folder, environment, scope);
      limits.stopIfCancelled();
      OutputReader reader =
          new OutputReader(known.installOf(program).folder(outputs, "<output>"), sources, limits);
      reader.addText(said.stdout());
      reader.addText(said.stderr());
      reader.addFile(object);
      KernelScan scan = new KernelScan(environment, List.of(program), scope, limits, store);
      Observation seen =
          reader
              .finish("exit " + said.status(), program.toFile().getName())
              .withKernels(scan.of(said.stderr(), List.of(), List.of(object)));
      String cause =
          seen.lines().stream().filter(Diagnostic::isError).findFirst().orElse(seen.ending());
      return Files.exists(object) ? seen : seen.withGap("no code: " + cause);
    } finally {
      FileTrees.delete(outputs);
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
