package dev.jlit.runner.os.warm;

import dev.jlit.runner.os.process.ProcFileSystem;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Finds out whether a seccomp filter would kill the JVM for a system call of this package, as
 * systemd's do. A filter cannot be read, so a tiny program makes each call in the JVM's place.
 */
final class SeccompProbe {
  /** Those that a JVM need not make by itself. Each fails at once on {@link #INVALID}. */
  private static final List<Syscall> CALLS =
      List.of(
          Syscall.PIDFD_OPEN,
          Syscall.PIDFD_SEND_SIGNAL,
          Syscall.CLOSE_RANGE,
          Syscall.STATX,
          Syscall.GETXATTR,
          Syscall.MEMFD_CREATE,
          Syscall.PIPE2,
          Syscall.PPOLL,
          Syscall.SOCKETPAIR,
          Syscall.SENDMSG,
          Syscall.RECVMSG,
          Syscall.PROCESS_VM_WRITEV,
          Syscall.LANDLOCK_CREATE_RULESET,
          Syscall.LANDLOCK_ADD_RULE,
          Syscall.LANDLOCK_RESTRICT_SELF);

  private static final int INVALID = -1;
  private static final int PR_SET_DUMPABLE = 4;
  private static final long LOAD_ADDRESS = 0x400000;
  private static final int FILE_HEADER_BYTES = 64;
  private static final int SEGMENT_HEADER_BYTES = 56;
  private static final int START_ATTEMPTS = 5;
  private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

  private SeccompProbe() {}

  /** A call that the filter merely refuses is noticed when it is made. */
  static void requireHarmless() throws IOException {
    if (ProcFileSystem.status("Seccomp").filter("0"::equals).isPresent()) {
      return;
    }
    try (ExecutableFile probe = ExecutableFile.write("seccomp-probe", program())) {
      // No interrupt may end this wait, since the answer holds for the life of the JVM.
      if (start(probe).onExit().join().exitValue() != 0) {
        throw new MustStartCold("a seccomp filter kills on ptrace or a related system call");
      }
    }
  }

  /** The file is busy while a process that another thread has just forked still has it open. */
  private static Process start(ExecutableFile probe) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(probe.path().toString());
    builder.redirectOutput(Redirect.DISCARD).redirectError(Redirect.DISCARD);
    for (int attempt = 1; attempt < START_ATTEMPTS; attempt++) {
      try {
        return builder.start();
      } catch (IOException maybeBusy) {
        LockSupport.parkNanos(PAUSE_NANOS);
      }
    }
    return builder.start();
  }

  private static byte[] program() {
    ByteArrayOutputStream code = new ByteArrayOutputStream();
    code.writeBytes(Registers.codeOf(Syscall.PRCTL, PR_SET_DUMPABLE, 0)); // It leaves no core file.
    code.writeBytes(Registers.codeOf(Syscall.PTRACE, Tracee.SEIZE, INVALID));
    code.writeBytes(Registers.codeOf(Syscall.PRCTL, HeldTool.PR_SET_MM, INVALID));
    for (Syscall call : CALLS) {
      code.writeBytes(Registers.codeOf(call, INVALID, INVALID));
    }
    code.writeBytes(Registers.codeOf(Syscall.EXIT_GROUP, 0, 0));
    return executable(code.toByteArray());
  }

  /** An ELF file of one segment, which begins to run right after its headers. */
  private static byte[] executable(byte[] code) {
    int headers = FILE_HEADER_BYTES + SEGMENT_HEADER_BYTES;
    int size = headers + code.length;
    NativeBlock file = NativeBlock.at(LOAD_ADDRESS, size);
    file.words(
        0x0001_0102_464c_457fL, // the magic number, 64 bits, little-endian, version 1
        0,
        NativeBlock.pair(2 | Registers.ELF_MACHINE << 16, 1), // an executable, version 1
        LOAD_ADDRESS + headers, // its entry point
        FILE_HEADER_BYTES, // where the segment's header is
        0,
        NativeBlock.pair(0, FILE_HEADER_BYTES | SEGMENT_HEADER_BYTES << 16),
        1); // one segment
    // It is loaded whole, to be read and executed.
    file.words(NativeBlock.pair(1, 5), 0, LOAD_ADDRESS, LOAD_ADDRESS, size, size, 4096);
    file.bytes(code, 0, code.length);
    return file.toBytes();
  }
}
