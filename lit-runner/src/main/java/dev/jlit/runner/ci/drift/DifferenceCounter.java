package dev.jlit.runner.ci.drift;

import dev.jlit.runner.result.Kernel;
import dev.jlit.runner.result.KernelRow;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.ToolchainDiff;
import dev.jlit.runner.result.ToolchainDiff.Affected;
import dev.jlit.runner.result.ToolchainDiff.Evidence;
import dev.jlit.runner.result.ToolchainDiff.Hunk;
import dev.jlit.runner.result.ToolchainDiff.Variant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts the differences between two toolchains, test by test. */
final class DifferenceCounter {
  /** Past so many characters of excerpts, or so many distinct changes, less is kept of the next. */
  private static final int MAX_EXCERPT_CHARS = 2 << 20;

  private static final int MAX_VARIANTS = 10_000;
  private static final int MAX_TEXT_CHARS = 1000;

  private final String before;
  private final String after;
  private final Map<String, Integer> familyCounts = new HashMap<>();
  private final Map<String, Integer> digests = new HashMap<>();
  private final Map<String, Map<String, Variant>> variants = new HashMap<>();
  private final Map<String, Variant> gaps = new HashMap<>();
  private final List<KernelRow> kernels = new ArrayList<>();
  private @Nullable Variant noisy;
  private int noise;
  private int variantCount;
  private long excerptChars;
  private int commands;
  private int differing;
  private int comparedKernels;

  DifferenceCounter(String before, String after) {
    this.before = before;
    this.after = after;
  }

  void compare(Transcript old, Transcript now) {
    compare(old, now, command -> old.compare(command, now));
  }

  /** The function is asked about each command that both have. */
  synchronized void compare(
      Transcript old, Transcript now, Function<String, CommandComparison> ofCommand) {
    Set<String> names = new LinkedHashSet<>(now.commands().keySet());
    names.addAll(old.commands().keySet());
    String file = now.commands().isEmpty() ? old.file() : now.file();
    Set<Kernel> compared = new HashSet<>();
    for (String name : names) {
      int line = now.lines().getOrDefault(name, old.lines().getOrDefault(name, 0));
      Affected where = new Affected(now.test(), file, line, name);
      boolean isNew = !old.commands().containsKey(name);
      if (isNew || !now.commands().containsKey(name)) {
        String why = (isNew ? old : now).whyCutShort();
        String text = "not run by " + (isNew ? before : after) + (why.isEmpty() ? "" : ": " + why);
        count(List.of(new Difference("command", text, text)), where);
      } else {
        CommandComparison command = ofCommand.apply(name);
        count(command, where);
        compared.addAll(command.kernels());
        boolean isSame =
            command.differences().isEmpty() && command.gaps().isEmpty() && command.noise() == 0;
        if (!old.fromFormat1() && !isSame) {
          addKernels(old.observation(name), now.observation(name), where);
        }
      }
    }
    comparedKernels += compared.size();
    Stream.of(now.whyCutShort(), old.whyCutShort())
        .filter(why -> !why.isEmpty() && !why.equals(ResultCode.UNSUPPORTED.name()))
        .findFirst()
        .ifPresent(why -> addGap(why, new Affected(now.test(), now.file(), 0, "")));
  }

  synchronized ToolchainDiff result() {
    List<ToolchainDiff.Family> families = new ArrayList<>();
    variants.forEach(
        (key, byText) ->
            families.add(
                new ToolchainDiff.Family(
                    key,
                    familyCounts.getOrDefault(key, 0),
                    digests.getOrDefault(key, 0),
                    List.copyOf(byText.values()))));
    return new ToolchainDiff(
        before,
        after,
        commands,
        differing,
        families,
        List.copyOf(gaps.values()),
        noisy == null ? null : new ToolchainDiff.Noise(noise, noisy),
        kernels,
        comparedKernels);
  }

  private void count(CommandComparison command, Affected where) {
    count(command.differences(), where);
    command.gaps().forEach(gap -> addGap(gap, where));
    if (command.noise() > 0) {
      noise += command.noise();
      noisy = noisy == null ? plain("", where) : noisy.plus(plain("", where));
    }
  }

  private void addKernels(Observation old, Observation now, Affected where) {
    if (old.ending().equals(now.ending())) {
      old.allKernels()
          .changesTo(now.allKernels())
          .forEach(it -> kernels.add(new KernelRow(it, where)));
      Stream.of(now.allKernels().problem(), old.allKernels().problem())
          .filter(Objects::nonNull)
          .findFirst()
          .ifPresent(problem -> addGap(problem, where));
    }
  }

  private void addGap(String reason, Affected where) {
    gaps.merge(reason, plain(reason, where), Variant::plus);
  }

  private static Variant plain(String text, Affected where) {
    return new Variant(
        List.of(),
        text,
        1,
        where.file(),
        where.line(),
        List.of(),
        new Evidence(0, List.of(), List.of(where)));
  }

  /** A command counts once for a change, however many of its jobs have it. */
  private void count(List<Difference> differences, Affected where) {
    commands++;
    differing += differences.isEmpty() ? 0 : 1;
    Set<String> families = new HashSet<>();
    Set<List<String>> counted = new HashSet<>();
    for (Difference each : differences) {
      String family = clip(each.family());
      String text = clip(each.text());
      if (variantCount >= MAX_VARIANTS
          && !variants.getOrDefault(family, Map.of()).containsKey(text)) {
        text = "changes past the first " + MAX_VARIANTS;
        family = text;
      }
      if (families.add(family)) {
        familyCounts.merge(family, 1, Integer::sum);
        digests.merge(family, (where.line() + where.file()).hashCode(), Integer::sum);
      }
      Map<String, Variant> byText = variants.computeIfAbsent(family, key -> new HashMap<>());
      List<Hunk> hunks = excerptChars < MAX_EXCERPT_CHARS ? each.hunks() : List.of();
      List<String> lines = hunks.stream().flatMap(hunk -> hunk.signedLines().stream()).toList();
      if (!byText.containsKey(text)) {
        variantCount++;
        excerptChars += lines.stream().mapToInt(String::length).sum();
      }
      byText.merge(
          text,
          new Variant(
              List.of(each.subject()),
              text,
              counted.add(List.of(family, text)) ? 1 : 0,
              where.file(),
              where.line(),
              each.isVague() ? lines : List.of(),
              new Evidence(each.size(), hunks, List.of(where))),
          Variant::plus);
    }
  }

  /** A change within a long line is marked, and so is found in the middle. */
  private static String clip(String text) {
    if (text.length() <= MAX_TEXT_CHARS) {
      return text;
    }
    int mark = text.lastIndexOf('{', text.indexOf(Difference.ARROW));
    int start = Math.max(0, Math.min(mark - MAX_TEXT_CHARS / 10, text.length() - MAX_TEXT_CHARS));
    return (start > 0 ? "..." : "") + text.substring(start, start + MAX_TEXT_CHARS) + "...";
  }
}
