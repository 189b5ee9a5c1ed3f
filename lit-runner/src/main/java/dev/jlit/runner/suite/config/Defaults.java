package dev.jlit.runner.suite.config;

import dev.jlit.runner.os.process.Programs;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.run.Valgrind;
import dev.jlit.runner.support.JlitException;
import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The settings of a suite before its config is applied. */
public final class Defaults {
  /** The one param that jlit reads itself. */
  public static final String OUTPUT_LIMIT = "output_limit";

  /** The user's variables that lit lets through to tests. */
  private static final String PASSED =
      "ADB ADB_SERVER_SOCKET ANDROID_SERIAL ASAN_OPTIONS ASAN_SYMBOLIZER_PATH AVRLIT_BOARD"
          + " AVRLIT_PORT CLANG CLANG_TOOLCHAIN_PROGRAM_TIMEOUT DFLTCC FILECHECK_OPTS GTEST_FILTER"
          + " HOME HWASAN_OPTIONS HWASAN_SYMBOLIZER_PATH LD_LIBRARY_PATH LD_PRELOAD LIBRARY_PATH"
          + " LLDB LLVM_PROFILE_FILE LLVM_SYMBOLIZER_PATH LSAN_OPTIONS LSAN_SYMBOLIZER_PATH"
          + " MSAN_OPTIONS MSAN_SYMBOLIZER_PATH QEMU_CPU QEMU_LD_PREFIX RTSAN_OPTIONS"
          + " SANITIZER_IGNORE_CVE_2016_2143 SOURCE_DATE_EPOCH SSH_AUTH_SOCK SYSTEMROOT TEMP"
          + " TEMPDIR TERM TMP TMPDIR TSAN_OPTIONS TSAN_SYMBOLIZER_PATH UBSAN_OPTIONS"
          + " UBSAN_SYMBOLIZER_PATH VCINSTALLDIR VCToolsinstallDir VSINSTALLDIR WindowsSDKLibVersion"
          + " WindowsSdkDir";

  private static final String PASSED_ON_WINDOWS = " COMSPEC INCLUDE LIB PATHEXT USERPROFILE";

  /** With these a scheduler hands out devices. An empty one hides them all. */
  private static final List<String> DEVICE_VARIABLES =
      List.of(
          "CUDA_VISIBLE_DEVICES",
          "CUDA_DEVICE_ORDER",
          "HIP_VISIBLE_DEVICES",
          "ROCR_VISIBLE_DEVICES",
          "GPU_DEVICE_ORDINAL",
          "ZE_AFFINITY_MASK");

  private Defaults() {}

  /** Adds the user's choice of devices to an environment that makes none itself. */
  public static Map<String, String> withDevices(
      Map<String, String> environment, RunOptions options) {
    Map<String, String> whole = newEnvironment();
    for (String name : DEVICE_VARIABLES) {
      String value = options.environment().get(name);
      if (value != null) {
        whole.put(name, value);
      }
    }
    whole.putAll(environment);
    return whole;
  }

  /** The filtered environment, as a new map. */
  public static Map<String, String> environment(RunOptions options) {
    Map<String, String> user = newEnvironment();
    user.putAll(options.environment());
    Map<String, String> environment = newEnvironment();
    List<String> passed = new ArrayList<>(options.passedVariables());
    Collections.addAll(
        passed, (Programs.WINDOWS ? PASSED + PASSED_ON_WINDOWS : PASSED).split(" ", -1));
    for (String name : passed) {
      String value = user.getOrDefault(name, "");
      if (!value.isEmpty()) {
        environment.put(name, value);
      }
    }
    List<String> path = extraPath(options);
    path.add(user.getOrDefault("PATH", ""));
    environment.put("PATH", String.join(File.pathSeparator, path));
    environment.put("LLVM_DISABLE_CRASH_REPORT", "1");
    return withDevices(environment, options);
  }

  /** The folders of {@code --path}, made absolute, as a new list. */
  public static List<String> extraPath(RunOptions options) {
    List<String> path = new ArrayList<>();
    for (String folder : options.extraPath()) {
      path.add(options.folder().resolve(folder).normalize().toString());
    }
    return path;
  }

  public static List<String> features(RunOptions options) {
    Valgrind valgrind = options.valgrind();
    if (valgrind == null) {
      return List.of();
    }
    return valgrind.leakCheck() ? List.of("valgrind", "vg_leak") : List.of("valgrind");
  }

  private static Map<String, String> newEnvironment() {
    return Programs.WINDOWS ? new TreeMap<>(String.CASE_INSENSITIVE_ORDER) : new TreeMap<>();
  }

  /** How many characters a log shows of each command's streams; 0 for all. */
  public static int outputLimit(RunOptions options) {
    String limit = options.params().get(OUTPUT_LIMIT);
    if (limit != null && !limit.matches("\\d{1,9}")) {
      throw new JlitException(OUTPUT_LIMIT + " is a number of characters, not '" + limit + "'");
    }
    return limit == null ? 0 : Integer.parseInt(limit);
  }
}
