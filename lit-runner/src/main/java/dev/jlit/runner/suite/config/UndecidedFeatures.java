package dev.jlit.runner.suite.config;

import dev.jlit.runner.util.Truth;
import java.util.Map;

/**
 * The features of a config that are neither present nor absent, each with the reason.
 *
 * @param byName those that rest on a probe that broke down
 * @param versionsByTool tools that were asked for their version and told none
 */
public record UndecidedFeatures(Map<String, String> byName, Map<String, String> versionsByTool) {
  public static final UndecidedFeatures NONE = new UndecidedFeatures(Map.of(), Map.of());

  /** For a name that is not present. A regex is judged by the text around it. */
  public Truth of(String name) {
    int open = name.indexOf("{{");
    String head = open < 0 ? name : name.substring(0, open);
    String tail = open < 0 ? name : name.substring(name.lastIndexOf("}}") + 2);
    for (Map.Entry<String, String> feature : byName.entrySet()) {
      String known = feature.getKey();
      if (open < 0 ? known.equals(name) : known.startsWith(head) && known.endsWith(tail)) {
        return Truth.undecided(feature.getValue());
      }
    }
    for (Map.Entry<String, String> tool : versionsByTool.entrySet()) {
      String stem = tool.getKey() + "-";
      boolean mayBeItsVersion =
          head.startsWith(stem)
              ? head.substring(stem.length()).matches("[\\d.]*\\+?")
              : open >= 0 && stem.startsWith(head) && tail.matches("-?[\\d.]*\\+?");
      if (mayBeItsVersion) {
        return Truth.undecided(tool.getValue());
      }
    }
    return Truth.NO;
  }
}
