package dev.jlit.runner.rewrite.generate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/** Labels must stand in the order of the output, which need not be that of the source. */
final class FunctionOrder {
  private static final String START = "";

  /** A linked list, since each output adds its functions between those of the others. */
  private final Map<String, String> next = new HashMap<>(Map.of(START, START));

  private final Map<String, String> previous = new HashMap<>();

  /** Takes in the functions of one output. New ones go just before the next that is known. */
  void follow(List<String> functions) {

    String successor = START;
    for (int i = functions.size() - 1; i >= 0; i--) {
      String function = functions.get(i);
      if (next.putIfAbsent(function, successor) == null) {
        String before = previous.getOrDefault(successor, START);
        next.put(before, function);
        previous.put(function, before);
        previous.put(successor, function);
      }
      successor = function;
    }
  }

  List<String> order() {
    List<String> order = new ArrayList<>();
    for (String at = next.getOrDefault(START, START);
        !at.equals(START);
        at = next.getOrDefault(at, START)) {
      order.add(at);
    }
    return order;
  }

  /**
   * A line for each function, in order. As many as possible get the one that they wish for, which
   * is -1 if there is none; the others go with the next that does, or else to the {@code end}.
   */
  Map<String, Integer> places(ToIntFunction<String> wish, int end) {
    List<String> order = order();
    int[] wishes = order.stream().mapToInt(wish).toArray();
    int[] places = new int[wishes.length];
    Arrays.fill(places, -1);
    for (int i : longestRise(wishes)) {
      places[i] = wishes[i];
    }
    for (int i = places.length - 1; i >= 0; i--) {
      places[i] = places[i] >= 0 ? places[i] : i + 1 < places.length ? places[i + 1] : end;
    }
    Map<String, Integer> result = new LinkedHashMap<>();
    for (int i = 0; i < places.length; i++) {
      result.put(order.get(i), places[i]);
    }
    return result;
  }

  /** The indexes of a longest subsequence that never falls, by patience sorting. */
  private static List<Integer> longestRise(int[] values) {
    int[] tops = new int[values.length];
    int[] below = new int[values.length];
    int piles = 0;
    for (int i = 0; i < values.length; i++) {
      if (values[i] < 0) {
        continue;
      }
      int low = 0;
      int high = piles;
      while (low < high) {
        int middle = (low + high) >>> 1;
        if (values[tops[middle]] <= values[i]) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      below[i] = low == 0 ? -1 : tops[low - 1];
      tops[low] = i;
      piles = Math.max(piles, low + 1);
    }
    List<Integer> rise = new ArrayList<>();
    for (int i = piles == 0 ? -1 : tops[piles - 1]; i >= 0; i = below[i]) {
      rise.add(i);
    }
    return rise;
  }
}
