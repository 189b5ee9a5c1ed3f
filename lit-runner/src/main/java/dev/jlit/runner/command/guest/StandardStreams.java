package dev.jlit.runner.command.guest;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.function.Function;

/** Makes the JVM's standard streams lead to those of the {@link GuestCall} that uses them. */
public final class StandardStreams {
  private StandardStreams() {}

  /**
   * Other threads keep the streams that they had, so this is never undone. Call it before users'
   * classes are initialised, since they may keep {@code System.out} in a field.
   */
  public static synchronized void route() {
    if (!(System.out instanceof RoutedPrintStream)) {
      System.setOut(routed(System.out, GuestCall::stdout));
    }
    if (!(System.err instanceof RoutedPrintStream)) {
      System.setErr(routed(System.err, GuestCall::stderr));
    }
    if (!(System.in instanceof RoutedInput)) {
      System.setIn(new RoutedInput(System.in));
    }
  }

  private static PrintStream routed(PrintStream original, Function<GuestCall, PrintStream> own) {
    return new RoutedPrintStream(() -> choose(original, own));
  }

  private static <T> T choose(T original, Function<GuestCall, T> own) {
    GuestCall call = GuestCall.usingStreams();
    return call == null ? original : own.apply(call);
  }

  private static final class RoutedInput extends InputStream {
    private final InputStream original;

    RoutedInput(InputStream original) {
      this.original = original;
    }

    private InputStream source() {
      return choose(original, GuestCall::stdin);
    }

    @Override
    public int read() throws IOException {
      return source().read();
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      return source().read(bytes, offset, length);
    }

    @Override
    public int available() throws IOException {
      return source().available();
    }

    @Override
    public void close() throws IOException {
      source().close();
    }
  }
}
