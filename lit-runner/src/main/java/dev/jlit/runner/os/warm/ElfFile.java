package dev.jlit.runner.os.warm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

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
  private static final int MAX_TABLE_BYTES = 256 << 10;
  private static final int MAX_NAME_BYTES = 256;
  private static final int PT_LOAD = 1;
  private static final int PT_DYNAMIC = 2;
  private static final int PT_INTERP = 3;
  private static final int DT_NEEDED = 1;
  private static final int DT_STRTAB = 5;
  private static final int DT_SYMTAB = 6;
  private static final int DT_STRSZ = 10;
  private static final int SYMBOL_BYTES = 24;

  /** A function where it has been loaded. */
  record Symbol(long address, long bytes) {
    boolean contains(long other) {
      return other >= address && other < address + bytes;
    }
  }

  private record Segment(int type, long offset, long address, long size) {}

  /** A script, a static program, and a damaged or unreadable file all ask for nothing. */
  static ElfFile read(Path program) {
    try (RandomAccessFile file = new RandomAccessFile(program.toFile(), "r")) {
      if (!stringAt(file, 0).startsWith(MAGIC)) {
        return NOT_DYNAMIC;
      }
      List<Segment> segments = segments(file);
      String loader = "";
      for (Segment segment : segments) {
        if (segment.type == PT_INTERP) {
          loader = stringAt(file, segment.offset);
        }
      }
      return new ElfFile(loader, needed(file, segments));
    } catch (IOException damaged) {
      return NOT_DYNAMIC;
    }
  }

  /** One that a library defines, if its symbols lie right before their names, as glibc's do. */
  static @Nullable Symbol findSymbol(Path library, String name, long base) {
    try (RandomAccessFile file = new RandomAccessFile(library.toFile(), "r")) {
      List<Segment> segments = segments(file);
      ByteBuffer tags = tags(file, segments);
      long symbols = offsetOf(valueOf(DT_SYMTAB, tags), segments);
      long strings = offsetOf(valueOf(DT_STRTAB, tags), segments);
      String names = new String(table(file, strings, valueOf(DT_STRSZ, tags)).array(), ISO_8859_1);
      ByteBuffer rows = table(file, symbols, strings - symbols);
      String ended = name + '\0';
      for (int at = 0; at + SYMBOL_BYTES <= rows.limit(); at += SYMBOL_BYTES) {
        if (names.startsWith(ended, rows.getInt(at)) && rows.getLong(at + 16) > 0) {
          return new Symbol(base + rows.getLong(at + 8), rows.getLong(at + 16));
        }
      }
      return null;
    } catch (IOException laidOutOtherwise) {
      return null;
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

  private static List<String> needed(RandomAccessFile file, List<Segment> segments)
      throws IOException {
    ByteBuffer tags = tags(file, segments);
    long strings = offsetOf(valueOf(DT_STRTAB, tags), segments);
    List<String> libraries = new ArrayList<>();
    for (int at = 0; at + TAG_BYTES <= tags.limit(); at += TAG_BYTES) {
      if (tags.getLong(at) == DT_NEEDED) {
        libraries.add(stringAt(file, strings + tags.getLong(at + 8)));
      }
    }
    return libraries;
  }

  private static ByteBuffer tags(RandomAccessFile file, List<Segment> segments) throws IOException {
    for (Segment segment : segments) {
      if (segment.type == PT_DYNAMIC) {
        return table(file, segment.offset, segment.size);
      }
    }
    throw new IOException("no dynamic segment");
  }

  private static long valueOf(int tag, ByteBuffer tags) throws IOException {
    for (int at = 0; at + TAG_BYTES <= tags.limit(); at += TAG_BYTES) {
      if (tags.getLong(at) == tag) {
        return tags.getLong(at + 8);
      }
    }
    throw new IOException("no dynamic tag " + tag);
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
