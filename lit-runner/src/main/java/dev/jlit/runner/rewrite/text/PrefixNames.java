package dev.jlit.runner.rewrite.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/** Makes up check prefixes that one test does not use yet. */
public final class PrefixNames {
  private final String test;
  private final Set<String> given = new HashSet<>();

  public PrefixNames(byte[] test) {
    this.test = new String(test, ISO_8859_1);
  }

  /** Such as {@code CHECK-CLANG19}, for {@code clang-19+}. The feature may be "". */
  public String choose(String base, String feature) {
    String suffix = feature.replaceAll("[^A-Za-z0-9]", "").toUpperCase(Locale.ROOT);
    String wanted = base + "-" + (suffix.isEmpty() ? "OTHER" : suffix);
    String name = wanted;
    for (int number = 2; test.contains(name) || !given.add(name); number++) {
      name = wanted + "_" + number;
    }
    return name;
  }
}
