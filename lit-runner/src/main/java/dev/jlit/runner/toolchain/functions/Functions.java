package dev.jlit.runner.toolchain.functions;

import dev.jlit.runner.toolchain.functions.FunctionText.Language;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the functions that an output defines. */
public final class Functions {
  private static final String SYMBOL = "(?:\"([^\"]+)\"|([\\w.$@?-]+))";
  private static final Pattern IR_HEADING = Pattern.compile("define [^@]*@" + SYMBOL + "\\(.*\\{");
  private static final Pattern PTX_HEADING =
      Pattern.compile(
          "(?:\\.(?:visible|weak) +)?\\.(?:entry|func)\\s+(?:\\.attribute\\(.*?\\)\\) *)?"
              + "(?:\\([^)]*\\)\\s*)?([\\w$]+)");
  private static final Pattern LABEL =
      Pattern.compile(SYMBOL + ":\\s*(?:((?:#+|;|//|@|!) @)\\S.*)?");
  private static final Pattern FUNCTION_TYPE =
      Pattern.compile("\\s*\\.type\\s+" + SYMBOL + ",\\s*[@%#]function.*");
  private static final Pattern ASSEMBLY_END =
      Pattern.compile(
          "[.$]?L?func_end\\d+:|\\s*\\.(?:cfi_endproc|seh_endproc|size\\s|amdhsa_kernel\\s)"
              + "|\\s*\\.section\\s+\"?\\.(?:rodata|AMDGPU)|.*-- End function");

  private final List<String> lines;
  private final List<FunctionText> found = new ArrayList<>();

  /** The symbol that a directive has last declared to be a function. */
  private String announced = "";

  private Functions(String output) {
    lines = output.lines().toList();
  }

  /**
   * In the order of the output; empty if it is not code. A function that is cut off is left out.
   */
  public static List<FunctionText> of(String output) {
    Functions reader = new Functions(output);
    int at = 0;
    while (at < reader.lines.size()) {
      at = reader.read(at);
    }
    return reader.found;
  }

  /** Returns the next line to look at. */
  private int read(int at) {
    String line = lines.get(at);
    Matcher ir = IR_HEADING.matcher(line);
    if (ir.matches()) {
      return readIr(symbol(ir), at);
    }
    Matcher ptx = PTX_HEADING.matcher(line);
    if (ptx.lookingAt()) {
      return readPtx(ptx.group(1), at);
    }
    Matcher label = LABEL.matcher(line);
    if (label.matches() && (label.group(3) != null || symbol(label).equals(announced))) {
      return readAssembly(symbol(label), at);
    }
    Matcher type = FUNCTION_TYPE.matcher(line);
    announced = type.matches() ? symbol(type) : announced;
    return at + 1;
  }

  private int readIr(String name, int at) {
    int end = at + 1;
    while (end < lines.size() && !lines.get(end).equals("}")) {
      end++;
    }
    if (end < lines.size()) {
      String above = at == 0 ? "" : lines.get(at - 1);
      String remark = above.startsWith("; Function Attrs:") ? above : "";
      add(name, Language.IR, remark, new int[] {at, at + 1, end, end + 1});
    }
    return end;
  }

  private int readPtx(String name, int at) {
    int open = at;
    while (open < lines.size() && !lines.get(open).startsWith("{")) {
      String code = withoutComment(lines.get(open++));
      if (code.endsWith(";") && !code.startsWith(".pragma")) {
        return open; // Only a declaration.
      }
    }
    int depth = 0;
    for (int end = open; end < lines.size(); end++) {
      String code = withoutComment(lines.get(end));
      depth += code.chars().map(c -> c == '{' ? 1 : c == '}' ? -1 : 0).sum();
      boolean marked = lines.get(end - 1).endsWith("-- End function");
      if (code.equals("}") && (depth <= 0 || marked)) {
        add(name, Language.PTX, "", new int[] {at, open, marked ? end - 1 : end, end + 1});
        return end + 1;
      }
    }
    return lines.size();
  }

  private int readAssembly(String name, int at) {
    int end = at + 1;
    while (end < lines.size() && !ASSEMBLY_END.matcher(lines.get(end)).lookingAt()) {
      end++;
    }
    if (end < lines.size()) {
      add(name, Language.ASSEMBLY, "", new int[] {at, at + 1, end, end + 1});
    }
    return end;
  }

  /** The cuts are where the heading, the body and the ending start, and where that ends. */
  private void add(String name, Language language, String remark, int[] cuts) {
    found.add(
        new FunctionText(
            name,
            language,
            remark,
            lines.subList(cuts[0], cuts[1]),
            lines.subList(cuts[1], cuts[2]),
            lines.subList(cuts[2], cuts[3])));
  }

  private static String withoutComment(String line) {
    int comment = line.indexOf("//");
    return (comment < 0 ? line : line.substring(0, comment)).strip();
  }

  private static String symbol(Matcher match) {
    return match.group(1) != null ? match.group(1) : match.group(2);
  }
}
