package dev.jlit.runner.os.warm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/**
 * C strings and structures, laid out one after another for a known address: in this process, or in
 * another to which the bytes are then copied. Each method that adds something returns its address.
 */
final class NativeBlock {
  static final int WORD = Long.BYTES;

  private static final int SCRATCH_BYTES = 16 << 10;
  private static final ThreadLocal<NativeBlock> SCRATCH = new ThreadLocal<>();

  private final ByteBuffer bytes;
  private final long start;

  private NativeBlock(ByteBuffer bytes, long start) {
    this.bytes = bytes.order(ByteOrder.nativeOrder());
    this.start = start;
  }

  /** A block for this address in another process. */
  static NativeBlock at(long start, int capacity) {
    return new NativeBlock(ByteBuffer.allocate(capacity), start);
  }

  /** This thread's memory for the arguments of its own system calls, emptied. */
  static NativeBlock scratch() {
    return scratch(0);
  }

  /** The same, with room for so many bytes more. */
  static NativeBlock scratch(int extra) {
    NativeBlock block = SCRATCH.get();
    if (block == null || block.bytes.capacity() < SCRATCH_BYTES + extra) {
      ByteBuffer direct =
          ByteBuffer.allocateDirect(2 * Integer.highestOneBit(SCRATCH_BYTES + extra));
      block = new NativeBlock(direct, Libc.addressOf(direct));
      SCRATCH.set(block);
    }
    block.bytes.clear();
    return block;
  }

  /** Two ints that follow each other in a structure, as one word. */
  static long pair(int first, int second) {
    return Integer.toUnsignedLong(first) | (long) second << Integer.SIZE;
  }

  long start() {
    return start;
  }

  /** The address after what has been added. */
  long end() {
    return start + bytes.position();
  }

  long string(String text) {
    return string(text.getBytes(UTF_8));
  }

  long string(byte[] text) {
    long address = end();
    bytes.put(text).put((byte) 0);
    return address;
  }

  long bytes(byte[] source, int offset, int length) {
    long address = end();
    bytes.put(source, offset, length);
    return address;
  }

  /** A vector like argv. */
  long strings(List<byte[]> texts) {
    long[] pointers = new long[texts.size() + 1];
    for (int i = 0; i < texts.size(); i++) {
      pointers[i] = string(texts.get(i));
    }
    return words(pointers);
  }

  long words(long... values) {
    long address = room(values.length);
    for (int i = 0; i < values.length; i++) {
      bytes.putLong(offsetOf(address) + i * WORD, values[i]);
    }
    return address;
  }

  /** Words for the kernel to fill. */
  long room(int count) {
    long address = (end() + WORD - 1) & -WORD;
    bytes.position(offsetOf(address) + count * WORD);
    return address;
  }

  int intAt(long address) {
    return bytes.getInt(offsetOf(address));
  }

  long wordAt(long address) {
    return bytes.getLong(offsetOf(address));
  }

  long[] wordsAt(long address, int count) {
    long[] values = new long[count];
    for (int i = 0; i < count; i++) {
      values[i] = wordAt(address + (long) i * WORD);
    }
    return values;
  }

  void copy(long address, byte[] target, int offset, int length) {
    bytes.get(offsetOf(address), target, offset, length);
  }

  /** What a block for another process holds. */
  byte[] toBytes() {
    byte[] copy = new byte[bytes.position()];
    bytes.get(0, copy);
    return copy;
  }

  private int offsetOf(long address) {
    return (int) (address - start);
  }
}
