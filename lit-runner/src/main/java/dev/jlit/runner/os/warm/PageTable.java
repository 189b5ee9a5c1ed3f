package dev.jlit.runner.os.warm;

import java.io.IOException;
import java.io.RandomAccessFile;

/** Which small pages a process has, in ranges of one huge page. It never comes to mean another. */
final class PageTable implements AutoCloseable {
  private static final int SMALL_PAGE_BYTES = 4096;
  private static final int ENTRIES = HugeCopy.PAGE_BYTES / SMALL_PAGE_BYTES;

  /** One fault maps this many pages of a file. */
  private static final int FAULT_AROUND = 16;

  // In the last byte of an entry.
  private static final int PRESENT = 0x80;
  private static final int SWAPPED = 0x40;
  private static final int OF_FILE = 0x20;

  private final RandomAccessFile file;
  private final byte[] entries = new byte[ENTRIES * NativeBlock.WORD];

  PageTable(Tracee process) throws IOException {
    file = new RandomAccessFile(process.proc("pagemap"), "r");
  }

  /** About how many faults have mapped a file's pages there. Throws once the process has ended. */
  int faultsAt(long address) throws IOException {
    read(address);
    int faults = 0;
    for (int i = 0; i < ENTRIES; i += FAULT_AROUND) {
      faults += flags(i) == (PRESENT | OF_FILE) ? 1 : 0;
    }
    return faults;
  }

  /** Whether a page there has been written to, and so may differ from its file. */
  boolean hasOwnPageAt(long address) throws IOException {
    read(address);
    for (int i = 0; i < ENTRIES; i++) {
      if (flags(i) == PRESENT || flags(i) == SWAPPED) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private int flags(int entry) {
    return entries[(entry + 1) * NativeBlock.WORD - 1] & (PRESENT | SWAPPED | OF_FILE);
  }

  private void read(long address) throws IOException {
    file.seek(address / SMALL_PAGE_BYTES * NativeBlock.WORD);
    file.readFully(entries);
  }
}
