package dev.jlit.runner.ci.drift;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.jlit.runner.toolchain.NoiseMask;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Takes a binary apart into the sections of its 64-bit ELF images, also those inside an archive or
 * a section. That names what changed, and keeps a temporary name in a string table from moving all
 * else. Every other byte is digested as it is.
 */
final class ElfSections {
  private static final byte[] MAGIC = {0x7f, 'E', 'L', 'F', 2};
  private static final int HEADER_BYTES = 64;
  private static final int SYMBOL_BYTES = 24;
  private static final int MAX_DEPTH = 3;

  private static final int SYMTAB = 2;
  private static final int STRTAB = 3;
  private static final int NOBITS = 8;
  private static final int DYNSYM = 11;
  private static final int ALLOC = 2;

  /** These hold the tools' versions, or are computed from the other sections. */
  private static final Set<String> DERIVED =
      Set.of(".comment", ".hash", ".gnu.hash", ".note.gnu.build-id");

  private static final Pattern PACKED = Pattern.compile("fatbin|offload|OFFLOAD|llvmbc|lto");

  private record Section(String name, int type, long flags, int start, int end, int link) {}

  /** Its sections, and the end of the last of its bytes. */
  private record Image(ByteBuffer header, List<Section> sections, int end) {}

  private final byte[] bytes;
  private final NoiseMask noise;
  private final ReadLimits limits;
  private final Map<String, MaskedDigest> digests = new LinkedHashMap<>();

  ElfSections(byte[] bytes, NoiseMask noise, ReadLimits limits) {
    this.bytes = bytes;
    this.noise = noise;
    this.limits = limits;
    addRange(Binary.CONTENTS, 0, bytes.length, 0);
  }

  Map<String, MaskedDigest> digests() {
    return digests;
  }

  /** Whether it may hold text in a form that no mask finds, such as bitcode or compressed PTX. */
  boolean mayBePacked() {
    return digests.keySet().stream()
        .anyMatch(name -> name.equals(Binary.CONTENTS) || PACKED.matcher(name).find());
  }

  private MaskedDigest digest(String name) {
    return digests.computeIfAbsent(name, fresh -> new MaskedDigest(noise));
  }

  private void addRange(String name, int start, int end, int depth) {
    int added = start;
    int images = 0;
    for (int at = start; depth < MAX_DEPTH && at + HEADER_BYTES <= end; at++) {
      Optional<Image> image = bytes[at] == MAGIC[0] ? imageAt(at, end) : Optional.empty();
      if (image.isPresent()) {
        if (at > added) {
          digest(name).add(bytes, added, at);
        }
        addImage(at == 0 ? "" : name + "[" + ++images + "]", image.get(), depth);
        added = image.get().end();
        at = added - 1;
      }
    }
    if (added < end || added == start) {
      digest(name).add(bytes, added, end);
    }
  }

  private void addImage(String prefix, Image image, int depth) {
    ByteBuffer header = image.header();
    MaskedDigest outline = digest(prefix + "(headers)");
    // Its system, type, machine, entry and flags, and then each segment's type and permissions.
    outline.add(List.of(header.getLong(0), header.getLong(8), header.getLong(16)).toString());
    outline.add(header.getLong(24) + " " + header.getInt(48));
    for (int i = 0; i < Short.toUnsignedInt(header.getShort(56)); i++) {
      outline.add(" " + header.getLong((int) header.getLong(32) + i * header.getShort(54)));
    }
    for (Section section : image.sections()) {
      limits.stopIfCancelled();
      String name = prefix + noise.mask(section.name());
      boolean onlyNames = section.type() == STRTAB && (section.flags() & ALLOC) == 0;
      if (section.type() == 0 || onlyNames || DERIVED.contains(section.name())) {
        continue;
      }
      outline.add(section.name() + " " + section.type() + " " + section.flags() + "\n");
      switch (section.type()) {
        case NOBITS -> digest(name).add(String.valueOf(section.end() - section.start()));
        case SYMTAB, DYNSYM -> symbols(image, section).forEach(digest(name)::add);
        case STRTAB -> sortedStrings(section).forEach(digest(name)::add);
        default -> addRange(name, section.start(), section.end(), depth + 1);
      }
    }
    for (int i = 0; i < image.sections().size(); i++) {
      int entry = (int) header.getLong(40) + i * HEADER_BYTES;
      outline.add(" " + header.getLong(entry + 48)); // The section's alignment.
    }
  }

