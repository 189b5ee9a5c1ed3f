package example;

import static java.nio.charset.StandardCharsets.UTF_8;
import java.io.IOException;
import dev.jlit.runner.command.Invocation;
import dev.jlit.runner.command.JavaCommand;

import java.text.ParseException;

/** {@code calc EXPRESSION} in a RUN line. */
final class CalcCommand implements JavaCommand {
  @Override
  public int run(Invocation call) throws IOException {
    try {
      for (String instruction : Calc.compile(String.join(" ", call.args()))) {
        call.stdout().write((instruction + "\n").getBytes(UTF_8));
      }
      return 0;
    } catch (ParseException e) {
      call.stderr().write(("error: " + e.getMessage() + "\n").getBytes(UTF_8));
      return 1;
    }
  }
}
