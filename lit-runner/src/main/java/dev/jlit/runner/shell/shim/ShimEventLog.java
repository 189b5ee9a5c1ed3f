package dev.jlit.runner.shell.shim;

import dev.jlit.filecheck.Result;
import dev.jlit.runner.os.process.ProcessTrees;
import dev.jlit.runner.result.CommandResult.InnerCheck;
import dev.jlit.runner.shell.common.FileCheckTool;
import dev.jlit.runner.shell.common.NoVerdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The events that shims and bash have sent to a {@link ShimServer}, in lines of the form {@code
 * EVENT PID LINE TEXT}. A shim says that it begins before it does anything that can fail, and
 * counts as undecided until it says that it has a verdict.
 */
public final class ShimEventLog {
  private static final Pattern NEWS = Pattern.compile("([a-z]+) (\\d{1,18}) (\\d{1,9}) (.*)");

  /** Starts to serve a shim. */
  interface Server {
    ShimCall serve(String tool, long pid, boolean onSparePipes);

    void lend(long pid, int line, String request);
  }

  /** What is known of one RUN line. */
  public static final class Line {
    /** The first command that had no verdict. */
    public @Nullable NoVerdict noVerdict;

    /** The call that ended last, if this JVM served it. */
    public ShimCall.@Nullable Served lastCall;

    /** The calls that this JVM served, if it keeps their input. */
    public final List<ShimCall.Served> copiedCalls = new ArrayList<>();

    /** The calls of FileCheck that this JVM served, and that failed. */
    public final List<InnerCheck> failedChecks = new ArrayList<>();

    /** The statuses in the last pipeline, if bash told them; it does unless all are 0. */
    public final List<Integer> statuses = new ArrayList<>();

    /** Whether any command ended with the status of a program that could not start. */
    public boolean unstarted;

    private void undecided(NoVerdict cause) {
      noVerdict = noVerdict == null ? cause : noVerdict;
    }
  }

  private static final class Shim {
    final String tool;
    final Line line;
    @Nullable ShimCall call;

    Shim(String tool, Line line) {
      this.tool = tool;
      this.line = line;
    }

    ShimCall.@Nullable Served served() {
      return call == null ? null : call.served();
    }

    void undecided(String why) {
      ShimCall.Served served = served();
      NoVerdict known = served == null ? null : served.answer().noVerdict();
      line.undecided(
          known != null ? known : NoVerdict.unresolved("'" + tool + "' gave no verdict: " + why));
    }
  }

  private final Server server;
  private final boolean crossChecks;
  private final Map<Integer, Line> lines = new TreeMap<>();
  private final Map<Long, Shim> running = new HashMap<>();

  ShimEventLog(Server server, boolean crossChecks) {
    this.server = server;
    this.crossChecks = crossChecks;
  }

  /** Lines count from 1. What a program of the internal shell calls belongs to line 0. */
  Line takeLine(int number) {
    Line line = lines.remove(number);
    return line == null ? new Line() : line;
  }

  private Line line(int number) {
    Line line = lines.get(number);
    if (line == null) {
      line = new Line();
      lines.put(number, line);
    }
    return line;
  }

  @Nullable NoVerdict firstUndecided() {
    for (Line line : lines.values()) {
      if (line.noVerdict != null) {
        return line.noVerdict;
      }
    }
    return null;
  }

  void add(String news) {
    Matcher parts = NEWS.matcher(news);
    if (!parts.matches()) {
      return; // The rest of a name that holds a newline.
    }
    long pid = Long.parseLong(parts.group(2));
    Line line = line(Integer.parseInt(parts.group(3)));
    String text = parts.group(4);
    switch (parts.group(1)) {
      case "begin" -> died(running.put(pid, new Shim(text, line)));
      case "serve" -> serve(pid, text.equals("spare"));
      case "borrow" -> server.lend(pid, Integer.parseInt(parts.group(3)), text);
      case "verdict" -> decided(running.remove(pid));
      case "undecided" -> {
        Shim shim = running.remove(pid);
        (shim == null ? new Shim("a tool", line) : shim).undecided(text);
      }
      case "missing" -> {
        running.remove(pid);
        line.undecided(NoVerdict.missingTool(text));
      }
      case "unstarted" -> line.unstarted = true;
      case "statuses" -> {
        for (String status : text.split(" ", -1)) {
          line.statuses.add(Integer.valueOf(status));
        }
      }
      default -> {}
    }
  }

  /** Settles the shims that have not ended. Nothing has used the status of one that still runs. */
  void close(boolean cancelled) {
    for (Map.Entry<Long, Shim> shim : running.entrySet()) {
      if (cancelled || !ProcessTrees.exists(shim.getKey())) {
        died(shim.getValue());
      }
    }
  }

  private void serve(long pid, boolean onSparePipes) {
    Shim shim = running.get(pid);
    if (shim != null) {
      shim.call = server.serve(shim.tool, pid, onSparePipes);
    }
  }

  private void decided(@Nullable Shim shim) {
    if (shim == null) {
      return;
    }

    ShimCall.Served served = shim.served();
    shim.line.lastCall = served;
    Result check = served == null ? null : served.answer().check();
    if (served != null && check != null && !check.mismatches().isEmpty()) {
      shim.line.failedChecks.add(new InnerCheck(served.folder().toString(), check));
    }
    if (served != null && served.input() != null) {
      shim.line.copiedCalls.add(served);
    }
    if (crossChecks && shim.call == null && shim.tool.equals(FileCheckTool.NAME)) {
      shim.undecided("it ran in a JVM of its own, which does not cross-check");
    }
  }

  private static void died(@Nullable Shim shim) {
    if (shim != null) {
      shim.undecided("it was killed, or could not go on");
      if (shim.call != null) {
        shim.call.abandon();
      }
    }
  }
}
