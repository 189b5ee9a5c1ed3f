package dev.jlit.runner.toolchain.kernels;

import dev.jlit.runner.result.Kernel;
import dev.jlit.runner.result.Kernel.Figure;
import dev.jlit.runner.result.KernelChange;
import dev.jlit.runner.result.KernelChange.Code;
import dev.jlit.runner.result.KernelChange.FigureChange;
import dev.jlit.runner.result.KernelChange.Kind;
import dev.jlit.runner.result.KernelComparison;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Pairs the kernels of two builds by name and architecture, and says what became of each. */
public final class KernelPairs {
  private static final Comparator<Kernel> HEAVIEST_FIRST =
      Stream.of(Figure.values())
          .map(KernelPairs::heaviestIn)
          .reduce(Comparator::thenComparing)
          .orElseThrow();

  private record Key(String name, @Nullable String architecture) {
    static Key ofSymbol(Kernel kernel) {
      return new Key(kernel.symbol(), kernel.architecture());
    }
  }

  private record Sides(List<Kernel> before, List<Kernel> after) {}

  private final Map<String, String> plainNames = new HashMap<>();
  private final Map<Key, Sides> sides = new LinkedHashMap<>();
  private final List<KernelChange> changes = new ArrayList<>();
  private int unchanged;

  private KernelPairs() {}

  public static KernelComparison compare(List<Kernel> before, List<Kernel> after) {
    KernelPairs pairs = new KernelPairs();
    after.forEach(kernel -> pairs.sidesOf(kernel).after.add(kernel));
    before.forEach(kernel -> pairs.sidesOf(kernel).before.add(kernel));
    Map<String, String> labels = ShortNames.of(pairs.plainNames.values());
    pairs.sides.forEach((key, both) -> pairs.pair(labels.getOrDefault(key.name, key.name), both));
    pairs.changes.sort(KernelChange.WORST_FIRST);
    return new KernelComparison(pairs.changes, pairs.unchanged);
  }

  /** Where one command gives both a log and a binary, the log adds only the spills. */
  public static List<Kernel> withLogsMerged(List<Kernel> kernels) {
    Map<Key, Kernel> logged = new LinkedHashMap<>();
    Set<Key> built = new HashSet<>();
    for (Kernel kernel : kernels) {
      if (kernel.codeSize() == null) {
        logged.put(Key.ofSymbol(kernel), kernel);
      } else {
        built.add(Key.ofSymbol(kernel));
      }
    }
    return kernels.stream()
        .filter(kernel -> kernel.codeSize() != null || !built.contains(Key.ofSymbol(kernel)))
        .map(
            it ->
                it.spills() != null
                    ? it
                    : it.withSpills(logged.getOrDefault(Key.ofSymbol(it), it).spills()))
        .toList();
  }

  static KernelComparison allNew(List<Kernel> kernels) {
    Map<String, String> labels =
        ShortNames.of(kernels.stream().map(kernel -> KernelNames.plain(kernel.name())).toList());
    return new KernelComparison(
        kernels.stream()
            .sorted(HEAVIEST_FIRST)
            .map(
                it ->
                    alone(
                        Kind.NEW,
                        labels.getOrDefault(KernelNames.plain(it.name()), it.name()),
                        null,
                        it))
            .toList(),
        0);
  }

  private Sides sidesOf(Kernel kernel) {
    // A symbol keeps its first name, in case another demangler named the other side.
    String name =
        plainNames.computeIfAbsent(kernel.symbol(), it -> KernelNames.plain(kernel.name()));
    return sides.computeIfAbsent(
        new Key(name, kernel.architecture()),
        key -> new Sides(new ArrayList<>(1), new ArrayList<>(1)));
  }

  /**
   * Several sources may each have a kernel of one name. Equal ones are paired first, and the rest
   * by rank. One copy more is held against the old ones, and one less is gone unless it had an
   * equal.
   */
  private void pair(String label, Sides both) {
    if (both.before.isEmpty() || both.after.isEmpty()) {
      both.before.forEach(kernel -> changes.add(alone(Kind.GONE, label, kernel, null)));
      both.after.forEach(kernel -> changes.add(alone(Kind.NEW, label, null, kernel)));
      return;
    }
    both.before.sort(HEAVIEST_FIRST);
    both.after.sort(HEAVIEST_FIRST);
    List<Kernel> before = new ArrayList<>(both.before);
    List<Kernel> after = new ArrayList<>();
    for (Kernel kernel : both.after) {
      if (before.remove(kernel)) {
        unchanged++;
      } else {
        after.add(kernel);
      }
    }
    List<Kernel> kept = new ArrayList<>(both.before);
    for (int i = 0; i < before.size() && before.size() > after.size(); ) {
      if (Collections.frequency(kept, before.get(i)) > 1) {
        kept.remove(before.remove(i));
      } else {
        i++;
      }
    }
    // The heaviest are taken to be gone, so that none hides the growth of a lighter one.
    while (before.size() > after.size()) {
      changes.add(alone(Kind.GONE, label, before.remove(0), null));
    }
    for (int i = 0; i < after.size(); i++) {
      if (i >= before.size() && both.before.contains(after.get(i))) {
        unchanged++;
      } else {
        compare(label, i < before.size() ? before.get(i) : both.before.get(0), after.get(i));
      }
    }
  }

  private static KernelChange alone(
      Kind kind, String label, @Nullable Kernel before, @Nullable Kernel after) {
    return new KernelChange(kind, label, before, after, List.of(), Code.NOT_COMPARED, null);
  }

  private void compare(String label, Kernel before, Kernel after) {
    List<FigureChange> figures = new ArrayList<>();
    boolean worse = after.dynamicStack() && !before.dynamicStack();
    boolean better = before.dynamicStack() && !after.dynamicStack();
    for (Figure figure : Figure.values()) {
      Integer was = figure.of(before);
      Integer is = figure.of(after);
      if (was != null
          && is != null
          && (!was.equals(is) || figure.isLowerBound(before) != figure.isLowerBound(after))) {
        figures.add(new FigureChange(figure, figure.text(before), figure.text(after)));
        worse |= figure.harm() * (is - was) > 0;
        better |= figure.harm() * (is - was) < 0 && !figure.isLowerBound(after);
      } else if ((was == null) != (is == null) && KernelChange.DECISIVE.contains(figure)) {
        figures.add(new FigureChange(figure, figure.text(before), figure.text(after)));
      }
    }
    Code code = compare(before.code(), after.code());
    Kind kind;
    if (worse || better) {
      kind = worse ? Kind.WORSE : Kind.BETTER;
    } else if (!figures.isEmpty() || code == Code.CHANGED) {
      kind = Kind.CHANGED;
    } else if (code == Code.SAME && compare(before.ptx(), after.ptx()) == Code.CHANGED) {
      kind = Kind.SAME_CODE;
    } else {
      unchanged++;
      return;
    }
    changes.add(new KernelChange(kind, label, before, after, figures, code, null));
  }

  private static Code compare(@Nullable String before, @Nullable String after) {
    if (before == null || after == null) {
      return Code.NOT_COMPARED;
    }
    return before.equals(after) ? Code.SAME : Code.CHANGED;
  }

  private static Comparator<Kernel> heaviestIn(Figure figure) {
    int sign = figure.harm() < 0 ? 1 : -1;
    return Comparator.comparingInt(
        kernel -> sign * Objects.requireNonNullElse(figure.of(kernel), 0));
  }
}
