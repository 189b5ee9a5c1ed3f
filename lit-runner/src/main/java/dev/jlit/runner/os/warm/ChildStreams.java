package dev.jlit.runner.os.warm;

import dev.jlit.runner.os.process.Launch;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.List;

/**
 * The standard streams of one command, opened as {@link ProcessBuilder} would: the child's three
 * descriptors, which closing this closes, and the JVM's ends of any pipes, which live on.
 */
final class ChildStreams implements AutoCloseable {
  /** What a stream leads to. */
  enum Kind {
    PIPE,
    FILE,
    NOTHING;

    /** A device counts as a pipe here, and is refused when it is opened. */
    static Kind of(Redirect redirect) {
      File file = redirect.file();
      if (file == null) {
        return PIPE;
      } else if (file.getPath().equals(NULL_DEVICE)) {
        return NOTHING;
      }
      return file.isFile() || !file.exists() ? FILE : PIPE;
    }
  }

  private static final String NULL_DEVICE = "/dev/null";
  private static final int O_RDONLY = 0;
  private static final int O_WRONLY_CREAT = 01 | 0100;
  private static final int O_TRUNC = 01000;
  private static final int O_APPEND = 02000;
  private static final int NEW_FILE_MODE = 0666;

  private final List<Integer> opened = new ArrayList<>();
  private final int[] descriptors = new int[3];
  private OutputStream stdin = OutputStream.nullOutputStream();
  private InputStream stdout = InputStream.nullInputStream();
  private InputStream stderr = InputStream.nullInputStream();

  void connect(Launch.Streams streams) throws IOException {
    for (Redirect redirect : streams.all()) {
      requireOrdinary(redirect);
    }
    File source = streams.stdin().file();
    if (source == null) {
      int[] ends = pipe();
      descriptors[0] = keep(ends[0]);
      stdin = new PipeEnds.Writing(ends[1]);
    } else {
      descriptors[0] = open(source.getPath(), O_RDONLY);
    }
    stdout = connectOutput(1, streams.stdout());
    if (streams.merged()) {
      descriptors[2] = descriptors[1];
    } else {
      stderr = connectOutput(2, streams.stderr());
    }
  }

  /** Streams that lead nowhere, for a tool to load with. */
  void connectStandIns(Kind errors) throws IOException {
    descriptors[0] = open(NULL_DEVICE, O_RDONLY);
    descriptors[1] = open(NULL_DEVICE, O_WRONLY_CREAT);
    descriptors[2] =
        switch (errors) {
          case PIPE -> {
            int[] ends = pipe();
            keep(ends[0]);
            yield keep(ends[1]);
          }
          case FILE ->
              keep(Libc.call(Syscall.MEMFD_CREATE, NativeBlock.scratch().string("stderr")));
          case NOTHING -> descriptors[1];
        };
  }

  int[] descriptors() {
    return descriptors;
  }

  OutputStream stdin() {
    return stdin;
  }

  InputStream stdout() {
    return stdout;
  }

  InputStream stderr() {
    return stderr;
  }

  /** Closes the JVM's ends, for a command that did not start. */
  void abandon() throws IOException {
    for (Closeable end : List.of(stdin, stdout, stderr)) {
      end.close();
    }
  }

  @Override
  public void close() {
    for (int descriptor : opened) {
      Libc.close(descriptor);
    }
    opened.clear();
  }

  private static void requireOrdinary(Redirect redirect) throws MustStartCold {
    File file = redirect.file();
    if (redirect.type() == Redirect.Type.INHERIT) {
      throw new MustStartCold("it shares a stream with jlit");
    } else if (file != null && !file.getPath().equals(NULL_DEVICE)) {
      boolean fits = CommandText.encode(file.getPath()).length <= FileStamp.MAX_PATH_BYTES;
      FileStamp stamp = FileStamp.of(file.getPath());
      if (!fits || (stamp.exists() && !stamp.isRegular() && !stamp.isFifo())) {
        throw new MustStartCold(file + " is neither a file nor a pipe");
      }
    }
  }

  private InputStream connectOutput(int number, Redirect target) throws IOException {
    File file = target.file();
    if (file != null) {
      int mode = target.type() == Redirect.Type.APPEND ? O_APPEND : O_TRUNC;
      descriptors[number] = open(file.getPath(), O_WRONLY_CREAT | mode);
      return InputStream.nullInputStream();
    }
    int[] ends = pipe();
    descriptors[number] = keep(ends[1]);
    return new PipeEnds.Reading(ends[0]);
  }

  private int open(String path, int flags) throws MustStartCold {
    long name = NativeBlock.scratch().string(path);
    return keep(
        Libc.call(Syscall.OPENAT, Libc.AT_FDCWD, name, flags | Libc.O_CLOEXEC, NEW_FILE_MODE));
  }

  private static int[] pipe() throws MustStartCold {
    NativeBlock block = NativeBlock.scratch();
    long ends = block.room(1);
    Libc.call(Syscall.PIPE2, ends, Libc.O_CLOEXEC);
    return new int[] {block.intAt(ends), block.intAt(ends + Integer.BYTES)};
  }

  private int keep(long descriptor) {
    opened.add((int) descriptor);
    return (int) descriptor;
  }
}
