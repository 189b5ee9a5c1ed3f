package dev.jlit.runner.toolchain.kernels;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.runner.result.Kernel;
import dev.jlit.runner.result.KernelChange;
import dev.jlit.runner.result.KernelChange.Listing;
import dev.jlit.runner.result.KernelComparison;
import dev.jlit.runner.util.TextStore;
import java.nio.file.Files;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps the machine code behind the digests that kernels carry. Thread-safe. */
public final class Listings {
  private static final int CONTEXT_LINES = 3;
  private static final int DIGEST_BYTES = 8;

  private final Map<String, Supplier<String>> texts = new ConcurrentHashMap<>();
  private final TextStore store = new TextStore(() -> Files.createTempFile("jlit-code", null));

  /** Returns the digest. */
  String add(List<String> lines) {
    String text = String.join("\n", lines);
    String digest = digest(text.getBytes(UTF_8));
    texts.computeIfAbsent(digest, unused -> store.keep(text));
    return digest;
  }

  /** The changes, the first of them with their listings. */
  public List<KernelChange> addTo(List<KernelChange> changes) {
    List<KernelChange> listed = new ArrayList<>(changes);
    for (int i = 0, added = 0; i < listed.size() && added < KernelComparison.MAX_LISTINGS; i++) {
      KernelChange change = listed.get(i);
      if (change.code() == KernelChange.Code.CHANGED) {
        listed.set(
            i,
            change.withListing(
                sideBySide(codeOf(change.before()), codeOf(change.after())).orElse(null)));
        added++;
      }
    }
    return listed;
  }

  private static String codeOf(@Nullable Kernel kernel) {
    return Objects.requireNonNull(Objects.requireNonNull(kernel).code());
  }

  /** Empty unless both were read here: a snapshot has only the digest. */
  private Optional<Listing> sideBySide(String beforeDigest, String afterDigest) {
    Supplier<String> beforeText = texts.get(beforeDigest);
    Supplier<String> afterText = texts.get(afterDigest);
    if (beforeText == null || afterText == null) {
      return Optional.empty();
    }
    List<String> before = beforeText.get().lines().toList();
    List<String> after = afterText.get().lines().toList();
    int same = 0;
    while (same < Math.min(before.size(), after.size())
        && before.get(same).equals(after.get(same))) {
      same++;
    }
    int skipped = Math.max(0, same - CONTEXT_LINES);
    return Optional.of(
        new Listing(
            skipped, cut(before, skipped), cut(after, skipped), before.size(), after.size()));
  }

  private static List<String> cut(List<String> lines, int start) {
    return lines.subList(start, Math.min(lines.size(), start + Listing.MAX_LINES));
  }

  /** A short one, in hex. */
  public static String digest(byte[] bytes) {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(bytes);
      return HexFormat.of().formatHex(digest, 0, DIGEST_BYTES);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JDK has SHA-256", e);
    }
  }
}
