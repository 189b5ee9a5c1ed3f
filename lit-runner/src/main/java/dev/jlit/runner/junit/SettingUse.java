package dev.jlit.runner.junit;

import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.support.Message;
import dev.jlit.runner.workflow.Setting;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Finds a filter or a param that no suite has a use for. Each is given to a whole build, so one
 * suite cannot judge that: it is known only when all have run. Thread-safe.
 */
final class SettingUse {
  private record Complaint(String text, boolean fails) {}

  private final boolean alone;
  private final Set<String> used = new HashSet<>();
  private final Map<String, Complaint> unused = new TreeMap<>();

  /** With {@code alone}, no other suite will be heard of, so the first one decides. */
  SettingUse(boolean alone) {
    this.alone = alone;
  }

  synchronized void used(String key) {
    used.add(key);
  }

  synchronized void unused(String key, String complaint, JUnitSettings settings) {
    BuildProject build = BuildProject.in(settings.folder());
    boolean mayBeForOthers =
        settings.isProjectWide(key)
            || settings.allowsUnused()
            || (build != null && build.hasOtherModules());
    unused.put(key, new Complaint(complaint, !mayBeForOthers));
    if (alone) {
      check();
    }
  }

  /** Warns of a setting that other modules may use, and throws for any other. */
  synchronized void check() {
    unused.keySet().removeAll(used);
    Map<String, Complaint> found = new TreeMap<>(unused);
    unused.clear();
    for (Complaint complaint : found.values()) {
      if (complaint.fails()) {
        String error =
            complaint.text() + "; " + Setting.ALLOW_UNUSED_SETTINGS.key() + " accepts that";
        if (JUnitClient.current() == JUnitClient.GRADLE) {
          BuildLog.shout(error); // Gradle would only say that its test process had a problem.
        }
        throw new JlitException(error);
      }
      BuildLog.say(Message.warning(complaint.text()));
    }
  }
}
