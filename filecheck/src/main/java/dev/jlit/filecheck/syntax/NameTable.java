package dev.jlit.filecheck.syntax;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds variables by the bytes of their names. Generated checks mention a name on nearly every
 * line, and this spares making a string of each mention.
 */
final class NameTable {
  @SuppressWarnings("ArrayRecordComponent")
  private record Entry(Variable variable, byte[] name, int hash, @Nullable Entry next) {}

  private @Nullable Entry[] buckets = new Entry[64];
  private int size;

  @Nullable Variable get(byte[] text, int start, int end) {
    int hash = hash(text, start, end);
    for (Entry entry = buckets[hash & (buckets.length - 1)]; entry != null; entry = entry.next) {
      if (entry.hash == hash && Arrays.equals(entry.name, 0, entry.name.length, text, start, end)) {
        return entry.variable;
      }
    }
    return null;
  }

  /** The name must be new. */
  void put(byte[] text, int start, int end, Variable variable) {
    if (++size > buckets.length) {
      Entry[] old = buckets;
      buckets = new Entry[4 * old.length];
      for (Entry first : old) {
        for (Entry entry = first; entry != null; entry = entry.next) {
          link(entry.variable, entry.name, entry.hash);
        }
      }
    }
    link(variable, Arrays.copyOfRange(text, start, end), hash(text, start, end));
  }

  private void link(Variable variable, byte[] name, int hash) {
    int bucket = hash & (buckets.length - 1);
    buckets[bucket] = new Entry(variable, name, hash, buckets[bucket]);
  }

  private static int hash(byte[] text, int start, int end) {
    int hash = 0;
    for (int at = start; at < end; at++) {
      hash = 31 * hash + text[at];
    }
    return hash ^ (hash >>> 16);
  }
}
