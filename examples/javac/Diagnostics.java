// Checks a compiler's messages. [[@LINE+1]] is the number of the next line, so
// the checks stay right when the code moves.

// RUN: not %javac -Xlint:rawtypes -d %t %s 2>&1 | FileCheck %s

import java.util.List;

class Diagnostics {
  // CHECK: Diagnostics.java:[[@LINE+1]]: warning: [rawtypes] found raw type: List
  List names;

  int count() {
    // CHECK: Diagnostics.java:[[@LINE+1]]: error: incompatible types: String cannot be converted to int
    return "none";
  }
}

// CHECK:      1 error
// CHECK-NEXT: 1 warning
