package dev.jlit.runner.shell.builtin;

import java.util.List;

/** A built-in that serves one call, and can say afterwards which files that read. */
public interface ReadsFiles {
  /** As the arguments name them. Some names, such as {@code -}, may be no files. */
  List<String> filesRead();
}
