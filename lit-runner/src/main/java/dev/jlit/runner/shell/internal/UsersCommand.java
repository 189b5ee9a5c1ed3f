package dev.jlit.runner.shell.internal;

import dev.jlit.runner.command.Invocation;
import dev.jlit.runner.command.JavaCommand;
import dev.jlit.runner.command.RefusedCallException;
import dev.jlit.runner.command.guest.GuestCall;
import dev.jlit.runner.command.guest.NotAProcessException;
import dev.jlit.runner.os.process.Pump;
import dev.jlit.runner.shell.common.NoVerdict;
import dev.jlit.runner.util.IoErrors;
import java.io.IOException;
import java.util.concurrent.ExecutionException;

/** Calls a command that is not jlit's own as a {@link GuestCall}. */
record UsersCommand(String name, JavaCommand command, Pump pump) {
  /** Gives the exit status, or throws what the command threw. */
  int run(Invocation call) throws Throwable {
    GuestCall guest = new GuestCall(name, call.stdin(), call.stdout(), call.stderr());
    Invocation relayed =
        new Invocation(
            call.args(),
            call.folder(),
            call.environment(),
            guest.stdin(),
            guest.stdout(),
            guest.stderr());
    try {
      return guest.run(() -> command.run(relayed));
    } catch (ExecutionException e) {
      throw e.getCause() instanceof NotAProcessException refusal
          ? new RefusedCallException(String.valueOf(refusal.getMessage()))
          : e.getCause();
    } catch (IOException e) { // Not the command's doing, so it is no crash.
      pump.refuseIfStopped();
      throw NoVerdict.unresolved("'" + name + "' could not finish: " + IoErrors.describe(e));
    }
  }
}
