package dev.jlit.runner.ci.drift;

import dev.jlit.runner.result.ToolchainDiff.Hunk;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What differs between the binaries of one command.
 *
 * @param unclear those that differ where the paths in them may be the only cause
 */
record BinaryComparison(List<Difference> differences, List<String> unclear) {
  private static final String BINARY = "binary";
  private static final int SHOWN_PARTS = 8;

  static BinaryComparison of(Map<String, Binary> before, Map<String, Binary> after) {
    BinaryComparison found = new BinaryComparison(new ArrayList<>(), new ArrayList<>());
    Set<String> names = new TreeSet<>(before.keySet());
    names.addAll(after.keySet());
    for (String name : names) {
      Binary old = before.get(name);
      Binary now = after.get(name);
      if (old == null || now == null) {
        String sign = old == null ? "+ " : "- ";
        found.differences.add(Difference.alone(subjectOf(name), sign + BINARY, sign, name));
      } else {
        found.compare(name, old, now);
      }
    }
    return found;
  }

  private void compare(String name, Binary old, Binary now) {
    Set<String> parts = new LinkedHashSet<>(old.parts().keySet());
    parts.addAll(now.parts().keySet());
    parts.removeIf(part -> Objects.equals(old.parts().get(part), now.parts().get(part)));
    if (parts.isEmpty()) {
      return;
    }
    boolean codeGrows =
        parts.stream().anyMatch(part -> isCode(part) && size(old, part) != size(now, part));
    if (!codeGrows && !old.layout().equals(now.layout())) {
      unclear.add(name);
      return;
    }
    List<String> shown =
        parts.stream()
            .sorted(
                Comparator.comparing((String part) -> !isCode(part))
                    .thenComparing(part -> -Math.abs(size(old, part) - size(now, part))))
            .limit(SHOWN_PARTS)
            .toList();
    String first = shown.get(0);
    long was = size(old, first);
    long is = size(now, first);
    String text =
        name
            + (first.equals(Binary.CONTENTS) ? "" : ": " + first)
            + (was == is ? " differs" : " has " + was + Difference.ARROW + is + " bytes")
            + (parts.size() == 1 ? "" : ", and " + (parts.size() - 1) + " more parts differ");
    List<Hunk> hunks =
        shown.stream()
            .map(
                part ->
                    new Hunk(line(part, old.parts().get(part)), line(part, now.parts().get(part))))
            .toList();
    String family = subjectOf(name) + (isCode(first) ? " code" : " contents");
    differences.add(
        new Difference(subjectOf(name), family, text, hunks, false, Math.abs(was - is)));
  }

  private static String subjectOf(String name) {
    return name.startsWith(Binary.REST) ? LineComparison.OUTPUT : BINARY;
  }

  private static boolean isCode(String part) {
    return part.matches("(?:.*])?\\.text.*");
  }

  private static long size(Binary binary, String name) {
    Binary.Part part = binary.parts().get(name);
    return part == null ? 0 : part.bytes();
  }

  private static List<String> line(String name, Binary.@Nullable Part part) {
    return part == null
        ? List.of()
        : List.of(name + ": " + part.bytes() + " bytes, digest " + part.digest());
  }
}
