package dev.jlit.runner.junit;

/** A part of the tree that both the engine and the dynamic tests show. */
sealed interface TreeNode permits Folder, TestFile {
  /** With {@link #key}, its segment of a unique id. */
  String type();

  /** Sets it apart from its siblings, and stays the same from run to run. */
  String key();

  String name();

  SourceLocation place();
}
