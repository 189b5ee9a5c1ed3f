package dev.jlit.runner.toolchain.kernels;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * The sections and symbols of a 64-bit, little-endian ELF file.
 *
 * @param bytes the file itself, without whatever follows it
 */
record Elf(Slice bytes, int machine, boolean relocatable, List<Section> sections) {
  /** With the class, the byte order and the version. */
  static final String MAGIC = "\177ELF\2\1\1";

  static final int CUDA = 190;
  static final int AMDGPU = 224;

  private static final int HEADER_BYTES = 64;
  private static final int SYMBOL_BYTES = 24;
  private static final int SYMTAB = 2;
  private static final int NOBITS = 8;
  private static final int DYNSYM = 11;
  private static final int EXTENDED_INDEX = 0xffff;

  record Section(
      String name, int type, long flags, long address, long offset, long size, int link) {
    boolean isCode() {
      return (flags & 4) != 0;
    }
  }

  /**
   * A named place.
   *
   * @param index its place in the table, by which other tables name it
   * @param other the field {@code st_other}
   */
  record Symbol(int index, String name, int type, int other, int section, long value, long size) {
    boolean isFunction() {
      return type == 2;
    }

    boolean isObject() {
      return type == 1;
    }
  }

  static Elf read(Slice file) throws IOException {
    ByteBuffer header = file.read(0, HEADER_BYTES);
    long tableAt = header.getLong(40);
    if (tableAt == 0 || header.getChar(58) != HEADER_BYTES) {
      throw Slice.damaged("it has no table of sections");
    }
    // A count or an index that is too large for the header is in the first section's.
    ByteBuffer first = file.read(tableAt, HEADER_BYTES);
    long count = header.getChar(60) == 0 ? first.getInt(32) : header.getChar(60);
    int namesIndex = header.getChar(62) == EXTENDED_INDEX ? first.getInt(40) : header.getChar(62);
    ByteBuffer table = file.read(tableAt, count * HEADER_BYTES);
    if (namesIndex < 0 || namesIndex >= count) {
      throw Slice.damaged("its sections have no names");
    }
    int namesAt = namesIndex * HEADER_BYTES;
    byte[] names = file.read(table.getLong(namesAt + 24), table.getLong(namesAt + 32)).array();
    int machine = header.getChar(18);
    long programHeadersEnd = header.getLong(32) + (long) header.getChar(54) * header.getChar(56);
    long end = Math.max(tableAt + table.limit(), programHeadersEnd);
    List<Section> sections = new ArrayList<>();
    for (int at = 0; at < table.limit(); at += HEADER_BYTES) {
      Section section = section(table, at, names);
      sections.add(section);
      // NVIDIA has types of its own for sections that take no room in the file.
      boolean stored = at > 0 && section.type != NOBITS;
      if (stored && (machine != CUDA || file.holds(section.offset, section.size))) {
        end = Math.max(end, section.offset + file.part(section.offset, section.size).size());
      }
    }
    return new Elf(file.part(0, end), machine, header.getChar(16) == 1, sections);
  }

  private static Section section(ByteBuffer table, int at, byte[] names) throws IOException {
    return new Section(
        name(names, table.getInt(at)),
        table.getInt(at + 4),
        table.getLong(at + 8),
        table.getLong(at + 16),
        table.getLong(at + 24),
        table.getLong(at + 32),
        table.getInt(at + 40));
  }

  /** Empty for a section that takes no room in the file. */
  Slice contents(Section section) throws IOException {
    boolean stored = section.type != NOBITS && section.type != 0;
    return stored ? bytes.part(section.offset, section.size) : bytes.part(0, 0);
  }

  Slice contents(Symbol symbol) throws IOException {
    Section section = section(symbol.section);
    return contents(section).part(symbol.value - section.address, symbol.size);
  }

  /** The symbols that it defines. A stripped file has only the dynamic ones. */
  List<Symbol> symbols() throws IOException {
    List<Symbol> symbols = new ArrayList<>();
    int type = sections.stream().anyMatch(section -> section.type == SYMTAB) ? SYMTAB : DYNSYM;
    for (Section section : sections.stream().filter(each -> each.type == type).toList()) {
      ByteBuffer table = contents(section).readAll();
      byte[] names = contents(section(section.link)).readAll().array();
      for (int at = 0; at + SYMBOL_BYTES <= table.limit(); at += SYMBOL_BYTES) {
        if (table.getChar(at + 6) != 0) {
          symbols.add(
              new Symbol(
                  at / SYMBOL_BYTES,
                  name(names, table.getInt(at)),
                  table.get(at + 4) & 0xf,
                  table.get(at + 5),
                  table.getChar(at + 6),
                  table.getLong(at + 8),
                  table.getLong(at + 16)));
        }
      }
    }
    return symbols;
  }

  private Section section(int index) throws IOException {
    if (index < 0 || index >= sections.size()) {
      throw Slice.damaged("it names a section that it does not have");
    }
    return sections.get(index);
  }

  private static String name(byte[] names, int start) throws IOException {
    if (start < 0 || start > names.length) {
      throw Slice.damaged("a name lies outside its table");
    }
    int end = start;
    while (end < names.length && names[end] != 0) {
      end++;
    }
    return new String(names, start, end - start, UTF_8);
  }
}
