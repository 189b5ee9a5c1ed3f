package dev.jlit.runner.os.warm;

import java.util.Map;
import java.util.Set;

/**
 * The variables that make glibc's loader add code to a process, report on it or treat it unusually.
 * Any other one reaches a holder as it would a cold start, and what it causes there is audited.
 */
final class LoaderSettings {
  private static final Set<String> NAMES =
      Set.of(
          "GLIBC_TUNABLES",
          "LD_ASSUME_KERNEL",
          "LD_AUDIT",
          "LD_BIND_NOT",
          "LD_BIND_NOW",
          "LD_DEBUG",
          "LD_DEBUG_OUTPUT",
          "LD_DYNAMIC_WEAK",
          "LD_HWCAP_MASK",
          "LD_ORIGIN_PATH",
          "LD_POINTER_GUARD",
          "LD_PREFER_MAP_32BIT_EXEC",
          "LD_PRELOAD",
          "LD_PROFILE",
          "LD_PROFILE_OUTPUT",
          "LD_SHOW_AUXV",
          "LD_TRACE_LOADED_OBJECTS",
          "LD_TRACE_PRELINKING",
          "LD_USE_LOAD_BIAS",
          "LD_VERBOSE",
          "LD_WARN");

  private LoaderSettings() {}

  static void requireNoneIn(Map<String, String> environment) throws MustStartCold {
    for (String name : NAMES) {
      if (environment.containsKey(name)) {
        throw MustStartCold.removable(name + " is set");
      }
    }
  }
}
