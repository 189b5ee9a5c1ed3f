package dev.jlit.runner.toolchain.functions;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the symbols, labels and values in a line of code. Nothing in a string is one. */
public final class Names {
  /**
   * One kind of name. Its patterns have no capturing groups.
   *
   * @param stem matches the start, which stays the same
   * @param madeUp matches the rest, which the compiler is free to choose, in a syntax that Java and
   *     POSIX share; "" for a name that is fixed
   * @param after looks ahead
   * @param role such as BB; "" if the name itself says more
   */
  public record Kind(String stem, String madeUp, String after, String role) {
    /** The regex for a check, which is shorter where that costs nothing. */
    public String wildcard() {
      return madeUp.replace(VALUE, "[^ ,)]+");
    }

    static Kind fixed(String pattern) {
      return new Kind(pattern, "", "", "");
    }
  }

  /**
   * A name in a line.
   *
   * @param key the same wherever it means the same thing
   * @param start where its made-up part starts
   */
  public record Name(String key, Kind kind, int start, int end) {
    public boolean isMadeUp() {
      return !kind.madeUp().isEmpty();
    }
  }

  /** A value's name in LLVM IR and in MLIR. */
  static final String VALUE = "[-$._a-zA-Z0-9]+";

  private static final String STRING = "\"(?:[^\"\\\\]++|\\\\.)*+\"";

  private final List<Kind> kinds;
  private final Pattern any;

  /** The first kind that matches wins. */
  public Names(Kind... kinds) {
    this.kinds = List.of(kinds);
    any =
        Pattern.compile(
            this.kinds.stream()
                .map(kind -> "(" + kind.stem() + ")(" + kind.madeUp() + ")" + kind.after())
                .collect(Collectors.joining("|", "", "|" + STRING)));
  }

  public List<Name> in(String code) {
    List<Name> names = new ArrayList<>();
    Matcher match = any.matcher(code);
    while (match.find()) {
      for (int i = 0; i < kinds.size(); i++) {
        int start = match.start(2 * i + 2);
        if (start >= 0) {
          names.add(new Name(match.group(), kinds.get(i), start, match.end()));
        }
      }
    }
    return names;
  }
}
