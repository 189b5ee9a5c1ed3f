package dev.jlit.runner.os.warm;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Bytes for several writable places of another process, which one system call puts there. */
final class MemoryWrites {
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

  /** Each place's address and length, as a vector of iovecs holds them. */
  private long[] places = {};

  void add(long address, byte[] content) {
    bytes.writeBytes(content);
    places = Arrays.copyOf(places, places.length + 2);
    places[places.length - 2] = address;
    places[places.length - 1] = content.length;
  }

  void add(NativeBlock block) {
    add(block.start(), block.toBytes());
  }

  void addWords(long address, long... words) {
    NativeBlock block = NativeBlock.at(0, words.length * NativeBlock.WORD);
    block.words(words);
    add(address, block.toBytes());
  }

  void addInt(long address, int value) {
    add(
        address,
        ByteBuffer.allocate(Integer.BYTES).order(ByteOrder.nativeOrder()).putInt(value).array());
  }

  void applyTo(Pid pid) throws MustStartCold {
    NativeBlock block = NativeBlock.scratch(bytes.size() + places.length * NativeBlock.WORD);
    long local = block.words(block.bytes(bytes.toByteArray(), 0, bytes.size()), bytes.size());
    long remote = block.words(places);
    if (Libc.call(Syscall.PROCESS_VM_WRITEV, pid.number(), local, 1, remote, places.length / 2)
        != bytes.size()) {
      throw new MustStartCold("its memory could not be written");
    }
  }
}
