package dev.jlit.filecheck.match;

/**
 * The options that decide how a parsed check file is run.
 *
 * @param scopeVariables whether each label ends the life of the variables that are not global
 * @param allowDagOverlap whether the matches of one DAG group may overlap
 * @param detail which findings to return
 */
public record MatchOptions(
    boolean ignoreCase, boolean scopeVariables, boolean allowDagOverlap, Detail detail) {

  /** Which findings to return. */
  public enum Detail {
    /** Failures alone. */
    FAILURES,
    /** Also good matches. */
    MATCHES,
    /** Also discarded matches, satisfied NOTs and the end of the input. */
    EVERYTHING
  }
}
