package dev.jlit.runner.rewrite.generate;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The types that a module's TBAA tags give access to, after which version 6 names the tags. */
final class AccessTypes {
  private static final Pattern NODE =
      Pattern.compile("(?m)^(!\\d+) = !\\{(?:!\"([^\"]+)\"|!\\d+, (!\\d+), i64 )");

  private final Map<String, String> names = new HashMap<>();
  private final Map<String, String> typesOfTags = new HashMap<>();

  AccessTypes(String module) {
    Matcher node = NODE.matcher(module);
    while (node.find()) {
      if (node.group(2) != null) {
        names.put(node.group(1), node.group(2));
      } else {
        typesOfTags.put(node.group(1), node.group(3));
      }
    }
  }

  /** Such as {@code INTPTR_TBAA}. */
  String variableFor(String tag) {
    String type = names.get(typesOfTags.getOrDefault(tag, tag));
    if (type == null) {
      return "TBAA";
    }
    String word =
        type.replace("omnipotent ", "")
            .replaceFirst("^any (?:p\\d+ )?pointer$", "anyptr")
            .replaceFirst("^p\\d+ (.*)", "$1ptr");
    return word.replaceAll("\\W|^\\d", "_").toUpperCase(Locale.ROOT) + "_TBAA";
  }
}
