package dev.jlit.runner.os.warm;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The code and constants of one holder, whose much-used parts it swaps for huge pages. A fork maps
 * none of a file's pages, so each command would otherwise fault them in and tear them down again.
 * The holder's thread uses it, and lends it to that of {@link HugePages}.
 */
final class HugeCode implements AutoCloseable {
  private static final int PROT_EXEC = 4;
  private static final int MAP_PRIVATE = 2;
  private static final int MADV_HUGEPAGE = 14;
  private static final int MIN_COMMANDS_PER_SAMPLE = 4;

  /**
   * The whole huge pages within one mapping.
   *
   * @param lasting whether the kernel aligns its file, so that later holders will share the copy
   * @param settled those that the holder has swapped, or must keep
   */
  record Region(long start, boolean executable, boolean lasting, HugeCopy copy, BitSet settled) {
    long addressOf(int page) {
      return start + (long) page * HugeCopy.PAGE_BYTES;
    }
  }

  private final HugePages pages;
  private final Tracee holder;
  private final HeldTool tool;
  private final List<Mapping> mappings;
  private final List<Region> regions = new ArrayList<>();
  private final AtomicInteger commands = new AtomicInteger();
  private int sampledAt;
  private volatile boolean cleared;

  HugeCode(HugePages pages, Tracee holder, HeldTool tool) throws IOException {
    this.pages = pages;
    this.holder = holder;
    this.tool = tool;
    mappings = Mapping.allOf(holder);
    boolean aligned = false;
    for (Mapping mapping : mappings) {
      aligned = mapping.offset() == 0 ? mapping.start() % HugeCopy.PAGE_BYTES == 0 : aligned;
      long start = (mapping.start() + HugeCopy.PAGE_BYTES - 1) & -HugeCopy.PAGE_BYTES;
      int count = (int) ((mapping.end() - start) / HugeCopy.PAGE_BYTES);
      HugeCopy copy =
          mapping.isReadOnlyFile() && count > 0 ? pages.share(mapping, start, count) : null;
      if (copy != null) {
        regions.add(new Region(start, mapping.isExecutable(), aligned, copy, new BitSet()));
      }
    }
  }

  List<Mapping> mappings() {
    return mappings;
  }

  List<Region> regions() {
    return regions;
  }

  /** How many commands will use the region's copy for each that has been counted. */
  double outlookFor(Region region, Outlook run) {
    double past = commands.get();
    double left = HolderPool.COMMANDS_PER_HOLDER - past;
    return region.lasting ? run.commandsAhead() : Math.min(run.commandsAhead(), left / past);
  }

  boolean isCleared() {
    return cleared;
  }

  /** Says that the tool will not notice the swap. */
  void clear() {
    cleared = true;
  }

  /** Counts a command that is about to begin, and has ever fewer of them watched. */
  void count(Tracee command) {
    int unsampled = commands.incrementAndGet() - sampledAt;
    if (!regions.isEmpty()
        && unsampled >= Math.max(MIN_COMMANDS_PER_SAMPLE, sampledAt / 4)
        && pages.watch(this, command, unsampled)) {
      sampledAt += unsampled;
    }
  }

  /** Maps the copies that have become ready. After a failure the holder must not be used. */
  void swap() throws IOException {
    for (Region region : cleared ? regions : List.<Region>of()) {
      BitSet copied = region.copy.copied();
      if (!copied.equals(region.settled)) {
        try {
          swap(region, copied);
        } catch (MustStartCold refused) {
          pages.giveUp();
          throw refused;
        }
      }
    }
  }

  private void swap(Region region, BitSet copied) throws IOException {
    int protection = HugeCopy.PROT_READ | (region.executable ? PROT_EXEC : 0);
    int descriptor = tool.lend(region.copy.descriptor());
    try (PageTable table = new PageTable(holder)) {
      for (int page = copied.nextSetBit(0); page >= 0; page = copied.nextSetBit(page + 1)) {
        long address = region.addressOf(page);
        if (!region.settled.get(page) && !table.hasOwnPageAt(address)) {
          holder.call(
              Syscall.MMAP,
              address,
              HugeCopy.PAGE_BYTES,
              protection,
              MAP_PRIVATE | HugeCopy.MAP_FIXED,
              descriptor,
              address - region.start);
          holder.call(Syscall.MADVISE, address, HugeCopy.PAGE_BYTES, MADV_HUGEPAGE);
        }
        region.settled.set(page);
      }
    }
    tool.closeStandardStreams();
  }

  @Override
  public void close() {
    for (Region region : regions) {
      pages.release(region.copy);
    }
  }
}
