// Checks generated code. CHECK-LABEL cuts the output into one block per method,
// so a check cannot be satisfied by another method's code.

// RUN: %javac -d %t %s
// RUN: %javap -c %t/Bytecode.class | FileCheck %s

class Bytecode {
  // Constants are folded at compile time.
  // CHECK-LABEL: int secondsPerHour();
  // CHECK-NEXT:  Code:
  // CHECK-NEXT:  sipush 3600
  // CHECK-NEXT:  ireturn
  int secondsPerHour() {
    return 60 * 60;
  }

  // The loop's last jump goes back to its test. [[#TEST:]] captures a number.
  // CHECK-LABEL: int halve(int);
  // CHECK:       [[#TEST:]]: iload_1
  // CHECK:       if_icmple [[#EXIT:]]
  // CHECK:       goto [[#TEST]]
  // CHECK-NEXT:  [[#EXIT]]: iload_1
  int halve(int n) {
    while (n > 10) {
      n /= 2;
    }
    return n;
  }
}
