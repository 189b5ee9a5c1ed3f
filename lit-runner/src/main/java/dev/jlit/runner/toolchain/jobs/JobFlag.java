package dev.jlit.runner.toolchain.jobs;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One argument of a job, with its value if that is a word of its own.
 *
 * @param words as the driver printed them, without quotes: {@code [-target-cpu, sm_80]}
 * @param reads the files that it names and that the job reads
 * @param writes likewise for those that the job writes
 */
public record JobFlag(List<String> words, List<String> reads, List<String> writes) {
  public JobFlag {
    words = List.copyOf(words);
    reads = List.copyOf(reads);
    writes = List.copyOf(writes);
  }

  /** The words, joined by a space. */
  public String text() {
    return String.join(" ", words);
  }

  /** Its value if it is {@code option VALUE} or {@code option=VALUE}, and otherwise null. */
  public @Nullable String valueOf(String option) {
    String first = words.get(0);
    if (first.equals(option)) {
      return words.size() > 1 ? words.get(1) : null;
    }
    boolean joined = first.startsWith(option) && first.charAt(option.length()) == '=';
    return joined ? first.substring(option.length() + 1) : null;
  }
}
