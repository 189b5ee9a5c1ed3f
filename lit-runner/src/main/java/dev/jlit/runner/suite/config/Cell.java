package dev.jlit.runner.suite.config;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One choice of a value for each param of a matrix.
 *
 * @param folderName the cell's own folder under {@code Output}; empty without a matrix
 */
public record Cell(Map<String, String> params, String folderName) {
  /** The only cell of a run without a matrix. */
  public static final Cell NONE = new Cell(Map.of(), "");

  /** Such as {@code clang=clang-19,opt=-O2}; empty without a matrix. */
  public String name() {
    StringJoiner name = new StringJoiner(",");
    for (Map.Entry<String, String> param : params.entrySet()) {
      name.add(param.getKey() + "=" + param.getValue());
    }
    return name.toString();
  }

  // Written out, since linking the generated pair would add 12 ms to every run.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Cell cell
        && params.equals(cell.params)
        && folderName.equals(cell.folderName);
  }

  @Override
  public int hashCode() {
    return params.hashCode();
  }

  /** The values of an axis that is written {@code A,B}, where {@code \,} is a comma. */
  public static List<String> valuesOf(String list) {
    return Stream.of(list.split("(?<!\\\\),", -1)).map(value -> value.replace("\\,", ",")).toList();
  }

  /** Every combination, with the last param changing fastest. */
  public static List<Cell> crossProduct(Map<String, List<String>> matrix) {
    List<Cell> cells = List.of(NONE);
    for (Map.Entry<String, List<String>> axis : matrix.entrySet()) {
      List<Cell> wider = new ArrayList<>();
      for (Cell cell : cells) {
        for (String value : new LinkedHashSet<>(axis.getValue())) {
          wider.add(cell.with(axis.getKey(), value));
        }
      }
      cells = wider;
    }
    return cells;
  }

  private Cell with(String param, String value) {
    Map<String, String> more = new LinkedHashMap<>(params);
    more.put(param, value);
    // Values may hold anything, and a readable folder name would show up in checked output.
    String folder = "cell-" + Integer.toHexString(more.toString().hashCode());
    return new Cell(Collections.unmodifiableMap(more), folder);
  }
}
