package dev.jlit.runner.toolchain.kernels;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.jlit.runner.result.Kernel;
import dev.jlit.runner.result.Kernel.Figure;
import dev.jlit.runner.result.KernelChange;
import dev.jlit.runner.result.KernelChange.Kind;
import dev.jlit.runner.result.KernelComparison;
import dev.jlit.runner.util.Columns;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Lays out kernels and their changes for a terminal. */
public final class KernelTable {
  private static final List<String> HEADINGS =
      List.of("kernel", "arch", "registers", "stack", "spills", "shared", "occupancy", "size");

  private static final int SCREENFUL = 20;

  private KernelTable() {}

  /** A row for each kernel and architecture. Copies with equal figures share one. */
  static List<String> of(List<Kernel> kernels) {
    Map<String, String> plain = new LinkedHashMap<>();
    kernels.forEach(kernel -> plain.computeIfAbsent(kernel.name(), KernelNames::plain));
    Map<String, String> labels = ShortNames.of(plain.values());
    Map<List<String>, Integer> copies = new LinkedHashMap<>();
    kernels.stream()
        .sorted(
            Comparator.comparing(Kernel::name)
                .thenComparingInt(kernel -> NvidiaOccupancy.capability(kernel.architecture()))
                .thenComparing(KernelTable::architecture))
        .forEach(
            it ->
                copies.merge(
                    row(labels.getOrDefault(plain.get(it.name()), ""), it), 1, Integer::sum));
    List<List<String>> rows = new ArrayList<>(List.of(with(HEADINGS, "")));
    copies.forEach((row, count) -> rows.add(with(row, count == 1 ? "" : count + " copies")));
    return Columns.align(rows);
  }

  private static List<String> row(String label, Kernel kernel) {
    Kernel.Occupancy occupancy = kernel.occupancy();
    return List.of(
        label,
        architecture(kernel),
        Figure.REGISTERS.text(kernel)
            + (kernel.scalarRegisters() == null ? "" : " v, " + kernel.scalarRegisters() + " s"),
        Figure.STACK.text(kernel),
        spills(kernel.spills()),
        Figure.SHARED.text(kernel),
        Figure.OCCUPANCY.text(kernel)
            + (occupancy == null ? "" : " " + (int) occupancy.percent() + "%"),
        Figure.CODE_SIZE.text(kernel));
  }

  private static String spills(Kernel.@Nullable Spills spills) {
    if (spills == null) {
      return "?";
    }
    if (spills.equals(new Kernel.Spills(0, 0, null, null))
        || spills.equals(new Kernel.Spills(null, null, 0, 0))) {
      return "0";
    }
    return spills.storeBytes() != null
        ? spills.storeBytes() + " st, " + spills.loadBytes() + " ld"
        : spills.vectorRegisters()
            + " v, "
            + Objects.toString(spills.scalarRegisters(), "?")
            + " s";
  }

  /** Such as {@code 5 kernels: 1 worse, 1 changed, 3 unchanged}. */
  public static String summary(KernelComparison comparison) {
    List<String> counts = new ArrayList<>();
    for (Kind kind : Kind.values()) {
      if (comparison.count(kind) > 0) {
        counts.add(comparison.count(kind) + " " + word(kind));
      }
    }
    if (comparison.unchanged() > 0) {
      counts.add(comparison.unchanged() + " unchanged");
    }
    int total = comparison.changes().size() + comparison.unchanged();
    return total + (total == 1 ? " kernel: " : " kernels: ") + String.join(", ", counts);
  }

  /** The summary, what became of each architecture if there are several, and the changes. */
  static List<String> of(KernelComparison comparison) {
    List<String> lines = new ArrayList<>(List.of(summary(comparison)));
    Map<String, Map<Kind, Long>> counts =
        comparison.changes().stream()
            .collect(
                groupingBy(
                    change -> architecture(change.kernel()),
                    TreeMap::new,
                    groupingBy(KernelChange::kind, TreeMap::new, counting())));
    if (counts.size() > 1 && comparison.changes().size() > SCREENFUL) {
      counts.forEach(
          (architecture, kinds) -> {
            List<String> parts = new ArrayList<>();
            kinds.forEach((kind, count) -> parts.add(count + " " + word(kind)));
            lines.add("  " + architecture + ": " + String.join(", ", parts));
          });
    }
    if (!comparison.changes().isEmpty()) {
      lines.add("");
      lines.addAll(Columns.align(comparison.changes().stream().map(KernelTable::cells).toList()));
    }
    return lines;
  }

  /** The kind, the name, the architecture, and what changed. */
  public static List<String> cells(KernelChange change) {
    List<String> details = new ArrayList<>();
    change.figures().forEach(figure -> details.add(figure.text()));
    if (change.kind() == Kind.SAME_CODE) {
      details.add("its PTX changed, but not its machine code");
    } else if (change.code() == KernelChange.Code.SAME) {
      details.add("same machine code");
    } else if (change.code() == KernelChange.Code.CHANGED && details.isEmpty()) {
      details.add("machine code");
    } else if (change.kind() == Kind.NEW) {
      for (Figure figure : List.of(Figure.STACK, Figure.OCCUPANCY, Figure.REGISTERS)) {
        details.add(figure.label() + " " + figure.text(change.kernel()));
      }
    }
    return List.of(
        word(change.kind()),
        change.label(),
        architecture(change.kernel()),
        String.join(", ", details));
  }

  public static String word(Kind kind) {
    return switch (kind) {
      case WORSE -> "worse";
      case GONE -> "gone";
      case BETTER -> "better";
      case CHANGED -> "changed";
      case NEW -> "new";
      case SAME_CODE -> "same code";
    };
  }

  static String architecture(Kernel kernel) {
    return Objects.requireNonNullElse(kernel.architecture(), "?");
  }

  private static List<String> with(List<String> row, String last) {
    List<String> longer = new ArrayList<>(row);
    longer.add(last);
    return longer;
  }
}
