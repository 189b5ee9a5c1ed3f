package dev.jlit.runner.os.warm;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Judges each system call that a tool is about to make as it loads. Only those are let through
 * whose effect would be the same in every start, and is inherited by a fork or can be made again.
 * So a thread, a write, a process id, random numbers or the folder's name all mean a cold start.
 */
final class LoadAudit {
  private static final int STANDARD_ERROR = 2;
  private static final int O_WRITING = 01 | 02 | 0100 | 01000;
  private static final int MAP_SHARED = 1;
  private static final int FUTEX_WAKE_PRIVATE = 129;
  private static final int SIGTRAP = 5;
  private static final int GRND_NONBLOCK = 1;
  private static final int MAX_STEPS_TO_RETURN = 500;

  private final Tracee tracee;
  private final LoadedFiles files;
  private boolean mallocHasItsKey;
  private boolean blockedTraps;

  // What remains to be looked at when the present call returns.
  private @Nullable Syscall underWay;
  private @Nullable String relativePath;
  private long randomByte;

  private long heapEnd;
  private long tidAddress;
  private long[] robustList = {};

  LoadAudit(Tracee tracee, LoadedFiles files) {
    this.tracee = tracee;
    this.files = files;
  }

  void observe(Tracee.SystemCall seen) throws IOException {
    if (!seen.entering()) {
      observeResult(seen.numberOrResult());
      return;
    }
    Syscall call = Syscall.withNumber(seen.numberOrResult());
    if (call == null || !allows(call, seen.arguments())) {
      throw new MustStartCold(
          "it makes the system call "
              + (call == null ? seen.numberOrResult() : call)
              + " as it loads");
    }
    underWay = call;
  }

  private void observeResult(long result) throws IOException {
    heapEnd = underWay == Syscall.BRK ? result : heapEnd;
    if (relativePath != null && result != -Libc.ENOENT) {
      throw RelativeLookups.found(relativePath);
    } else if (randomByte != 0
        && (result != 1 || !tracee.leavesUnread(randomByte, MAX_STEPS_TO_RETURN))) {
      throw new MustStartCold("it may use a random byte as it loads");
    }
    blockedTraps |=
        underWay == Syscall.RT_SIGPROCMASK && (tracee.blockedSignals() & ~Tracee.ALL_SIGNALS) != 0;
    relativePath = null;
    randomByte = 0;
  }

  /** Whether it has ever blocked the signal of breakpoints, which the next of ours would undo. */
  boolean blockedTraps() {
    return blockedTraps;
  }

  /** The program break. */
  long heapEnd() {
    return heapEnd;
  }

  /** Where glibc keeps the thread's id. Before 2.34, that is 0 without libpthread. */
  long tidAddress() {
    return tidAddress;
  }

  /** The arguments that registered the list of robust mutexes, which a fork forgets. */
  long[] robustList() {
    return robustList;
  }

  private boolean allows(Syscall call, long[] arguments) throws IOException {
    int descriptor = (int) arguments[0];
    return switch (call) {
      case BRK, MPROTECT, MUNMAP, ARCH_PRCTL, RSEQ, RT_SIGPROCMASK, SCHED_GETAFFINITY -> true;
      case UNAME, GETUID, GETEUID, GETGID, GETEGID -> true;
      case RT_SIGACTION -> arguments[0] != SIGTRAP;
      case READ, PREAD64, CLOSE -> descriptor > DescriptorSocket.DESCRIPTOR;
      case FSTAT, LSEEK -> mayInspect(descriptor);
      case MMAP -> (arguments[3] & MAP_SHARED) == 0;
      case FUTEX -> (int) arguments[1] == FUTEX_WAKE_PRIVATE;
      case PRLIMIT64 -> arguments[2] == 0;
      case OPEN -> (arguments[1] & O_WRITING) == 0 && looksUp(Libc.AT_FDCWD, arguments[0]);
      case OPENAT -> (arguments[2] & O_WRITING) == 0 && looksUp(descriptor, arguments[1]);
      case STAT, ACCESS -> looksUp(Libc.AT_FDCWD, arguments[0]);
      case NEWFSTATAT, STATX ->
          tracee.readString(arguments[1]).isEmpty()
              ? mayInspect(descriptor)
              : looksUp(descriptor, arguments[1]);
      case READLINK -> tracee.readString(arguments[0]).equals("/proc/self/exe");
      case READLINKAT -> tracee.readString(arguments[1]).equals("/proc/self/exe");
      case GETRANDOM -> arguments[2] == GRND_NONBLOCK && mayDraw(arguments[0], arguments[1]);
      case SET_TID_ADDRESS -> {
        tidAddress = arguments[0];
        yield true;
      }
      case SET_ROBUST_LIST -> {
        robustList = arguments;
        yield true;
      }
      default -> false;
    };
  }

  /** libLLVM asks what kind of file standard error is, so each kind has its own holder. */
  private static boolean mayInspect(int descriptor) {
    return descriptor == STANDARD_ERROR || descriptor > DescriptorSocket.DESCRIPTOR;
  }

  private boolean looksUp(int folder, long address) throws IOException {
    String path = tracee.readString(address);
    if (path.startsWith("/")) {
      files.add(path);
    } else if (folder == Libc.AT_FDCWD && !path.isEmpty()) {
      files.relativeLookups().add(path);
      relativePath = path;
    } else {
      return false;
    }
    return path.indexOf('\uFFFD') < 0 // We could not watch a name that is not UTF-8.
        && !(path.equals("/etc/ld.so.preload") && FileStamp.of(path).exists());
  }

  /**
   * malloc takes one word to recognise a double free. GnuTLS takes one byte to learn whether the
   * call exists, which is harmless if it never looks at that.
   */
  private boolean mayDraw(long address, long bytes) throws IOException {
    if (bytes == 1) {
      randomByte = address;
      return true;
    }
    boolean first = !mallocHasItsKey;
    mallocHasItsKey = true;
    return first && bytes == NativeBlock.WORD && Mapping.isInLibc(tracee, address);
  }
}
