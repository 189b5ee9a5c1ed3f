package dev.jlit.runner.command.guest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Keeps a command's {@code System.exit} from ending a run as a success. Java cannot undo an exit,
 * but a shutdown hook can hold it until the run has been reported, and replace its status.
 */
public final class ExitGuard implements AutoCloseable {
  private static final String DEED =
      "called System.exit, which ends the whole run; return the status, or register the main method"
          + " with options.main or --java-main";
  private static final int GRACE_SECONDS = 10;
  private static final int LAST_WORDS_MILLIS = 300;
  private static final int FAILED = 1;

  private final CountDownLatch closed = new CountDownLatch(1);
  private final Thread hook;

  /**
   * Guards a run until it is closed.
   *
   * @param testing whether tests are under way; at other times the JVM's owner may exit
   * @param cancel stops the run, given the cause
   */
  public ExitGuard(BooleanSupplier testing, Consumer<String> cancel) {
    hook = new Thread(() -> intervene(testing, cancel), "jlit-exit-guard");
    Runtime.getRuntime().addShutdownHook(hook);
  }

  private void intervene(BooleanSupplier testing, Consumer<String> cancel) {
    String cause = "a Java command " + DEED;
    boolean guilty = testing.getAsBoolean();
    for (var thread : Thread.getAllStackTraces().entrySet()) {
      if (runs(thread.getValue(), "java.lang.Terminator")) {
        return; // A signal, whose status says so.
      }
      if (runs(thread.getValue(), "java.lang.Shutdown") && GuestCall.started(thread.getKey())) {
        guilty = true;
        cause = GuestCall.describe(thread.getKey()) + " " + DEED;
      }
    }
    if (guilty) {
      cancel.accept(cause);
      failOnceClosed(cause);
    }
  }

  private static boolean runs(StackTraceElement[] stack, String className) {
    for (StackTraceElement frame : stack) {
      if (frame.getClassName().startsWith(className)) {
        return true;
      }
    }
    return false;
  }

  private void failOnceClosed(String cause) {
    try {
      if (closed.await(GRACE_SECONDS, TimeUnit.SECONDS)) {
        Thread.sleep(LAST_WORDS_MILLIS); // The run's owner has yet to pass on its result.
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    // Build tools have replaced System.err with a channel that may be gone by now.
    new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8)
        .println("jlit: error: " + cause);
    Runtime.getRuntime().halt(FAILED);
  }

  @Override
  public void close() {
    closed.countDown();
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException expected) {
      // The hook is running.
    }
  }
}
