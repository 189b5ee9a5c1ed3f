package dev.jlit.runner.toolchain.kernels;

import java.util.stream.Stream;
import dev.jlit.runner.toolchain.kernels.VendorTools.Tool;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Finds the device code in a binary file, through archives, host objects and offload bundles. */
final class DeviceImages {
  private static final String ARCHIVE = "!<arch>\n";
  private static final String THIN_ARCHIVE = "!<thin>\n";
  private static final String BUNDLE = "__CLANG_OFFLOAD_BUNDLE__";
  private static final String COMPRESSED_BUNDLE = "CCOB";
  private static final String FATBIN = "\u0050\u00ed\u0055\u00ba\1\0";
  private static final Set<String> FATBIN_SECTIONS = Set.of(".nv_fatbin", "__nv_relfatbin");
  private static final int MEMBER_HEADER_BYTES = 60;
  private static final int SCAN_BYTES = 1 << 16;

  /** Files for cuobjdump, which alone knows the format of a fat binary. */
  final List<Path> nvidia = new ArrayList<>();

  /** AMD code objects, each in a file of its own. */
  final List<Path> amd = new ArrayList<>();

  private final VendorTools tools;
  private final Path scratch;
  private boolean hasFatbin;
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
    return Stream.of(Elf.MAGIC, ARCHIVE, BUNDLE, COMPRESSED_BUNDLE, FATBIN).anyMatch(head::startsWith);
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
    } else if (find(file, FATBIN, 0) >= 0) {
      hasFatbin = true;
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
      if (!header.matches("(?s)/(?:/|SYM64/)? .*")) { // Not the index or the table of names.
        read(member);
      }
      at += MEMBER_HEADER_BYTES + member.size();
    }
  }

  private void readElf(Elf elf) throws IOException {
    if (elf.machine() == Elf.CUDA || elf.machine() == Elf.AMDGPU) {
      (elf.machine() == Elf.CUDA ? nvidia : amd).add(elf.bytes().copyTo(newPath()));
      return;
    }
    for (Elf.Section section : elf.sections()) {
      if (FATBIN_SECTIONS.contains(section.name())) {
        hasFatbin = true;
      } else if (section.name().equals(".hip_fatbin")) {
        readBundles(elf.contents(section));
      } else if (!section.isCode() && !section.name().startsWith(".debug")) {
        readEmbedded(elf.contents(section));
      }
    }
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
    long at = BUNDLE.length() + 8;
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
    String input = "-input=" + rest.part(0, Math.max(length, 16)).copyTo(newPath());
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
