package dev.jlit.runner.toolchain.kernels;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.os.process.Programs;
import dev.jlit.runner.os.process.Programs.Captured;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Finds and runs the programs that know the vendors' formats. Thread-safe. */
final class VendorTools {
  private static final List<String> COMPILERS = List.of("nvcc", "hipcc", "amdclang", "clang");

  enum Tool {
    CUOBJDUMP("the CUDA toolkit", "cuobjdump"),
    NVDISASM("the CUDA toolkit", "nvdisasm"),
    PTXAS("the CUDA toolkit", "ptxas"),
    READELF("LLVM or ROCm", "llvm-readelf"),
    OBJDUMP("LLVM or ROCm", "llvm-objdump"),
    BUNDLER("clang or ROCm", "clang-offload-bundler"),
    DEMANGLER("LLVM or binutils", "llvm-cxxfilt c++filt");

    private final String source;
    private final String names;

    Tool(String source, String names) {
      this.source = source;
      this.names = names;
    }
  }

  /** Takes what a tool printed. */
  interface Lines {
    void accept(String line) throws IOException;
  }

  private final Map<String, String> environment;
  private final Path folder;
  private final List<Path> compilers;
  private final ProcessScope scope;
  private final Map<Tool, List<Path>> found = new ConcurrentHashMap<>();
  private final AtomicInteger outputs = new AtomicInteger();

  /** Tools are looked for on PATH, and beside {@code compilers} and the compilers on PATH. */
  VendorTools(
      Map<String, String> environment, Path folder, List<Path> compilers, ProcessScope scope) {
    this.environment = environment;
    this.folder = folder;
    this.compilers = compilers;
    this.scope = scope;
  }

  boolean has(Tool tool) {
    return !found.computeIfAbsent(tool, this::search).isEmpty();
  }

  /**
   * Runs a tool in a scratch folder. An installation that fails may only be too old for the file,
   * so the next one is tried.
   *
   * @return what it printed on stderr
   */
  String run(Tool tool, List<String> arguments, Path scratch, Lines stdout) throws IOException {
    Path output = scratch.resolve("output" + outputs.incrementAndGet());
    Captured firstFailure = null;
    for (Path program : require(tool)) {
      List<String> argv = new ArrayList<>(List.of(program.toString()));
      argv.addAll(arguments);
      Captured end;
      try (OutputStream file = Files.newOutputStream(output)) {
        end = Programs.capture(argv, scratch, environmentOf(tool), scope, file);
      }
      if (scope.isCancelled()) {
        throw new InterruptedIOException("interrupted");
      }
      if (end.status() == 0) {
        readLines(output, stdout);
        Files.delete(output);
        return end.stderr();
      }
      firstFailure = firstFailure == null ? end : firstFailure;
    }
    throw new IOException(describe(tool, firstFailure));
  }

  /** Its installations, the most promising first. */
  List<Path> require(Tool tool) throws IOException {
    if (!has(tool)) {
      throw new IOException(
          "%s is needed, and is neither on PATH nor beside a compiler; it comes with %s"
              .formatted(tool.names.replace(" ", " or "), tool.source));
    }
    return found.getOrDefault(tool, List.of());
  }

  /** Bytes that are not UTF-8 are replaced, since a build's log may hold anything. */
  static void readLines(Path file, Lines lines) throws IOException {
    try (BufferedReader text =
        new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
      for (String line = text.readLine(); line != null; line = text.readLine()) {
        lines.accept(line);
      }
    }
  }

  private String describe(Tool tool, @Nullable Captured failure) throws IOException {
    String program = require(tool).get(0).getFileName().toString();
    return failure == null ? program + " failed" : failure.describe(program);
  }

  /** cuobjdump starts nvdisasm, which need not be beside it. */
  private Map<String, String> environmentOf(Tool tool) throws IOException {
    Map<String, String> changed = new HashMap<>(environment);
    if (tool == Tool.CUOBJDUMP && has(Tool.NVDISASM)) {
      changed.putIfAbsent(
          "NVDISASM_PATH", require(Tool.NVDISASM).get(0).resolveSibling("").toString());
    }
    return changed;
  }

  /**
   * PATH comes first, so that both sides of a comparison are printed by one tool. There, the newest
   * comes first, since it knows the most processors.
   */
  private List<Path> search(Tool tool) {
    String path = Programs.pathVariable(environment);
    Set<Path> programs = new LinkedHashSet<>();
    for (String name : tool.names.split(" ", -1)) {
      programs.addAll(versioned(name, path));
      Programs.find(name, path, folder).ifPresent(programs::add);
      for (Path near : compilerFolders(path)) {
        Programs.find(near.resolve(name).toString(), path, folder).ifPresent(programs::add);
      }
    }
    return List.copyOf(programs);
  }

  private List<Path> versioned(String name, String path) {
    Map<Integer, Path> byVersion = new TreeMap<>(Comparator.reverseOrder());
    for (String entry : path.split(File.pathSeparator, -1)) {
      String[] files = folder.resolve(entry).toFile().list();
      for (String file : files == null ? new String[0] : files) {
        if (file.startsWith(name + "-") && file.substring(name.length()).matches("-\\d{1,4}")) {
          int version = Integer.parseInt(file.substring(name.length() + 1));
          Programs.find(file, path, folder).ifPresent(it -> byVersion.putIfAbsent(version, it));
        }
      }
    }
    return List.copyOf(byVersion.values());
  }

  private List<Path> compilerFolders(String path) {
    List<Path> all = new ArrayList<>(compilers);
    COMPILERS.forEach(name -> Programs.find(name, path, folder).ifPresent(all::add));
    List<Path> folders = new ArrayList<>();
    for (Path compiler : all) {
      for (Path place : List.of(compiler, realPath(compiler).orElse(compiler))) {
        folders.add(place.resolveSibling(""));
        folders.add(place.resolveSibling("../llvm/bin")); // ROCm keeps LLVM apart from hipcc.
      }
    }
    return folders;
  }

  private static Optional<Path> realPath(Path program) {
    try {
      return Optional.of(program.toRealPath());
    } catch (IOException gone) {
      return Optional.empty();
    }
  }
}
