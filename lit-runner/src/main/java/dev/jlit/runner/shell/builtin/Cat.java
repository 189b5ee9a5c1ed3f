package dev.jlit.runner.shell.builtin;

import dev.jlit.runner.command.Invocation;
import dev.jlit.runner.command.JavaCommand;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** {@code cat [-eEv] [FILE...]}. As in lit, {@code -} is a file like any other. */
final class Cat implements JavaCommand, ReadsFiles {
  private static final String SHOW_NONPRINTING = "--show-nonprinting";
  private static final int DELETE = 0x7f;

  private List<String> inputs = List.of();
  private boolean visible;
  private boolean showsEnds;

  @Override
  public List<String> filesRead() {
    return inputs;
  }

  @Override
  public int run(Invocation call) throws IOException, RefusedUsageException {
    GnuArguments options =
        new GnuArguments(call.args(), "eEv", SHOW_NONPRINTING, "Unsupported: 'cat':  ");
    inputs = options.operands();
    showsEnds = options.has("-e") || options.has("-E");
    visible = options.has("-e") || options.has("-v") || options.has(SHOW_NONPRINTING);
    for (String name : options.operands().isEmpty() ? List.of("/dev/stdin") : options.operands()) {
      try {
        if (Io.isStdinDevice(name)) {
          copy(call.stdin(), Long.MAX_VALUE, call.stdout());
        } else if (!name.equals("/dev/null")) {
          copyFile(Io.path(call, name), call.stdout());
        }
      } catch (FileSystemException e) {
        return Io.fail(call, 1, Io.describe(e, name));
      }
    }
    return 0;
  }

  private void copyFile(Path file, OutputStream output) throws IOException {
    Io.refuseFolder(file);
    try (InputStream input = Files.newInputStream(file)) {
      // No further than its present end, or `cat a >> a` would fill the disk. Files of /proc and
      // devices claim to be empty.
      long size = Files.size(file);
      copy(input, size > 0 && Files.isRegularFile(file) ? size : Long.MAX_VALUE, output);
    }
  }

  private void copy(InputStream input, long limit, OutputStream output) throws IOException {
    byte[] buffer = new byte[(int) Math.min(limit, Io.BUFFER_BYTES)];
    long left = limit;
    for (int count; left > 0 && (count = Io.read(input, buffer)) >= 0; left -= count) {
      count = (int) Math.min(count, left);
      if (visible || showsEnds) {
        output.write(marked(buffer, count));
      } else {
        output.write(buffer, 0, count);
      }
    }
  }

  private byte[] marked(byte[] bytes, int count) {
    ByteArrayOutputStream shown = new ByteArrayOutputStream();
    for (int i = 0; i < count; i++) {
      if (showsEnds && bytes[i] == '\n') {
        shown.write('$');
      }
      if (!visible) {
        shown.write(bytes[i]);
        continue;
      }
      int low = bytes[i] & 0x7f;
      if (bytes[i] < 0) {
        shown.write('M');
        shown.write('-');
      }
      if ((low < ' ' || low == DELETE) && bytes[i] != '\t' && bytes[i] != '\n') {
        shown.write('^');
        low ^= 0x40;
      }
      shown.write(low);
    }
    return shown.toByteArray();
  }
}
