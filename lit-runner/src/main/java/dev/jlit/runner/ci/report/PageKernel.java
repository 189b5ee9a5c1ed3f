package dev.jlit.runner.ci.report;

import dev.jlit.runner.result.Kernel;
import dev.jlit.runner.result.Kernel.Figure;
import dev.jlit.runner.result.KernelChange;
import dev.jlit.runner.result.KernelRow;
import dev.jlit.runner.result.ToolchainDiff.Affected;
import dev.jlit.runner.shell.builtin.LineMatcher;
import dev.jlit.runner.shell.builtin.LineMatcher.Region;
import dev.jlit.runner.toolchain.kernels.KernelTable;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A kernel as the page's script is given it.
 *
 * @param kind null if it is only listed
 * @param details what changed, in the console's words
 * @param regions where the two sides of the listing differ
 * @param where the command that made it, if one is known
 */
record PageKernel(
    KernelChange.@Nullable Kind kind,
    String label,
    String name,
    String symbol,
    String architecture,
    String details,
    @Nullable Side before,
    @Nullable Side after,
    KernelChange.Code code,
    KernelChange.@Nullable Listing listing,
    List<Stretch> regions,
    @Nullable Affected where) {

  /** The figures, in the order of each side's lists. */
  static final List<FigureName> FIGURES =
      Stream.of(Figure.values()).map(it -> new FigureName(it.label(), it.harm())).toList();

  record FigureName(String label, int harm) {}

  /** Occupancy's value is a percentage, so that architectures can share a chart. */
  record Side(List<String> texts, List<@Nullable Integer> values) {
    static @Nullable Side of(@Nullable Kernel kernel) {
      if (kernel == null) {
        return null;
      }
      Side side = new Side(new ArrayList<>(), new ArrayList<>());
      Kernel.Occupancy occupancy = kernel.occupancy();
      for (Figure figure : Figure.values()) {
        side.texts.add(figure.text(kernel));
        side.values.add(
            figure == Figure.OCCUPANCY && occupancy != null
                ? Integer.valueOf((int) occupancy.percent())
                : figure.of(kernel));
      }
      return side;
    }
  }

  record Stretch(int beforeStart, int beforeEnd, int afterStart, int afterEnd) {}

  static PageKernel of(Upgrade upgrade, int index) {
    KernelChange change = upgrade.kernelChanges().get(index);
    Kernel kernel = change.kernel();
    KernelChange.Listing listing = change.listing();
    return new PageKernel(
        upgrade.before == null ? null : change.kind(),
        change.label(),
        kernel.name(),
        kernel.symbol(),
        Objects.requireNonNullElse(kernel.architecture(), "?"),
        KernelTable.cells(change).get(3),
        Side.of(change.before()),
        Side.of(change.after()),
        change.code(),
        listing,
        listing == null ? List.of() : regions(listing),
        upgrade.kernelRow(index).map(KernelRow::where).orElse(null));
  }

  private static List<Stretch> regions(KernelChange.Listing listing) {
    try {
      List<Region> regions = LineMatcher.changes(listing.before(), listing.after());
      return regions.stream()
          .map(it -> new Stretch(it.aStart(), it.aEnd(), it.bStart(), it.bEnd()))
          .toList();
    } catch (InterruptedIOException e) {
      Thread.currentThread().interrupt();
      return List.of(new Stretch(0, listing.before().size(), 0, listing.after().size()));
    }
  }
}
