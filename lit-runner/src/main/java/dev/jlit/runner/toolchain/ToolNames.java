package dev.jlit.runner.toolchain;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Knows programs by their names, whatever their folder, version or target. */
public final class ToolNames {
  private static final Pattern DECORATED =
      Pattern.compile(
          "(?:\\w+-[\\w.-]+-(?=(?:gcc|g\\+\\+|clang|clang\\+\\+|as|ld|ld\\.\\w+)(?:-[\\d.]+)?$))?"
              + "(.+?)(?:-\\d+(?:\\.\\d+)*)?");
  private static final Pattern DRIVER =
      Pattern.compile(
          "nvcc|hipcc|gcc|g\\+\\+|cc|c\\+\\+|gfortran|(?:amd)?clang(?:\\+\\+|-cl)?|icp?x");
  private static final Pattern WRAPPER =
      Pattern.compile(
          "mpi(?:g?cc|CC|g?[cx]xx|gxx|c\\+\\+|fort|f77|f90|i?fx|icp?[cx]|ifort)(?:[._-]\\w+)?"
              + "|h5p?(?:cc|c\\+\\+|fc)|osh(?:cc|cxx|c\\+\\+)|nvcc_wrapper|CC|ftn");
  private static final Pattern LINKER =
      Pattern.compile(
          "collect2|ld(?:64)?(?:\\.\\w+)?|lld(?:-link)?|(?:nv|llvm-)?link|.*link\\w*-wrapper|wasm-ld|mold");
  private static final Pattern BACK_END =
      Pattern.compile(
          "cc1\\w*|f951|lto1|lto-wrapper|mkoffload|collect2|as|ld(?:\\.\\w+)?|lld(?:-link)?|ptxas"
              + "|fatbinary|nvlink|clang-\\w+-(?:bundler|packager|wrapper)|llvm-offload-binary");

  private static final Pattern VERSION_SUFFIX =
      Pattern.compile("(?:-\\d+(?:\\.\\d+)*)?(?:\\.exe)?$");

  private ToolNames() {}

  /** {@code g++} for {@code /usr/bin/x86_64-linux-gnu-g++-12}. */
  public static String of(String program) {
    String name = fileName(program);
    name =
        name.toLowerCase(Locale.ROOT).endsWith(".exe")
            ? name.substring(0, name.length() - ".exe".length())
            : name;
    Matcher parts = DECORATED.matcher(name);
    return name.length() < 100 && parts.matches() ? parts.group(1) : name;
  }

  /** Whether this is a compiler driver whose jobs can be read. */
  public static boolean isDriver(String program) {
    return DRIVER.matcher(of(program)).matches();
  }

  /** Whether this adds some options and runs a driver, as {@code mpicxx} does. */
  public static boolean isWrapper(String program) {
    return WRAPPER.matcher(of(program)).matches();
  }

  public static boolean isLinker(String program) {
    return LINKER.matcher(of(program)).matches();
  }

  public static boolean isBackEnd(String program) {
    return BACK_END.matcher(of(program)).matches();
  }

  /** The last name of a path of any system. */
  public static String fileName(String path) {
    return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
  }

  /** {@code clang++} for {@code clang++-19.exe}. Unlike {@link #of}, it keeps a target's prefix. */
  public static String withoutVersion(String name) {
    return VERSION_SUFFIX.matcher(name).replaceFirst("");
  }
}
