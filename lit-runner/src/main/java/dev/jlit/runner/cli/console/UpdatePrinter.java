package dev.jlit.runner.cli.console;

import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.rewrite.Update;
import dev.jlit.runner.suite.config.TestCase;
import java.io.PrintStream;

/** Shows what {@code --update-tests} did to each failed test, or why it did nothing. */
public final class UpdatePrinter {
  private final Display display;
  private final PrintStream out;
  private int tried;
  private int updated;
  private int fixed;

  public UpdatePrinter(Display display, PrintStream out) {
    this.display = display;
    this.out = out;
  }

  public void print(TestCase test, Update update) {
    tried++;
    String name = test.id().testName();
    if (update instanceof Update.Applied applied) {
      updated++;
      fixed += applied.fixed() ? 1 : 0;
      out.println(
          display.paint(applied.fixed() ? "FIXED" : "UPDATED", ResultCode.PASS) + ": " + name);
      applied.diff().forEach(line -> out.println(painted(line)));
    } else if (update instanceof Update.Refused refused) {
      out.println(display.paint("NOT UPDATED", ResultCode.SKIPPED) + ": " + name);
      refused.reason().lines().forEach(line -> out.println("  " + line));
    }
    out.flush();
  }

  public void printTally() {
    if (updated > 0 && !display.terse()) {
      String who = fixed == 0 ? " They" : " Those without retries";
      String caveat = fixed < updated ? who + " count as failed until the next run." : "";
      out.println("Updated " + updated + " of " + tried + " failed tests." + caveat);
    }
  }

  private String painted(String line) {
    if (line.startsWith("+")) {
      return display.paint(line, ResultCode.PASS);
    }
    return line.startsWith("-") ? display.paint(line, ResultCode.FAIL) : line;
  }
}
