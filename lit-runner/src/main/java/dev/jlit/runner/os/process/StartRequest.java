package dev.jlit.runner.os.process;

import dev.jlit.runner.result.Termination;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.LongConsumer;
import org.apache.commons.exec.CommandLine;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Launch} as Commons Exec's launchers take it. Unlike a plain command line, which trims
 * and quotes its arguments, it passes them as they are.
 */
public final class StartRequest extends CommandLine {
  /** The stream that goes down a pipeline, and so must be read until its last writer has gone. */
  enum Piped {
    NEITHER,
    STDOUT,
    STDERR
  }

  private final Launch launch;
  private final Piped piped;
  private final ProcessScope scope;
  private final long began = System.nanoTime();
  private @Nullable IntFunction<Termination> witness;

  private List<String> starter = List.of();
  private Fifos.@Nullable Fifo fifo;
  private @Nullable Integer layout;
  private @Nullable LongConsumer timer;

  StartRequest(Launch launch, ProcessScope scope) {
    this(launch, scope, Piped.NEITHER);
  }

  StartRequest(Launch launch, ProcessScope scope, Piped piped) {
    super("verbatim");
    this.launch = launch;
    this.piped = piped;
    this.scope = scope;
  }

  public Launch launch() {
    return launch;
  }

  /** Lets the launcher say what the exit value of the process stands for. It is asked once. */
  void witnessedBy(IntFunction<Termination> value) {
    witness = value;
  }

  /** Puts these words in front of a cold start. They must search PATH as env does. */
  public void startThrough(List<String> words) {
    starter = words;
  }

  /** Those that the test has seen. */
  public Layouts layouts() {
    return scope.layouts();
  }

  /** Says that the process gets a layout which others have too. */
  public void useLayout(int number) {
    layout = number;
    scope.layouts().use(number);
  }

  /** The listener will hear how many nanoseconds passed from this request to the exit. */
  public void timeWith(LongConsumer listener) {
    timer = listener;
  }

  void noteExit() {
    if (timer != null) {
      timer.accept(System.nanoTime() - began);
    }
  }

  void ruleOutLayout() {
    if (layout != null) {
      scope.layouts().ruleOut(layout);
    }
  }

  List<String> starter() {
    return starter;
  }

  Termination termination(int exitValue) {
    return witness == null
        ? Programs.terminationOf(exitValue, launch.signals())
        : witness.apply(exitValue);
  }

  Piped piped() {
    return piped;
  }

  /** The streams for a process of the JDK's, whose piped one must lead to a named pipe. */
  Launch.Streams openColdStreams() throws IOException {
    Launch.Streams streams = launch.streams();
    fifo = piped == Piped.NEITHER ? null : scope.openFifo();
    if (fifo == null) {
      return streams;
    }
    Redirect toFifo = Redirect.to(fifo.file());
    return piped == Piped.STDOUT
        ? new Launch.Streams(streams.stdin(), toFifo, streams.stderr(), streams.merged())
        : new Launch.Streams(streams.stdin(), streams.stdout(), toFifo, streams.merged());
  }

  Fifos.@Nullable Fifo fifo() {
    return fifo;
  }

  ProcessScope scope() {
    return scope;
  }

  @Override
  public String[] toStrings() {
    return launch.argvByPath().toArray(new String[0]);
  }
}
