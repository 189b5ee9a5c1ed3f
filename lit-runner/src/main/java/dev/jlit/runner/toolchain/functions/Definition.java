package dev.jlit.runner.toolchain.functions;

import java.util.Optional;

/**
 * Something outside the functions that one of them may depend on, such as a constant.
 *
 * @param key that of the {@link Names.Name} which refers to it; empty if it bears on all functions
 * @param identifying how many of its first lines it takes to tell it from its like
 */
public record Definition(Optional<String> key, Span span, int identifying, Place place) {
  /** How far the place of a definition can be relied on. */
  public enum Place {
    /** It keeps its order among the others. */
    ORDERED,
    /** It is one line, which may change places with its neighbours. */
    UNORDERED,
    /** It may move past a function, as a declaration follows its first caller. */
    ANYWHERE
  }

  static Definition line(String key, int index) {
    return new Definition(Optional.of(key), Span.line(index), 1, Place.UNORDERED);
  }
}
