package dev.jlit.runner.ci.drift;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Resolves the numbers by which LLVM IR refers to attributes and metadata. An attribute group gives
 * way to its contents. Metadata may be cyclic, so a node is named after its own text.
 */
final class IrNumbers {
  private static final Pattern DEFINITION =
      Pattern.compile("attributes (#\\d+) = (\\{.*})|(!\\d+) = (.*)");

  /** A string is matched only to be passed over. */
  private static final Pattern REFERENCE = Pattern.compile("\"[^\"]*+\"|(?<!\\w)[#!]\\d++(?!\\w)");

  private static final Pattern NODE = Pattern.compile("!\\d++");

  private final Map<String, String> meanings = new HashMap<>();

  /** If the lines define a number twice, they hold several modules, and all numbers stay. */
  IrNumbers(List<String> lines) {
    Map<Integer, Integer> namesakes = new HashMap<>();
    for (String line : lines) {
      if (!line.startsWith("!") && !line.startsWith("attributes ")) {
        continue;
      }
      Matcher definition = DEFINITION.matcher(line);
      if (!definition.matches()) {
        continue;
      }
      String number = definition.group(definition.group(1) != null ? 1 : 3);
      String meaning = "#" + definition.group(2);
      if (definition.group(1) == null) {
        int hash = NODE.matcher(definition.group(4)).replaceAll("!").hashCode() & 0xffffff;
        meaning = "!m" + Integer.toHexString(hash) + "." + namesakes.merge(hash, 1, Integer::sum);
      }
      if (meanings.put(number, meaning) != null) {
        meanings.clear();
        return;
      }
    }
  }

  String resolve(String line) {
    if (meanings.isEmpty() || (line.indexOf('#') < 0 && line.indexOf('!') < 0)) {
      return line;
    }
    if (line.startsWith("attributes #") && DEFINITION.matcher(line).matches()) {
      return "attributes #" + line.substring(line.indexOf('{'));
    }
    return REFERENCE
        .matcher(line)
        .replaceAll(
            found -> Matcher.quoteReplacement(meanings.getOrDefault(found.group(), found.group())));
  }
}
