package dev.jlit.runner.toolchain.kernels;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.GsonBuilder;
import dev.jlit.runner.result.Kernel;
import dev.jlit.runner.result.KernelChange;
import dev.jlit.runner.result.KernelComparison;
import dev.jlit.runner.support.JlitException;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * The answer of {@code jlit kernels}.
 *
 * @param files the chosen kernels of each new file
 */
public record KernelReport(
    Map<String, List<Kernel>> files, Optional<KernelComparison> comparison, List<Budget> budgets) {

  /** A line for each budget that a kernel breaks, which names both. */
  public List<String> breaches() {
    return findings(Budget::breach);
  }

  /** A line for each budget that could not be checked, and each kernel that may be worse. */
  public List<String> doubts() {
    List<String> doubts = new ArrayList<>(findings(Budget::doubt));
    if (comparison.isEmpty()) {
      return doubts;
    }
    String cannot = ": cannot say that it is no worse: ";
    for (Kernel kernel : files.values().stream().flatMap(List::stream).toList()) {
      if (kernel.unlinked() || kernel.stack() == null) {
        String why = kernel.unlinked() ? "its device link is to come" : "its stack is not known";
        doubts.add(describe(kernel) + cannot + why);
      }
    }
    for (KernelChange change : comparison.get().changes()) {
      change.figures().stream()
          .filter(figure -> figure.before().equals("?") || figure.after().equals("?"))
          .forEach(figure -> doubts.add(describe(change.kernel()) + cannot + figure.text()));
    }
    return doubts;
  }

  private static String describe(Kernel kernel) {
    return kernel.name() + " on " + KernelTable.architecture(kernel);
  }

  /** The new files' kernels as a comparison with nothing, those with the most stack first. */
  public KernelComparison asAllNew() {
    return KernelPairs.allNew(files.values().stream().flatMap(List::stream).toList());
  }

  /**
   * Prints it, and returns 1 if a budget is broken or a kernel is worse or gone, or else 0.
   *
   * @throws JlitException if nothing failed, but there are {@link #doubts}
   */
  public int print(boolean json, OutputStream stdout, OutputStream stderr) throws IOException {
    List<String> breaches = breaches();
    Writer out = new BufferedWriter(new OutputStreamWriter(stdout, UTF_8));
    if (json) {
      writeJson(breaches, out);
    } else {
      for (String line : lines()) {
        out.append(line).append('\n');
      }
    }
    out.flush();
    for (String breach : breaches) {
      stderr.write(("error: " + breach + "\n").getBytes(UTF_8));
    }
    if (!breaches.isEmpty() || comparison.filter(KernelComparison::fails).isPresent()) {
      return 1;
    }
    List<String> doubts = doubts();
    if (!doubts.isEmpty()) {
      throw new JlitException(
          doubts.get(0) + (doubts.size() > 1 ? " (and " + (doubts.size() - 1) + " more)" : ""));
    }
    return 0;
  }

  private List<String> lines() {
    if (comparison.isPresent()) {
      return KernelTable.of(comparison.get());
    }
    List<String> lines = new ArrayList<>();
    files.forEach(
        (file, kernels) -> {
          if (files.size() > 1 && !kernels.isEmpty()) {
            lines.addAll(lines.isEmpty() ? List.of(file + ":") : List.of("", file + ":"));
          }
          lines.addAll(kernels.isEmpty() ? List.of() : KernelTable.of(kernels));
        });
    return lines;
  }

  private void writeJson(List<String> breaches, Writer out) throws IOException {
    Map<String, Object> top = new LinkedHashMap<>();
    top.put("format", 1);
    top.put("files", files);
    comparison.ifPresent(it -> top.put("comparison", it));
    top.put("breaches", breaches);
    new GsonBuilder()
        .serializeNulls()
        .disableHtmlEscaping()
        .setPrettyPrinting()
        .create()
        .toJson(top, out);
    out.append('\n');
  }

  private List<String> findings(BiFunction<Budget, Kernel, Optional<String>> test) {
    List<String> found = new ArrayList<>();
    files.forEach(
        (file, kernels) -> {
          for (Budget budget : budgets) {
            for (Kernel kernel : kernels) {
              String where = files.size() > 1 ? " in " + file : "";
              test.apply(budget, kernel)
                  .map(it -> describe(kernel) + where + ": " + it)
                  .ifPresent(found::add);
            }
          }
        });
    return found.stream().distinct().toList();
  }
}
