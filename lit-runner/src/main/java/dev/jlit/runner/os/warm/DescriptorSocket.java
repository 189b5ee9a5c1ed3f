package dev.jlit.runner.os.warm;

import java.io.IOException;

/** A socket that carries a command's three standard descriptors to a traced process. */
final class DescriptorSocket implements AutoCloseable {
  /** The receiving end's number in a holder, where all lower numbers are free. */
  static final int DESCRIPTOR = 3;

  /** How much of a {@link NativeBlock} receiving takes. */
  static final int MESSAGE_BYTES = 16 * NativeBlock.WORD;

  private static final int AF_UNIX = 1;
  private static final int SOCK_DGRAM = 2;
  private static final int SOL_SOCKET = 1;
  private static final int SCM_RIGHTS = 1;
  private static final int MSG_DONTWAIT = 0x40;
  private static final int RIGHTS_BYTES = 28;
  private static final int CONTROL_WORDS = 4;

  private final int sending;
  private final int receiving;

  DescriptorSocket() throws MustStartCold {
    NativeBlock block = NativeBlock.scratch();
    long ends = block.room(1);
    Libc.call(Syscall.SOCKETPAIR, AF_UNIX, SOCK_DGRAM, 0, ends);
    sending = block.intAt(ends);
    receiving = block.intAt(ends + Integer.BYTES);
  }

  /** The receiving end's number in the JVM, and so in a process that has just been spawned. */
  int inherited() {
    return receiving;
  }

  /**
   * Makes the descriptors the tracee's 0, 1 and 2.
   *
   * @param room unused memory of the tracee
   */
  void deliver(int[] descriptors, Tracee tracee, long room) throws IOException {
    MemoryWrites writes = new MemoryWrites();
    long[] receiving = send(descriptors, writes, room);
    tracee.write(writes);
    tracee.call(Syscall.RECVMSG, receiving);
    requireReceived(tracee, room);
  }

  /** The first step of {@link #deliver}. It returns the arguments for the tracee's recvmsg. */
  long[] send(int[] descriptors, MemoryWrites writes, long room) throws IOException {
    long[] rights = {
      RIGHTS_BYTES,
      NativeBlock.pair(SOL_SOCKET, SCM_RIGHTS),
      NativeBlock.pair(descriptors[0], descriptors[1]),
      NativeBlock.pair(descriptors[2], 0)
    };
    Libc.call(Syscall.SENDMSG, sending, message(NativeBlock.scratch(), rights), MSG_DONTWAIT);
    NativeBlock block = NativeBlock.at(room, MESSAGE_BYTES);
    long message = message(block, new long[CONTROL_WORDS]);
    writes.add(block);
    return new long[] {DESCRIPTOR, message, MSG_DONTWAIT};
  }

  /** The last step, since the call succeeds even if descriptors were dropped on the way. */
  static void requireReceived(Tracee tracee, long room) throws IOException {
    if (tracee.peekWord(room) != RIGHTS_BYTES
        || tracee.peekWord(room + 2 * NativeBlock.WORD) != NativeBlock.pair(0, 1)
        || (int) tracee.peekWord(room + 3 * NativeBlock.WORD) != 2) {
      throw new MustStartCold("it did not receive its standard streams");
    }
  }

  @Override
  public void close() {
    Libc.close(sending);
    Libc.close(receiving);
  }

  /** Lays out the control data, and after it a msghdr with no other content. */
  private static long message(NativeBlock block, long[] control) {
    long address = block.words(control);
    return block.words(0, 0, 0, 0, address, CONTROL_WORDS * NativeBlock.WORD, 0);
  }
}
