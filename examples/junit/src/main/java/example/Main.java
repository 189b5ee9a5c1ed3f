package example;

import java.text.ParseException;

/** {@code calc EXPRESSION}: an ordinary program, which knows nothing of its tests. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    try {
      Calc.compile(String.join(" ", args)).forEach(System.out::println);
    } catch (ParseException e) {
      System.err.println("error: " + e.getMessage());
      System.exit(1);
    }
  }
}
