package dev.jlit.runner.os.warm;

import org.jspecify.annotations.Nullable;

/** The system calls that we make, or let a tool make while it loads, by their x86-64 numbers. */
enum Syscall {
  READ(0),
  WRITE(1),
  OPEN(2),
  CLOSE(3),
  STAT(4),
  FSTAT(5),
  LSEEK(8),
  MMAP(9),
  MPROTECT(10),
  MUNMAP(11),
  BRK(12),
  RT_SIGACTION(13),
  RT_SIGPROCMASK(14),
  IOCTL(16),
  PREAD64(17),
  ACCESS(21),
  MADVISE(28),
  SENDMSG(46),
  RECVMSG(47),
  SOCKETPAIR(53),
  CLONE(56),
  EXECVE(59),
  WAIT4(61),
  KILL(62),
  UNAME(63),
  FTRUNCATE(77),
  CHDIR(80),
  READLINK(89),
  PTRACE(101),
  GETUID(102),
  GETGID(104),
  GETEUID(107),
  GETEGID(108),
  PRCTL(157),
  ARCH_PRCTL(158),
  GETXATTR(191),
  FUTEX(202),
  SCHED_GETAFFINITY(204),
  SET_TID_ADDRESS(218),
  CLOCK_GETTIME(228),
  EXIT_GROUP(231),
  OPENAT(257),
  NEWFSTATAT(262),
  READLINKAT(267),
  PPOLL(271),
  SET_ROBUST_LIST(273),
  DUP3(292),
  PIPE2(293),
  PRLIMIT64(302),
  PROCESS_VM_WRITEV(311),

  GETRANDOM(318),
  MEMFD_CREATE(319),
  STATX(332),
  RSEQ(334),
  PIDFD_SEND_SIGNAL(424),
  PIDFD_OPEN(434),
  CLOSE_RANGE(436),
  LANDLOCK_CREATE_RULESET(444),
  LANDLOCK_ADD_RULE(445),
  LANDLOCK_RESTRICT_SELF(446);

  private static final Syscall[] ALL = values();

  final int number;

  Syscall(int number) {
    this.number = number;
  }

  static @Nullable Syscall withNumber(long number) {
    for (Syscall call : ALL) {
      if (call.number == number) {
        return call;
      }
    }
    return null;
  }
}
