package dev.jlit.runner.junit;

/** What has started JUnit, as far as that changes how tests must be shown. */
enum JUnitClient {
  MAVEN,
  GRADLE,
  /** Its runner also serves VS Code. */
  ECLIPSE,
  OTHER;

  static JUnitClient current() {
    if (System.getProperty("surefire.test.class.path") != null) {
      return MAVEN;
    }
    if (System.getProperty("org.gradle.test.worker") != null) {
      return GRADLE;
    }
    return System.getProperty("sun.java.command", "").startsWith("org.eclipse.") ? ECLIPSE : OTHER;
  }

  boolean isBuildTool() {
    return this == MAVEN || this == GRADLE;
  }

  /** Whether it selects or opens a test only by a class and a method, and has no use for a file. */
  boolean needsMethods() {
    return this != OTHER;
  }
}
