package dev.jlit.filecheck.syntax;

/**
 * A string or numeric variable of one check file.
 *
 * @param index counts the file's variables from 0, so that their values can live in an array
 */
public record Variable(String name, int index) {
  /** Whether it keeps its value from one label's block to the next when variables are scoped. */
  public boolean isGlobal() {
    return name.charAt(0) == '$';
  }
}
