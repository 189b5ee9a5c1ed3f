package dev.jlit.runner.os.warm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * What a 64-bit little-endian ELF program asks of the dynamic loader.
 *
 * @param loader the path of its interpreter
 * @param libraries the names of the shared libraries that it needs directly
 */
record ElfFile(String loader, List<String> libraries) {
  private static final ElfFile NOT_DYNAMIC = new ElfFile("", List.of());

  private static final String MAGIC = "\177ELF\2\1";
  private static final int HEADER_BYTES = 64;
  private static final int SEGMENT_BYTES = 56;
  private static final int TAG_BYTES = 16;
  private static final int MAX_TABLE_BYTES = 64 << 10;
  private static final int MAX_NAME_BYTES = 256;
  private static final int PT_LOAD = 1;
  private static final int PT_DYNAMIC = 2;
  private static final int PT_INTERP = 3;
  private static final int DT_NEEDED = 1;
  private static final int DT_STRTAB = 5;

  private record Segment(int type, long offset, long address, long size) {}

  /** A script, a static program, and a damaged or unreadable file all ask for nothing. */
  static ElfFile read(Path program) {
    try (RandomAccessFile file = new RandomAccessFile(program.toFile(), "r")) {
      if (!stringAt(file, 0).startsWith(MAGIC)) {
        return NOT_DYNAMIC;
      }
      List<Segment> segments = segments(file);
      String loader = "";
      List<String> libraries = List.of();
      for (Segment segment : segments) {
        if (segment.type == PT_INTERP) {
          loader = stringAt(file, segment.offset);
        } else if (segment.type == PT_DYNAMIC) {
          libraries = needed(file, table(file, segment.offset, segment.size), segments);
        }
      }
      return new ElfFile(loader, libraries);
    } catch (IOException damaged) {
      return NOT_DYNAMIC;
    }
  }

  boolean usesGlibcLoader() {
    return loader.endsWith("/" + Registers.LOADER);
  }

  boolean needsCxxRuntime() {
    return libraries.contains("libstdc++.so.6") || libraries.contains("libc++.so.1");
  }

  private static List<Segment> segments(RandomAccessFile file) throws IOException {
    ByteBuffer header = table(file, 0, HEADER_BYTES);
    ByteBuffer rows = table(file, header.getLong(32), (long) header.getChar(56) * SEGMENT_BYTES);
    List<Segment> segments = new ArrayList<>();
    for (int at = 0; at < rows.limit(); at += SEGMENT_BYTES) {
      segments.add(
          new Segment(
              rows.getInt(at), rows.getLong(at + 8), rows.getLong(at + 16), rows.getLong(at + 32)));
    }
    return segments;
  }

  private static List<String> needed(RandomAccessFile file, ByteBuffer tags, List<Segment> segments)
      throws IOException {
    List<Long> names = new ArrayList<>();
    long strings = 0;
    while (tags.remaining() >= TAG_BYTES) {
      long tag = tags.getLong();
      long value = tags.getLong();
      if (tag == DT_NEEDED) {
        names.add(value);
      } else if (tag == DT_STRTAB) {
        strings = offsetOf(value, segments);
      }
    }
    List<String> libraries = new ArrayList<>();
    for (long name : names) {
      libraries.add(stringAt(file, strings + name));
    }
    return libraries;
  }

  private static long offsetOf(long address, List<Segment> segments) throws IOException {
    for (Segment segment : segments) {
      long within = address - segment.address;
      if (segment.type == PT_LOAD && within >= 0 && within < segment.size) {
        return segment.offset + within;
      }
    }
    throw new IOException("an address outside every segment");
  }

  private static ByteBuffer table(RandomAccessFile file, long offset, long size)
      throws IOException {
    if (size < 0 || size > MAX_TABLE_BYTES) {
      throw new IOException("a table of " + size + " bytes");
    }
    byte[] bytes = new byte[(int) size];
    file.seek(offset);
    file.readFully(bytes);
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static String stringAt(RandomAccessFile file, long offset) throws IOException {
    byte[] bytes = new byte[MAX_NAME_BYTES + 1];
    file.seek(offset);
    file.read(bytes, 0, MAX_NAME_BYTES);
    String text = new String(bytes, ISO_8859_1);
    return text.substring(0, text.indexOf('\0'));
  }
}
