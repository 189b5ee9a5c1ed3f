package dev.jlit.runner.toolchain.jobs;

import dev.jlit.runner.toolchain.NoiseMask;
import dev.jlit.runner.toolchain.ToolNames;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Rewrites the words of a log's jobs so that they are the same in every run, on every machine. */
public final class JobMask {
  private static final Pattern GCC_FOLDER =
      Pattern.compile("(/gcc(?:-cross)?/[\\w.]+-[\\w.-]+/)\\d+(?:\\.\\d+)*\\b");

  private final NoiseMask noise;
  private final boolean masksGccVersion;
  private final Map<String, Integer> numbers = new HashMap<>();
  private final Map<String, String> masked = new HashMap<>();

  /** Adds the log's own temporary and install folders to what is {@code known}. */
  public JobMask(JobLog log, NoiseMask known) {
    this(log, known, true);
  }

  /** The same, but which gcc's libraries another driver chooses is no noise. */
  public static JobMask forComparing(JobLog log, NoiseMask known) {
    return new JobMask(
        log, known, log.calls().stream().anyMatch(call -> call.driver().equals("gcc")));
  }

  private JobMask(JobLog log, NoiseMask known, boolean masksGccVersion) {
    this.masksGccVersion = masksGccVersion;
    NoiseMask all = known;
    for (String program : log.programs()) {
      all = all.installOf(NoiseMask.withDirectPaths(program));
    }
    for (DriverCall call : log.calls()) {
      int count = 0;
      for (Job job : call.jobs()) {
        for (String file : job.outputs()) {
          Optional<String> folder = NoiseMask.temporaryFolderOf(file);
          if (folder.isPresent()) {
            numbers.put(file, ++count);
            all = all.folder(folder.get(), NoiseMask.TEMPORARY);
          }
        }
      }
    }
    noise = all;
  }

  /** Whether a job writes this file under a name that the driver made up. */
  public boolean isTemporary(String file) {
    return numbers.containsKey(file);
  }

  /** A temporary file as {@code tmp1.o}, numbered within its call; any other by its last name. */
  public String shortName(String file) {
    Integer number = numbers.get(file);
    return number == null ? ToolNames.fileName(noise.mask(file)) : "tmp" + number + extension(file);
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
    return masked.computeIfAbsent(
        text,
        fresh -> {
          String plain = noise.mask(NoiseMask.withDirectPaths(fresh));
          return masksGccVersion ? GCC_FOLDER.matcher(plain).replaceAll("$1<version>") : plain;
        });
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
}
