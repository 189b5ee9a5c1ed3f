package dev.jlit.runner.rewrite.generate;

import static java.util.Map.entry;

import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The scripts of LLVM whose checks jlit writes, and their options that it implements. */
enum LlvmScript {
  LLC("update_llc_test_checks.py"),
  OPT("update_test_checks.py"),
  CC("update_cc_test_checks.py"),
  MIR("update_mir_test_checks.py"),
  MC("update_mc_test_checks.py");

  /** The regex matches the option's values, joined by blanks. */
  private record Option(String regex, Set<LlvmScript> scripts) {
    Option(String regex, LlvmScript first, LlvmScript... others) {
      this(regex, EnumSet.of(first, others));
    }
  }

  private static final Map<String, Option> OPTIONS =
      Map.ofEntries(
          entry("--version", new Option("[1-7]", LLC, OPT, CC, MIR, MC)),
          entry("--force-update", new Option("", LLC, OPT, CC, MIR, MC)),
          entry("--no-generate-body-for-unused-prefixes", new Option("", LLC, OPT, CC, MIR, MC)),
          // These two tell a script how to get and read an output, which jlit sees for itself.
          entry("--tool", new Option("\\S+", LLC, OPT, MC)),
          entry("--default-march", new Option("\\S+", LLC, MC)),
          entry("--filter", new Option(".+", LLC, OPT, CC)),
          entry("--filter-out", new Option(".+", LLC, OPT, CC)),
          entry("--filter-out-after", new Option(".+", LLC, OPT, CC)),
          entry("--function", new Option("\\S+", LLC, OPT)),
          entry("--functions", new Option(".+", CC)),
          entry("--include-generated-funcs", new Option("", LLC, OPT, CC, MIR)),
          entry("--replace-value-regex", new Option(".+", LLC, OPT, CC)),
          entry("--global-value-regex", new Option(".+", LLC, OPT, CC)),
          entry("--prefix-filecheck-ir-name", new Option("[A-Za-z_]\\w*", LLC, OPT, CC)),
          entry("--function-signature", new Option("", OPT, CC)),
          entry("--check-attributes", new Option("", OPT, CC)),
          entry("--check-globals", new Option("|none|smart|all", OPT, CC)),
          entry("--scrub-attributes", new Option("", OPT, CC)),
          entry("--check-inst-comments", new Option("", OPT)),
          entry("-p", new Option("", OPT)),
          entry("--preserve-names", new Option("", OPT)),
          entry("--extra_scrub", new Option("", LLC)),
          entry("--x86_scrub_rip", new Option("", LLC)),
          entry("--no_x86_scrub_rip", new Option("", LLC)),
          entry("--x86_scrub_sp", new Option("", LLC)),
          entry("--no_x86_scrub_sp", new Option("", LLC)),
          entry("--no_x86_scrub_mem_shuffle", new Option("", LLC)),
          entry("--print-fixed-stack", new Option("", MIR)),
          entry("--unique", new Option("", MC)),
          entry("--sort", new Option("", MC)));

  private final String file;

  LlvmScript(String file) {
    this.file = file;
  }

  static LlvmScript named(String file) {
    return EnumSet.allOf(LlvmScript.class).stream()
        .filter(script -> script.file.equals(file))
        .findFirst()
        .orElseThrow();
  }

  String file() {
    return file;
  }

  boolean knows(String option) {
    return OPTIONS.containsKey(option) && OPTIONS.get(option).scripts().contains(this);
  }

  boolean takes(String option, List<String> values) {
    Option known = OPTIONS.get(option);
    return known != null && knows(option) && String.join(" ", values).matches(known.regex());
  }
}