  /** A dynamic table is in the order of its names' hashes. */
  private List<String> symbols(Image image, Section table) {
    ByteBuffer all = ByteBuffer.wrap(bytes).order(image.header().order());
    Section names = image.sections().get(table.link());
    List<String> symbols = new ArrayList<>();
    for (int at = table.start(); at + SYMBOL_BYTES <= table.end(); at += SYMBOL_BYTES) {
      symbols.add(
          stringAt(names.start() + Integer.toUnsignedLong(all.getInt(at)), names.end())
              + " "
              + List.of(all.getInt(at + 4), all.getLong(at + 8), all.getLong(at + 16)));
    }
    return table.type() == DYNSYM ? symbols.stream().sorted().toList() : symbols;
  }

  private List<String> sortedStrings(Section table) {
    String all = new String(bytes, table.start(), table.end() - table.start(), ISO_8859_1);
    return Arrays.stream(all.split("(?<=\0)")).sorted().toList();
  }

  private String stringAt(long start, int limit) {
    int from = (int) Math.min(start, limit);
    int end = from;
    while (end < limit && bytes[end] != 0) {
      end++;
    }
    return new String(bytes, from, end - from, ISO_8859_1);
  }

  /** Empty unless a whole image with sections starts there. */
  private Optional<Image> imageAt(int start, int limit) {
    if (!Arrays.equals(bytes, start, start + MAGIC.length, MAGIC, 0, MAGIC.length)) {
      return Optional.empty();
    }
    ByteOrder order = bytes[start + 5] == 2 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
    ByteBuffer image = ByteBuffer.wrap(bytes, start, limit - start).slice().order(order);
    long table = image.getLong(40);
    int count = Short.toUnsignedInt(image.getShort(60));
    int nameTable = Short.toUnsignedInt(image.getShort(62));
    long segmentBytes = (long) Short.toUnsignedInt(image.getShort(56)) * image.getShort(54);
    if (nameTable >= count
        || !fits(image, table, (long) count * HEADER_BYTES)
        || !fits(image, image.getLong(32), segmentBytes)
        || (image.getShort(56) != 0 && image.getShort(54) < Long.BYTES)) {
      return Optional.empty();
    }
    long end = Math.max(table + (long) count * HEADER_BYTES, image.getLong(32) + segmentBytes);
    long names = image.getLong((int) table + nameTable * HEADER_BYTES + 24);
    List<Section> sections = new ArrayList<>();
    for (int at = (int) table; sections.size() < count; at += HEADER_BYTES) {
      int type = image.getInt(at + 4);
      long offset = image.getLong(at + 24);
      long size = image.getLong(at + 32);
      int link = image.getInt(at + 40);
      boolean isTable = type == SYMTAB || type == DYNSYM;
      if ((type == NOBITS ? size != (int) size : !fits(image, offset, size))
          || !fits(image, names, 0)
          || (isTable && (link < 0 || link >= count || typeOf(image, table, link) != STRTAB))) {
        return Optional.empty();
      }
      end = type == NOBITS ? end : Math.max(end, offset + size);
      String name = stringAt(start + names + Integer.toUnsignedLong(image.getInt(at)), limit);
      int from = start + (int) offset;
      sections.add(new Section(name, type, image.getLong(at + 8), from, from + (int) size, link));
    }
    return Optional.of(new Image(image, sections, start + (int) end));
  }

  private static int typeOf(ByteBuffer image, long table, int section) {
    return image.getInt((int) table + section * HEADER_BYTES + 4);
  }

  private static boolean fits(ByteBuffer image, long offset, long size) {
    return offset >= 0 && size >= 0 && size <= image.limit() - offset;
  }
}
