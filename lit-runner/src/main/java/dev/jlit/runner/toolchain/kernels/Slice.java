package dev.jlit.runner.toolchain.kernels;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** A part of an open file. It is read in pieces, since libraries take gigabytes. */
record Slice(FileChannel file, long start, long size) {
  static Slice of(FileChannel file) throws IOException {
    return new Slice(file, 0, file.size());
  }

  boolean holds(long offset, long length) {
    return offset >= 0 && length >= 0 && offset <= size && length <= size - offset;
  }

  Slice part(long offset, long length) throws IOException {
    if (!holds(offset, length)) {
      throw damaged("it ends before the data that it announces");
    }
    return new Slice(file, start + offset, length);
  }

  Slice from(long offset) throws IOException {
    return part(offset, size - offset);
  }

  /** The bytes, for reading numbers in little-endian order. */
  ByteBuffer read(long offset, long length) throws IOException {
    long position = part(offset, length).start;
    if (length >= Integer.MAX_VALUE) {
      throw damaged("it announces a table of " + length + " bytes");
    }
    ByteBuffer bytes = ByteBuffer.allocate((int) length).order(ByteOrder.LITTLE_ENDIAN);
    while (bytes.hasRemaining()) {
      if (file.read(bytes, position + bytes.position()) < 0) {
        throw damaged("it shrank while it was read");
      }
    }
    return bytes.flip();
  }

  ByteBuffer readAll() throws IOException {
    return read(0, size);
  }

  /** One character for each byte, and fewer than asked for at the end. */
  String text(long offset, int length) throws IOException {
    return new String(read(offset, Math.min(length, size - offset)).array(), ISO_8859_1);
  }

  boolean startsWith(String magic) throws IOException {
    return text(0, magic.length()).equals(magic);
  }

  Path appendTo(Path target) throws IOException {
    try (FileChannel copy = FileChannel.open(target, CREATE, APPEND)) {
      for (long done = 0, step; done < size; done += step) {
        step = file.transferTo(start + done, size - done, copy);
        if (step <= 0) {
          throw damaged("it shrank while it was read");
        }
      }
    }
    return target;
  }

  static DamagedException damaged(String how) {
    return new DamagedException(how);
  }

  /** A file does not hold what its own headers say. */
  static final class DamagedException extends IOException {
    private static final long serialVersionUID = 1L;

    private DamagedException(String how) {
      super("the file is damaged: " + how);
    }
  }
}
