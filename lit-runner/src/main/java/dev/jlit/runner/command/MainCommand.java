package dev.jlit.runner.command;

import dev.jlit.runner.command.guest.MainClass;
import dev.jlit.runner.support.JlitException;

/**
 * Runs an unmodified {@code main} method as a command. Its standard streams and environment are the
 * call's, {@code System.exit} gives its status, and its static fields start afresh for each call.
 *
 * <p>It has no working folder of its own, so a relative path makes the test UNRESOLVED.
 */
public final class MainCommand implements JavaCommand {
  private final String name;
  private final MainClass main;

  /**
   * Messages call the command {@code name}.
   *
   * @throws JlitException if the class has no main method
   */
  public MainCommand(String name, Class<?> type) {
    this.name = name;
    main = new MainClass(type);
  }

  /**
   * The class of this name on the class path. It is not initialised.
   *
   * @throws JlitException if there is none, or this Java cannot load it
   */
  public static Class<?> find(String className) {
    try {
      return Class.forName(className, false, Thread.currentThread().getContextClassLoader());
    } catch (ClassNotFoundException e) {
      throw new JlitException("the class path has no class " + className, e);
    } catch (LinkageError e) {
      throw new JlitException("cannot load " + className + ": " + e.getMessage(), e);
    }
  }

  @Override
  public int run(Invocation call) throws Exception {
    RelativePaths relative = new RelativePaths(name, call);
    relative.refuseExisting();
    int status = main.run(call.args(), call.environment());
    relative.refuseCreated();
    return status;
  }
}
