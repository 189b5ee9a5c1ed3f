package dev.jlit.runner.rewrite.generate;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/**
 * The number of a region's checks and the sum of their hashes, which its last marker carries. They
 * show which lines a person has added, where those look just like ours.
 */
final class RegionChecksum {
  /** Other lines are told apart by their form. Prefixes and margins do not count. */
  private static final Pattern OUR_FORM =
      Pattern.compile(
          "\\W*[\\w-]+?(?:-(?:NEXT|SAME|LABEL|EMPTY):|(?<!-NOT):(?=\\s*\\{\\{\\^))(.*)");

  private static final Pattern SPELLING = Pattern.compile(" \\((\\d{1,9}):([0-9a-f]{8})\\)");

  private final List<Integer> indexes = new ArrayList<>();
  private final List<Integer> hashes = new ArrayList<>();

  private RegionChecksum(List<String> lines) {
    for (int i = 0; i < lines.size(); i++) {
      Matcher check = OUR_FORM.matcher(lines.get(i));
      if (check.matches()) {
        CRC32 hash = new CRC32();
        hash.update(check.group(1).strip().getBytes(UTF_8));
        indexes.add(i);
        hashes.add((int) hash.getValue());
      }
    }
  }

  /** What follows the words of the marker. */
  static String of(List<String> lines) {
    RegionChecksum all = new RegionChecksum(lines);
    return " (%d:%08x)".formatted(all.hashes.size(), all.sum(0, all.hashes.size()));
  }

  /**
   * The indexes of the lines that came after the checksum. It is empty if there are some, but they
   * are neither one run nor two lines, or others were changed too.
   */
  static Optional<Set<Integer>> additions(String checksum, List<String> lines) {
    Matcher stated = SPELLING.matcher(checksum);
    RegionChecksum now = new RegionChecksum(lines);
    int count = stated.matches() ? now.hashes.size() - Integer.parseInt(stated.group(1)) : 0;
    if (count <= 0) {
      return Optional.of(Set.of());
    }
    int excess = now.sum(0, now.hashes.size()) - Integer.parseUnsignedInt(stated.group(2), 16);
    return now.run(count, excess).or(() -> count == 2 ? now.pair(excess) : Optional.empty());
  }

  private Optional<Set<Integer>> run(int count, int sum) {
    for (int end = hashes.size(); end >= count; end--) {
      if (sum(end - count, end) == sum) {
        return Optional.of(Set.copyOf(indexes.subList(end - count, end)));
      }
    }
    return Optional.empty();
  }

  private Optional<Set<Integer>> pair(int sum) {
    Map<Integer, Integer> earlier = new HashMap<>();
    for (int i = 0; i < hashes.size(); i++) {
      Integer other = earlier.get(sum - hashes.get(i));
      if (other != null) {
        return Optional.of(Set.of(other, indexes.get(i)));
      }
      earlier.put(hashes.get(i), indexes.get(i));
    }
    return Optional.empty();
  }

  private int sum(int from, int to) {
    return hashes.subList(from, to).stream().mapToInt(Integer::intValue).sum();
  }
}
