package dev.jlit.runner.os.warm;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** System calls that a tracee makes in a row, which spares a switch of processes for each. */
final class CallList {
  private static final int ROW_WORDS = 6;
  private static final int MAX_CALLS = 6;

  /** How much of the tracee's memory it takes. A row with a negative number ends it. */
  static final int BYTES = (MAX_CALLS + 1) * ROW_WORDS * NativeBlock.WORD;

  private final NativeBlock rows;
  private final List<Syscall> calls = new ArrayList<>();

  CallList(long room) {
    rows = NativeBlock.at(room, BYTES);
  }

  /** Adds a call with at most five arguments. */
  void add(Syscall call, long... arguments) {
    rows.words(call.number);
    rows.words(Arrays.copyOf(arguments, ROW_WORDS - 1));
    calls.add(call);
  }

  /** Makes the writes and then the calls, which must all succeed. */
  void runIn(Tracee tracee, MemoryWrites writes) throws IOException {
    rows.words(-1);
    writes.add(rows);
    tracee.write(writes);
    Registers after = tracee.runCallLoop(rows.start());
    long taken = (after.stackPointer() - rows.start()) / (ROW_WORDS * NativeBlock.WORD);
    if (taken <= calls.size()) {
      Libc.checked(calls.get((int) taken - 1), after.result());
    }
  }
}
