package dev.jlit.runner.gate;

import static dev.jlit.runner.gate.JsonFiles.required;

import java.util.List;

/**
 * One reason for which a test failed, in the stored form that {@link RunRecord} describes.
 *
 * @param summary one short line
 * @param runLines the RUN lines that failed for this reason, if it lies with any
 * @param file the file to look at, relative to the run's working folder if it is inside that
 * @param line the line to look at, or 0
 * @param text the whole explanation
 */
public record CauseRecord(
    String summary, List<Integer> runLines, String file, int line, String text) {
  public CauseRecord {
    required(summary, "summary");
    required(runLines, "runLines");
    required(file, "file");
    required(text, "text");
  }
}
