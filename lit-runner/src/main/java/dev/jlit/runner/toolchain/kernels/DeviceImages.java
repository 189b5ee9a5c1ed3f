package dev.jlit.runner.toolchain.kernels;

import dev.jlit.runner.toolchain.kernels.VendorTools.Tool;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the device code in a binary file, through archives, host objects and offload bundles. */
final class DeviceImages {
  private static final String ARCHIVE = "!<arch>\n";
  private static final String THIN_ARCHIVE = "!<thin>\n";
  private static final String BUNDLE = "__CLANG_OFFLOAD_BUNDLE__";
  private static final String COMPRESSED_BUNDLE = "CCOB";
  private static final String FATBIN = "P\u00edU\u00ba\1\0";

  /** cuobjdump holds all the cubins of a file in memory, so it gets a library in parts. */
  private static final int FATBIN_PART_BYTES = 16 << 20;

  private static final int PTX_ENTRY = 1;
  private static final int MEMBER_HEADER_BYTES = 60;
  private static final int SCAN_BYTES = 1 << 16;

  /** Files for cuobjdump, which alone knows the format of a fat binary. */
  final List<Path> nvidia = new ArrayList<>();

  /** AMD code objects, each in a file of its own. */
  final List<Path> amd = new ArrayList<>();

  /** The fat binaries that leave their kernels to the driver to compile, if there are any. */
  @Nullable Path onlyPtx;

  private final VendorTools tools;
  private final Path scratch;
  private boolean hasFatbin;
  private @Nullable Path fatbinPart;
  private int files;

  private DeviceImages(VendorTools tools, Path scratch) {
    this.tools = tools;
    this.scratch = scratch;
  }

  /** What has to be unpacked goes into {@code scratch}. */
  static DeviceImages of(Path file, VendorTools tools, Path scratch) throws IOException {
    DeviceImages images = new DeviceImages(tools, scratch);
    images.open(file);
    if (images.hasFatbin) {
      images.nvidia.add(0, file);
    }
    return images;
  }

  /** Whether a file that begins like this is for this class, and not text. */
  static boolean isBinary(String head) {
    return head.indexOf(0) >= 0 || head.startsWith(ARCHIVE) || head.startsWith(THIN_ARCHIVE);
  }

  static boolean isContainer(String head) {
    return Stream.of(Elf.MAGIC, ARCHIVE, BUNDLE, COMPRESSED_BUNDLE, FATBIN)
        .anyMatch(head::startsWith);
  }

