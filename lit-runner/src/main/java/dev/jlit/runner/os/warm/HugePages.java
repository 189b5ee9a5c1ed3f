package dev.jlit.runner.os.warm;

import dev.jlit.runner.os.process.UserCache;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The huge pages of one run. In the background it watches which pages some commands touch, and
 * copies a page once the faults that it is likely to spare cost more than the copy. Thread-safe.
 */
final class HugePages {
  /** What a fault on a file's pages costs, with unmapping them at the exit. */
  private static final long FAULT_NANOS = 4000;

  /** The copies take at most this part of the memory that would be free without them. */
  private static final int MEMORY_DIVISOR = 8;

  private static final long MIN_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(1);
  private static final long MAX_WATCH_NANOS = TimeUnit.MILLISECONDS.toNanos(200);
  private static final int CLOCK_THREAD_CPUTIME_ID = 3;

  /** A page that is not copied yet, and the most faults that the watched command had there. */
  private static final class Watched {
    final HugeCode.Region region;
    final int page;
    final double outlook;
    int faults;

    Watched(HugeCode.Region region, int page, double outlook) {
      this.outlook = outlook;
      this.region = region;
      this.page = page;
    }
  }

  private final TestWriteScope reach;
  private final Outlook outlook;
  private final UserCache cache;
  private final LongSupplier freeBytes;
  private final Map<String, HugeCopy> copies = new HashMap<>();

  /** Each copy, once for each holder that uses it. */
  private final List<HugeCopy> uses = new ArrayList<>();

  /** Whoever sets this has the two fields below, and the counts of the copies. */
  private final AtomicBoolean working = new AtomicBoolean();

  private @Nullable MapsReaders mapsReaders;

  /** A virtual machine that must first get the memory from its host takes ten times as long. */
  private long copyNanos = TimeUnit.MILLISECONDS.toNanos(2);

  private volatile boolean givenUp;

  HugePages(TestWriteScope reach, Outlook outlook, UserCache cache, LongSupplier freeBytes) {
    this.cache = cache;
    this.outlook = outlook;
    this.reach = reach;
    this.freeBytes = freeBytes;
  }

  /** The copy for these pages of a mapping, if there can be one. It must be released. */
  synchronized @Nullable HugeCopy share(Mapping mapping, long start, int pages) {
    if (givenUp) {
      return null;
    }
    try {
      MappedFile file = MappedFile.of(mapping, reach);
      long offset = mapping.offset() + start - mapping.start();
      String name = file.nameOf(offset, (long) pages * HugeCopy.PAGE_BYTES);
      HugeCopy copy = copies.get(name);
      copy = copy == null ? new HugeCopy(file, offset, pages) : copy;
      copies.put(name, copy);
      uses.add(copy);
      return copy;
    } catch (MustStartCold impossible) {
      return null;
    }
  }

  synchronized void release(HugeCopy copy) {
    uses.remove(copy);
    if (!uses.contains(copy)) {
      copies.values().remove(copy);
      copy.close();
    }
  }

  /** Makes no more copies, because the kernel has refused one or the run has ended. */
  void giveUp() {
    givenUp = true;
  }

  /** Watches a command that stands for so many, unless another is being watched. */
  boolean watch(HugeCode code, Tracee command, int weight) {
    if (givenUp || !working.compareAndSet(false, true)) {
      return false;
    }
    try {
      PageTable table = new PageTable(command);
      Thread thread = new Thread(() -> work(code, table, weight), "jlit-huge-pages");
      thread.setDaemon(true);
      thread.start();
    } catch (IOException noPageTable) {
      giveUp();
    }
    return true;
  }

  private void work(HugeCode code, PageTable table, int weight) {
    try (table) {
      List<Watched> pages = new ArrayList<>();
      boolean someAreCopied = false;
      for (HugeCode.Region region : code.regions()) {
        for (int page = 0; page < region.copy().pages(); page++) {
          if (region.copy().copied().get(page)) {
            someAreCopied = true;
          } else {
            pages.add(new Watched(region, page, code.outlookFor(region, outlook)));
          }
        }
      }
      sample(table, pages);
      for (Watched each : pages) {
        each.region.copy().credit(each.page, (long) each.faults * weight);
      }
      pages.removeIf(each -> !hasEarnedCopy(each));
      if ((someAreCopied || !pages.isEmpty()) && clear(code) && !pages.isEmpty()) {
        copy(pages);
      }
    } catch (IOException refused) {
      giveUp();
    } finally {
      working.set(false);
    }
  }

  /** Nothing tells when a process is about to end, so the last look before that must do. */
  private static void sample(PageTable table, List<Watched> pages) {
    long began = System.nanoTime();
    try {
      for (long age = 0; age < MAX_WATCH_NANOS; age = System.nanoTime() - began) {
        LockSupport.parkNanos(Math.max(MIN_PAUSE_NANOS, age / 2));
        for (Watched each : pages) {
          each.faults = Math.max(each.faults, table.faultsAt(each.region.addressOf(each.page)));
        }
      }
    } catch (IOException ended) {
      // What has been seen is the sample.
    }
  }

  private boolean hasEarnedCopy(Watched each) {
    return each.region.copy().faults(each.page) * each.outlook * FAULT_NANOS >= copyNanos;
  }

  private boolean clear(HugeCode code) throws MustStartCold {
    mapsReaders = mapsReaders == null ? new MapsReaders(reach, cache) : mapsReaders;
    if (!code.isCleared() && !mapsReaders.includes(code.mappings())) {
      code.clear();
    }
    return code.isCleared();
  }

  private void copy(List<Watched> pages) throws MustStartCold {
    long taken = takenBytes();
    long room = (freeBytes.getAsLong() + taken) / MEMORY_DIVISOR - taken;
    for (Watched each : pages) {
      if (!givenUp && room >= HugeCopy.PAGE_BYTES && hasEarnedCopy(each)) {
        long before = Libc.nanosOf(CLOCK_THREAD_CPUTIME_ID);
        each.region.copy().copy(each.page);
        copyNanos += (Libc.nanosOf(CLOCK_THREAD_CPUTIME_ID) - before - copyNanos) / 4;
        room -= HugeCopy.PAGE_BYTES;
      }
    }
  }

  private synchronized long takenBytes() {
    long pages = 0;
    for (HugeCopy copy : copies.values()) {
      pages += copy.copied().cardinality();
    }
    return pages * HugeCopy.PAGE_BYTES;
  }
}
