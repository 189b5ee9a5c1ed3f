package dev.jlit.runner.toolchain.kernels;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.runner.result.KernelChange.Listing;
import dev.jlit.runner.util.TextStore;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Keeps the machine code behind the digests that kernels carry. Thread-safe. */
public final class Listings {
  private static final int CONTEXT_LINES = 3;
  private static final int DIGEST_BYTES = 8;

  private final Map<String, Supplier<String>> texts = new ConcurrentHashMap<>();
  private final TextStore store;

  /** What does not fit in memory goes into a file from this source. */
  public Listings(TextStore.FileSource overflow) {
    store = new TextStore(overflow);
  }

  /** Returns the digest. */
  String add(List<String> lines) {
    String text = String.join("\n", lines);
    String digest = digest(text.getBytes(UTF_8));
    texts.computeIfAbsent(digest, unused -> store.keep(text));
    return digest;
  }

  /** Empty unless both were read here: a snapshot has only the digest. */
  Optional<Listing> sideBySide(String beforeDigest, String afterDigest) {
    Supplier<String> beforeText = texts.get(beforeDigest);
    Supplier<String> afterText = texts.get(afterDigest);
    if (beforeText == null || afterText == null) {
      return Optional.empty();
    }
    List<String> before = beforeText.get().lines().toList();
    List<String> after = afterText.get().lines().toList();
    int same = 0;
    while (same < Math.min(before.size(), after.size()) && before.get(same).equals(after.get(same))) {
      same++;
    }
    int skipped = Math.max(0, same - CONTEXT_LINES);
    return Optional.of(
        new Listing(skipped, cut(before, skipped), cut(after, skipped), before.size(), after.size()));
  }

  private static List<String> cut(List<String> lines, int start) {
    return lines.subList(start, Math.min(lines.size(), start + Listing.MAX_LINES));
  }

  static String digest(byte[] bytes) {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(bytes);
      return HexFormat.of().formatHex(digest, 0, DIGEST_BYTES);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JDK has SHA-256", e);
    }
  }
}
