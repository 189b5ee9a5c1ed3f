package dev.jlit.runner.command.guest;

import dev.jlit.runner.support.JlitException;
import java.io.PrintWriter;
import java.util.spi.ToolProvider;

/**
 * A user's tool, loaded once more so that its {@code Runtime.halt} ends only its call. No hook sees
 * a real halt, so one with status 0 would end the command line as a success.
 */
public final class HaltlessTool implements ToolProvider {
  private final ToolProvider tool;

  private HaltlessTool(ToolProvider tool) {
    this.tool = tool;
  }

  /** Java's own tools stay as they are. */
  public static ToolProvider of(ToolProvider original) {
    Class<?> type = original.getClass();
    if (HaltlessLoader.isTheJdks(type)) {
      return original;
    }
    try {
      Class<?> copy = new HaltlessLoader(type.getClassLoader()).loadClass(type.getName());
      return new HaltlessTool((ToolProvider) copy.getConstructor().newInstance());
    } catch (ReflectiveOperationException | RuntimeException e) {
      throw new JlitException("cannot load the tool " + original.name() + ": " + e, e);
    }
  }

  /** What the tool's classes call in place of {@link Runtime#halt}. */
  @SuppressWarnings("DoNotCallSuggester") // A halt never returns.
  public static void halt(Runtime runtime, int status) {
    GuestCall call = GuestCall.ofThisThread();
    if (call != null) {
      call.refuse("called Runtime.halt; a tool must return its status");
    }
    throw new CallEnded();
  }

  @Override
  public String name() {
    return tool.name();
  }

  @Override
  public int run(PrintWriter out, PrintWriter err, String... args) {
    // The thread is this call's own. Services that the tool loads must be of its own classes.
    Thread.currentThread().setContextClassLoader(tool.getClass().getClassLoader());
    return tool.run(out, err, args);
  }
}