  private void open(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      read(Slice.of(channel));
    }
  }

  private void read(Slice file) throws IOException {
    if (file.startsWith(ARCHIVE)) {
      readArchive(file);
    } else if (file.startsWith(THIN_ARCHIVE)) {
      throw new IOException("a thin archive holds no code; name its members instead");
    } else if (file.startsWith(BUNDLE) || file.startsWith(COMPRESSED_BUNDLE)) {
      readBundles(file);
    } else if (file.startsWith(Elf.MAGIC)) {
      readElf(Elf.read(file));
    } else if (file.startsWith(FATBIN)) {
      readFatbins(file);
    } else if (find(file, FATBIN, 0) >= 0) {
      hasFatbin = true; // Such as an object for Windows, which cuobjdump can open.
    } else {
      readEmbedded(file);
    }
  }

  private void readArchive(Slice archive) throws IOException {
    for (long at = ARCHIVE.length(); at < archive.size(); at += at % 2) {
      String header = archive.part(at, MEMBER_HEADER_BYTES).text(0, MEMBER_HEADER_BYTES);
      String size = header.substring(48, 58).strip();
      if (!header.endsWith("`\n") || !size.matches("\\d+")) {
        throw Slice.damaged("a member of the archive has no header");
      }
      Slice member = archive.part(at + MEMBER_HEADER_BYTES, Long.parseLong(size));
      if (header.startsWith("/ ") || header.startsWith("/SYM64/ ")) {
        requireIndexedMembers(archive, member, header.startsWith("/ ") ? 4 : 8);
      } else if (!header.startsWith("// ")) { // Not the table of names.
        read(member);
      }
      at += MEMBER_HEADER_BYTES + member.size();
    }
  }

  /** Only its index shows that an archive was cut between two members. */
  private static void requireIndexedMembers(Slice archive, Slice index, int width)
      throws IOException {
    ByteBuffer head = index.read(0, width).order(ByteOrder.BIG_ENDIAN);
    long count = width == 4 ? head.getInt() : head.getLong();
    ByteBuffer offsets = index.read(width, count * width).order(ByteOrder.BIG_ENDIAN);
    while (offsets.hasRemaining()) {
      long offset = width == 4 ? Integer.toUnsignedLong(offsets.getInt()) : offsets.getLong();
      if (!archive.holds(offset, MEMBER_HEADER_BYTES)) {
        throw Slice.damaged("it ends before a member that its index names");
      }
    }
  }

  private void readElf(Elf elf) throws IOException {
    if (elf.machine() == Elf.CUDA || elf.machine() == Elf.AMDGPU) {
      (elf.machine() == Elf.CUDA ? nvidia : amd).add(elf.bytes().appendTo(newPath()));
      return;
    }
    for (Elf.Section section : elf.sections()) {
      if (section.name().equals(".nv_fatbin")) {
        readFatbins(elf.contents(section));
      } else if (section.name().equals("__nv_relfatbin")) {
        // A program keeps the inputs of its device link, but does not run them.
        readFatbins(elf.relocatable() ? elf.contents(section) : elf.bytes().part(0, 0));
      } else if (section.name().equals(".hip_fatbin")) {
        readBundles(elf.contents(section));
      } else if (!section.isCode() && !section.name().startsWith(".debug")) {
        readEmbedded(elf.contents(section));
      }
    }
  }

  /** A fat binary's header has its own length, and then that of the rest. */
  private void readFatbins(Slice fatbins) throws IOException {
    for (long at = skipZeros(fatbins, 0); at < fatbins.size(); at = skipZeros(fatbins, at)) {
      ByteBuffer header = fatbins.read(at, 16);
      if (!fatbins.from(at).startsWith(FATBIN) || header.getChar(6) < 16 || header.getLong(8) < 0) {
        throw Slice.damaged("something other than a fat binary is among its fat binaries");
      }
      if (fatbinPart == null || Files.size(fatbinPart) > FATBIN_PART_BYTES) {
        fatbinPart = newPath();
        nvidia.add(fatbinPart);
      }
      Slice fatbin = fatbins.part(at, header.getChar(6) + header.getLong(8));
      fatbin.appendTo(fatbinPart);
      if (hasOnlyPtx(fatbin.from(header.getChar(6)))) {
        onlyPtx = fatbin.appendTo(onlyPtx == null ? newPath() : onlyPtx);
      }
      at += fatbin.size();
    }
  }

  /** Each entry starts with its kind, the length of its header, and that of its contents. */
  private static boolean hasOnlyPtx(Slice entries) throws IOException {
    for (long at = 0; entries.holds(at, 16); ) {
      ByteBuffer entry = entries.read(at, 16);
      if (entry.getChar(0) != PTX_ENTRY) {
        return false;
      }
      at += entries.part(at, Math.max(16, entry.getInt(4) + entry.getLong(8))).size();
    }
    return entries.size() > 0;
  }

  /** GCC and OpenMP keep their images as plain data. */
  private void readEmbedded(Slice data) throws IOException {
    for (long at = find(data, Elf.MAGIC, 0); at >= 0; at = find(data, Elf.MAGIC, at)) {
      Elf elf;
      try {
        elf = Elf.read(data.from(at));
      } catch (Slice.DamagedException onlyTheMagic) {
        at++;
        continue;
      }
      readElf(elf);
      at += elf.bytes().size();
    }
  }

  /** A program has a bundle for each of its sources, with padding between them. */
  private void readBundles(Slice bundles) throws IOException {
    for (long at = skipZeros(bundles, 0); at < bundles.size(); at = skipZeros(bundles, at)) {
      Slice rest = bundles.from(at);
      if (rest.startsWith(BUNDLE)) {
        at += readBundle(rest);
      } else if (rest.startsWith(COMPRESSED_BUNDLE)) {
        at += readCompressedBundle(rest);
      } else {
        throw Slice.damaged("something other than an offload bundle is among its bundles");
      }
    }
  }

  /** Returns the bundle's length. */
  private long readBundle(Slice bundle) throws IOException {
    long count = bundle.read(BUNDLE.length(), 8).getLong();
    long at = BUNDLE.length() + 8L;
    long end = at;
    for (long i = 0; i < count; i++) {
      ByteBuffer entry = bundle.read(at, 24);
      Slice contents = bundle.part(entry.getLong(0), entry.getLong(8));
      at += 24 + bundle.part(at + 24, entry.getLong(16)).size();
      end = Math.max(Math.max(end, at), entry.getLong(0) + contents.size());
      if (bundle.text(at - entry.getLong(16), 64).contains("-gfx")
          && contents.size() > 0
          && !contents.startsWith(Elf.MAGIC)
          && !contents.startsWith("BC")) {
        throw Slice.damaged("an entry of its offload bundle is no code object");
      }
      if (contents.startsWith(Elf.MAGIC)) {
        readElf(Elf.read(contents));
      }
    }
    return end;
  }

  /** Returns the bundle's length, which the first version of the format does not state. */
  private long readCompressedBundle(Slice rest) throws IOException {
    ByteBuffer header = rest.read(0, 16);
    long length =
        switch (header.getShort(4)) {
          case 1 -> rest.size();
          case 2 -> Integer.toUnsignedLong(header.getInt(8));
          default -> header.getLong(8);
        };
    String input = "-input=" + rest.part(0, Math.max(length, 16)).appendTo(newPath());
    List<String> targets = new ArrayList<>();
    tools.run(Tool.BUNDLER, List.of("-list", "-type=bc", input), scratch, targets::add);
    List<String> unbundle = new ArrayList<>(List.of("-unbundle", "-type=bc", input));
    unbundle.add("-targets=" + String.join(",", targets));
    List<Path> outputs = targets.stream().map(target -> newPath()).toList();
    outputs.forEach(output -> unbundle.add("-output=" + output));
    tools.run(Tool.BUNDLER, unbundle, scratch, line -> {});
    for (Path output : outputs) {
      open(output);
    }
    return length;
  }

  private static long skipZeros(Slice data, long from) throws IOException {
    for (long at = from; at < data.size(); ) {
      for (char c : data.text(at, 4096).toCharArray()) {
        if (c != 0) {
          return at;
        }
        at++;
      }
    }
    return data.size();
  }

  /** Where the magic next occurs, or -1. */
  private static long find(Slice data, String magic, long from) throws IOException {
    for (long at = from; at < data.size(); at += SCAN_BYTES) {
      int found = data.text(at, SCAN_BYTES + magic.length()).indexOf(magic);
      if (found >= 0) {
        return at + found;
      }
    }
    return -1;
  }

  private Path newPath() {
    return scratch.resolve("image" + files++);
  }
}
