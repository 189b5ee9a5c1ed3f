package dev.jlit.runner.os.warm;

/** The uses of x86-64's debug registers, each of which has one of its own. */
enum Breakpoint {
  /** On any access to a random byte. */
  RANDOM_BYTE(0, 0b0011),
  /** On any access to the environment's first entry, with which each walk begins. */
  ENVIRONMENT(1, 0b1011),
  /** Before the function's first instruction. */
  GETENV(2, 0b0000);

  // Places in the kernel's struct user.
  private static final int FIRST_ADDRESS = 848;
  static final int STATUS = FIRST_ADDRESS + 6 * Long.BYTES;
  static final int CONTROL = FIRST_ADDRESS + 7 * Long.BYTES;

  private final int register;
  private final long lengthAndAccess;

  Breakpoint(int register, long lengthAndAccess) {
    this.register = register;
    this.lengthAndAccess = lengthAndAccess;
  }

  int placeOfAddress() {
    return FIRST_ADDRESS + register * Long.BYTES;
  }

  long controlBits() {
    return 1L << (2 * register) | lengthAndAccess << (16 + 4 * register);
  }

  boolean isHitIn(long status) {
    return (status & 1L << register) != 0;
  }
}
