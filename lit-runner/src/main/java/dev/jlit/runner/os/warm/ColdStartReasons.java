package dev.jlit.runner.os.warm;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** Why the tools of a run started cold, and what that may have cost. Thread-safe. */
final class ColdStartReasons {
  private static final double SLOW_RUN_SECONDS = 5;

  /** With fewer, loading is a small part of the run whatever the commands took. */
  private static final int MANY_STARTS = 50;

  private static final double NOTABLE_SHARE = 0.1;

  /** The starts that one removable reason made cold. */
  private static final class Loss {
    final Set<String> tools = new TreeSet<>();
    int starts;
    double mostSeconds;
  }

  private final Consumer<String> notes;
  private final Set<String> said = new HashSet<>();
  private final Map<Path, Boolean> slowLoaders = new HashMap<>();
  private final Map<String, Loss> losses = new HashMap<>();

  ColdStartReasons(Consumer<String> notes) {
    this.notes = notes;
  }

  /** Passes each program's reason on once. */
  synchronized void note(Path program, String reason) {
    String text = program + " starts cold: " + reason;
    if (said.add(text)) {
      notes.accept(text);
    }
  }

  synchronized void count(Candidate tool, MustStartCold cause) {
    note(tool.program(), cause.reason());
    if (cause.kind() == MustStartCold.Kind.REMOVABLE && mayLoadSlowly(tool.program())) {
      Loss loss = losses.computeIfAbsent(cause.reason(), reason -> new Loss());
      loss.tools.add(String.valueOf(tool.program().getFileName()));
      loss.starts++;
      loss.mostSeconds += tool.possibleGainNanos() / 1e9;
    }
  }

  /** The removable reason that cost a slow run most, if that is worth a line. */
  synchronized Optional<String> advice(double runSeconds) {
    Optional<String> advice = Optional.empty();
    double bar = runSeconds * NOTABLE_SHARE;
    for (Map.Entry<String, Loss> entry : losses.entrySet()) {
      Loss loss = entry.getValue();
      if (runSeconds >= SLOW_RUN_SECONDS && loss.starts >= MANY_STARTS && loss.mostSeconds > bar) {
        bar = loss.mostSeconds;
        String tools = loss.tools.iterator().next() + (loss.tools.size() > 1 ? " and others" : "");
        advice =
            Optional.of(
                "%d commands of %s started cold, which is slower, because %s"
                    .formatted(loss.starts, tools, entry.getKey()));
      }
    }
    return advice;
  }

  /** What keeps a tool cold also keeps its load from being timed, so this is a guess. */
  private boolean mayLoadSlowly(Path program) {
    return slowLoaders.computeIfAbsent(program, file -> ElfFile.read(file).needsCxxRuntime());
  }
}
