package dev.jlit.runner.toolchain.kernels;

import dev.jlit.runner.toolchain.kernels.VendorTools.Tool;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeSet;

/** Reads AMD's code objects: their notes with {@code llvm-readelf}, and their descriptors. */
final class CodeObjects {
  /** How many files one command takes. Starting it costs more than reading one. */
  private static final int BATCH = 100;

  /** Where a kernel descriptor has COMPUTE_PGM_RSRC1. */
  private static final int RESOURCES_AT = 48;

  private static final int REGISTER_GRANULES = 0x3f;
  private static final int WGP_MODE = 1 << 29;

  private CodeObjects() {}

  static List<KernelDraft> read(
      List<Path> files, VendorTools tools, Path scratch, OptionalInt blockSize) throws IOException {
    List<KernelDraft> kernels = new ArrayList<>();
    for (int start = 0; start < files.size(); start += BATCH) {
      List<Path> batch = files.subList(start, Math.min(files.size(), start + BATCH));
      List<String> arguments = new ArrayList<>(List.of("--file-header", "--notes"));
      batch.forEach(file -> arguments.add(file.toString()));
      List<AmdMetadata> notes = new ArrayList<>();
      tools.run(
          Tool.READELF,
          arguments,
          scratch,
          line -> {
            if (line.equals("ELF Header:")) {
              notes.add(new AmdMetadata());
            } else if (!notes.isEmpty()) {
              notes.get(notes.size() - 1).accept(line);
            }
          });
      if (notes.size() != batch.size()) {
        throw new IOException("llvm-readelf describes too few of its code objects");
      }
      for (int i = 0; i < batch.size(); i++) {
        kernels.addAll(read(batch.get(i), notes.get(i), blockSize));
      }
    }
    return kernels;
  }

  private static List<KernelDraft> read(Path file, AmdMetadata notes, OptionalInt blockSize)
      throws IOException {
    List<KernelDraft> kernels = new ArrayList<>();
    try (FileChannel channel = FileChannel.open(file)) {
      Elf elf = Elf.read(Slice.of(channel));
      Map<String, Elf.Symbol> symbols = new HashMap<>();
      elf.symbols().forEach(symbol -> symbols.put(symbol.name(), symbol));
      TreeSet<String> undescribed = new TreeSet<>(symbols.keySet());
      undescribed.removeIf(name -> !name.endsWith(".kd"));
      for (AmdMetadata.Entry entry : notes.entries) {
        undescribed.remove(entry.symbol() + ".kd");
        Elf.Symbol stored = symbols.get(entry.symbol() + ".kd");
        AmdMetadata.Descriptor descriptor = null;
        if (stored != null) {
          int bits = elf.contents(stored).read(RESOURCES_AT, 4).getInt();
          int granule = AmdOccupancy.descriptorGranule(notes.architecture, entry.waveSize());
          descriptor =
              new AmdMetadata.Descriptor(
                  ((bits & REGISTER_GRANULES) + 1) * granule, (bits & WGP_MODE) != 0);
        }
        KernelDraft kernel = entry.toDraft(descriptor, blockSize);
        Elf.Symbol code = symbols.get(entry.symbol());
        kernel.codeSize = code == null || code.size() == 0 ? null : (Integer) (int) code.size();
        kernel.image = file;
        kernels.add(kernel);
      }
      if (!undescribed.isEmpty()) {
        throw Slice.damaged("its notes do not describe " + undescribed.first());
      }
    }
    return kernels;
  }
}
