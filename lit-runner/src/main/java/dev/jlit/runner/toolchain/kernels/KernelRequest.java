package dev.jlit.runner.toolchain.kernels;

import dev.jlit.runner.command.Invocation;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.result.Kernel;
import dev.jlit.runner.result.KernelComparison;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.util.IoErrors;
import dev.jlit.runner.util.PythonRegex;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * What {@code jlit kernels} was asked. Whatever keeps it from an answer is a {@link JlitException}.
 *
 * @param files as they were written; {@code -} is standard input
 * @param against the files of the old build, if there is to be a comparison
 * @param patterns for names or symbols; with none, every kernel is chosen
 * @param code whether to compare machine code too
 */
public record KernelRequest(
    List<String> files,
    List<String> against,
    List<String> patterns,
    List<String> architectures,
    List<Budget> budgets,
    OptionalInt blockSize,
    boolean code) {

  public KernelRequest {
    if (files.isEmpty()) {
      throw new JlitException("name a file that holds kernels; those after --against are the old");
    }
    if (code && against.isEmpty()) {
      throw new JlitException("--code compares machine code, so it needs --against");
    }
    if (blockSize.orElse(1) < 1 || blockSize.orElse(1) > 1024) {
      throw new JlitException("--block-size takes a number of threads from 1 to 1024");
    }
  }

  /** Reads the files, relative to the call's folder. Of its streams, only the input is used. */
  public KernelReport answer(Invocation call, ProcessScope scope) {
    List<Predicate<Kernel>> named = patterns.stream().map(KernelRequest::named).toList();
    Predicate<Kernel> chosen = named.stream().reduce(Predicate::or).orElse(kernel -> true);
    Predicate<Kernel> wanted =
        chosen.and(
            kernel ->
                architectures.isEmpty()
                    || architectures.stream().anyMatch(it -> runsOn(kernel, it)));
    Listings listings = new Listings();
    try (KernelReader reader =
        new KernelReader(
            call.environment(), call.folder(), List.of(), blockSize, listings, scope)) {
      Map<String, List<Kernel>> byFile = readAll(files, wanted, reader, call);
      List<Kernel> after = byFile.values().stream().flatMap(List::stream).toList();
      List<Kernel> before =
          readAll(against, wanted, reader, call).values().stream().flatMap(List::stream).toList();
      for (int i = 0; i < named.size(); i++) {
        requireMatch("--kernel '" + patterns.get(i) + "'", named.get(i), before, after);
      }
      for (String architecture : architectures) {
        requireMatch(
            "--arch " + architecture, kernel -> runsOn(kernel, architecture), before, after);
      }
      Optional<KernelComparison> comparison =
          against.isEmpty() ? Optional.empty() : Optional.of(compare(before, after, listings));
      return new KernelReport(byFile, comparison, budgets);
    }
  }

  private static KernelComparison compare(
      List<Kernel> before, List<Kernel> after, Listings listings) {
    KernelComparison bare = KernelPairs.compare(before, after);
    return new KernelComparison(listings.addTo(bare.changes()), bare.unchanged());
  }

  private Map<String, List<Kernel>> readAll(
      List<String> names, Predicate<Kernel> wanted, KernelReader reader, Invocation call) {
    Map<String, List<Kernel>> byFile = new LinkedHashMap<>();
    for (String name : names) {
      List<Kernel> kernels;
      try {
        kernels = read(name, code ? wanted : kernel -> false, reader, call);
      } catch (IOException e) {
        throw new JlitException("cannot read " + name + ": " + IoErrors.describe(e), e);
      }
      if (kernels.isEmpty()) {
        throw new JlitException(
            (name.equals("-") ? "the input" : name)
                + " holds no machine code of a kernel; host code, bitcode, and a fat binary with"
                + " only PTX have none");
      }
      kernels = new ArrayList<>(kernels);
      kernels.removeIf(wanted.negate());
      if (code && !kernels.isEmpty() && kernels.stream().allMatch(it -> it.code() == null)) {
        throw new JlitException("--code needs binaries or PTX, which " + name + " is not");
      }
      byFile.put(name, kernels);
    }
    return byFile;
  }

  private static List<Kernel> read(
      String name, Predicate<Kernel> withCode, KernelReader reader, Invocation call)
      throws IOException {
    if (name.equals("-") || name.equals("/dev/stdin")) {
      return reader.read(call.stdin(), withCode);
    }
    Path file = call.folder().resolve(name);
    if (Files.isRegularFile(file)) {
      return reader.read(file, withCode);
    }
    try (InputStream input = Files.newInputStream(file)) {
      return reader.read(input, withCode);
    }
  }

  private void requireMatch(
      String option, Predicate<Kernel> matches, List<Kernel> before, List<Kernel> after) {
    if (after.stream().noneMatch(matches) && before.stream().noneMatch(matches)) {
      boolean narrowed = !patterns.isEmpty() && !architectures.isEmpty();
      throw new JlitException(
          option + " matches no kernel" + (narrowed ? " that the other options choose" : ""));
    }
  }

  private static boolean runsOn(Kernel kernel, String architecture) {
    return (kernel.architecture() + ":").startsWith(architecture + ":");
  }

  private static Predicate<Kernel> named(String regex) {
    try {
      Pattern pattern = PythonRegex.compile(regex);
      return it -> pattern.matcher(it.name()).find() || pattern.matcher(it.symbol()).find();
    } catch (PatternSyntaxException e) {
      throw new JlitException("--kernel '" + regex + "' is no regex: " + e.getDescription(), e);
    }
  }
}
