package dev.jlit.runner.result;

import static dev.jlit.runner.util.Fields.required;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All the facts of one failure, whose order does not count.
 *
 * @param version that of the rules by which they were gathered. Users commit these facts, so a
 *     release that gathers others must raise it, and go on gathering these
 * @param rest stands for those that are not listed, or null if all are
 */
public record FailureFacts(Integer version, List<Fact> facts, @Nullable Rest rest) {
  public static final int VERSION = 1;

  public FailureFacts {
    facts = List.copyOf(required(facts, "facts"));
    if (required(version, "version") != VERSION) {
      throw new IllegalArgumentException(
          "this jlit cannot gather facts of version " + version + "; use a newer jlit");
    }
  }

  public FailureFacts(List<Fact> facts) {
    this(VERSION, facts, null);
  }

  /**
   * Some facts in short. The checksum is a sum, so it is the same however they are split or
   * ordered.
   */
  public record Rest(int count, String checksum) {
    public Rest {
      if (!required(checksum, "checksum").matches("[0-9a-f]{16}")) {
        throw new IllegalArgumentException("'" + checksum + "' is no checksum");
      }
    }
  }

  /** The same with only those listed that the test accepts. It is asked of each in turn. */
  public FailureFacts listingOnly(Predicate<Fact> isListed) {
    List<Fact> listed = new ArrayList<>();
    int count = rest == null ? 0 : rest.count();
    long sum = rest == null ? 0 : HexFormat.fromHexDigitsToLong(rest.checksum());
    for (Fact fact : facts) {
      if (isListed.test(fact)) {
        listed.add(fact);
      } else {
        count++;
        sum += hashOf(fact);
      }
    }
    return new FailureFacts(
        version, listed, count == 0 ? null : new Rest(count, HexFormat.of().toHexDigits(sum)));
  }

  public FailureFacts withFacts(List<Fact> value) {
    return new FailureFacts(version, value, rest);
  }

  private static long hashOf(Fact fact) {
    String fields =
        Stream.<@Nullable Object>of(
                fact.kind(), fact.of(), fact.label(), fact.copy(), fact.expected(), fact.found())
            .map(field -> Objects.toString(field, ""))
            .collect(Collectors.joining("\n"));
    return UUID.nameUUIDFromBytes(fields.getBytes(UTF_8)).getMostSignificantBits();
  }
}
