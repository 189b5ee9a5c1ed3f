package example;

import dev.jlit.runner.junit.LitSetup;
import dev.jlit.runner.junit.LitSuite;
import dev.jlit.runner.run.RunOptions;

/**
 * The engine, with a main method as a command. A breakpoint in {@link Calc} is hit from the RUN
 * lines.
 */
@LitSuite("src/test/lit")
class CalcTest implements LitSetup {
  @Override
  public void configure(RunOptions options) {
    options.main("calc", Main.class);
  }
}
