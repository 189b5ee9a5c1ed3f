package dev.jlit.runner.jobs;

import dev.jlit.runner.util.Incidentals;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewrites the words of a log's jobs so that they are the same in every run, on every machine. */
public final class StableNames {
  private static final Pattern RANDOM =
      Pattern.compile(
          "[/\\\\](?:[^/\\\\]*-[0-9a-f]{6}(?:[/\\\\][^/\\\\]+|\\.[\\w.]+)|cc[A-Za-z0-9]{6}\\.[\\w.]+"
              + "|tmpxft_[0-9a-f]{8}_[^/\\\\]+)$");
  private static final Pattern DETOUR = Pattern.compile("/(?!\\.\\./)[^/ ,=]+/\\.\\.(?=/|$)");

  private final Incidentals incidentals;
  private final Map<String, Integer> numbers = new HashMap<>();
  private final Map<String, String> masked = new HashMap<>();

  /** Adds the log's own temporary and install folders to what is {@code known}. */
  public StableNames(JobLog log, Incidentals known) {
    Incidentals all = known;
    for (String program : log.programs()) {
      all = all.installOf(direct(program));
    }
    for (DriverCall call : log.calls()) {
      int count = 0;
      for (Job job : call.jobs()) {
        for (String file : job.outputs()) {
          Matcher random = RANDOM.matcher(file);
          if (random.find()) {
            numbers.put(file, ++count);
            all = all.folder(file.substring(0, random.start()), Incidentals.TEMPORARY);
          }
        }
      }
    }
    incidentals = all;
  }

  /** Whether a job writes this file under a name that the driver made up. */
  public boolean isTemporary(String file) {
    return numbers.containsKey(file);
  }

  /** A temporary file as {@code tmp1.o}, numbered within its call; any other by its last name. */
  public String shortName(String file) {
    Integer number = numbers.get(file);
    return number == null
        ? incidentals.mask(ToolNames.fileName(file))
        : "tmp" + number + extension(file);
  }

  /** The flag with temporary files numbered, and the rest masked. */
  public String numbered(JobFlag flag) {
    return rewrite(flag, this::shortName);
  }

  /** The same with no numbers, which a job that comes or goes would shift. */
  public String unnumbered(JobFlag flag) {
    return rewrite(flag, file -> "tmp" + extension(file));
  }

  /** Any text, with {@code folder/..} taken out of its paths, and masked. */
  public String mask(String text) {
    return masked.computeIfAbsent(text, fresh -> incidentals.mask(direct(fresh)));
  }

  private String rewrite(JobFlag flag, UnaryOperator<String> temporaryName) {
    String text = flag.text();
    for (List<String> files : List.of(flag.reads(), flag.writes())) {
      for (String file : files) {
        text = isTemporary(file) ? text.replace(file, temporaryName.apply(file)) : text;
      }
    }
    return mask(text);
  }

  private static String extension(String file) {
    String name = ToolNames.fileName(file);
    return name.contains(".") ? name.substring(name.lastIndexOf('.')) : "";
  }

  private static String direct(String text) {
    String before = "";
    String after = text.replace("/./", "/");
    while (after.contains("/..") && !after.equals(before)) {
      before = after;
      after = DETOUR.matcher(before).replaceAll("");
    }
    return after;
  }
}
