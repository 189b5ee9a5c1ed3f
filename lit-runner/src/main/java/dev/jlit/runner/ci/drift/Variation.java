package dev.jlit.runner.ci.drift;

import dev.jlit.runner.shell.builtin.LineMatcher.Region;
import dev.jlit.runner.toolchain.MeasuredNoise;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Marks in an {@link Observation} what varied when its command ran again. Words that vary, and an
 * order of lines that varies, are left out. If more varies, that part is not compared.
 */
final class Variation {
  /** In the place of an ending, a list, a digest or a map's other keys: all of that varied. */
  static final String ALL = "<varies>";

  /** The first line of a list whose order varied. The others are sorted. */
  private static final String ORDER = "<varies:order>";

  private static final List<String> ALL_LINES = List.of(ALL);
  private static final Binary.Part ALL_PART = new Binary.Part(0, ALL);
  private static final Binary ALL_BINARY = new Binary(Map.of(), ALL);
  private static final List<ObservedJob> ALL_JOBS =
      List.of(new ObservedJob(ALL, "", "", "", "", List.of(), List.of()));

  /** How far ahead a line looks for one that it agrees with. */
  private static final int REACH = 2000;

  private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\w.]+");

  private final List<String> varied = new ArrayList<>();

  private Variation() {}

  /** The first with marks for whatever the second, of the same toolchain, does not share. */
  static Observation of(Observation first, Observation again) {
    if (first.equals(again) || first.ending().equals(ALL)) {
      return first;
    }
    if (!first.ending().equals(again.ending())) {
      return Observation.unread("its exit status varies from run to run").withGap(again.gap());
    }
    Variation variation = new Variation();
    Observation marked =
        new Observation(
            first.ending(),
            variation.ofJobs(first.jobs(), again.jobs()),
            variation.ofLines(first.lines(), again.lines()),
            variation.ofMap(first.functions(), again.functions(), variation::ofCode, ALL_LINES),
            variation.ofMap(first.files(), again.files(), variation::ofLines, ALL_LINES),
            variation.ofMap(first.binaries(), again.binaries(), variation::ofBinary, ALL_BINARY),
            first.gap().isEmpty() ? again.gap() : first.gap());
    return variation.varied.isEmpty()
        ? marked
        : marked.withGap(variation.varied.get(0) + " varies from run to run");
  }

  /** The first, with the other's marks wherever those account for a difference. */
  static Observation conform(Observation own, Observation other) {
    return new Observation(
        own.ending(),
        conformJobs(own.jobs(), other.jobs()),
        conform(own.lines(), other.lines()),
        conformMap(own.functions(), other.functions(), Variation::conform),
        conformMap(own.files(), other.files(), Variation::conform),
        conformMap(own.binaries(), other.binaries(), Variation::conformBinary),
        own.gap());
  }

  /** How many words, and orders of lines, it leaves out. */
  static int count(Observation seen) {
    return seen.texts().mapToInt(Variation::count).sum();
  }

  private List<ObservedJob> ofJobs(List<ObservedJob> first, List<ObservedJob> again) {
    List<ObservedJob> jobs = new ArrayList<>();
    for (int i = 0; first.size() == again.size() && i < first.size(); i++) {
      ObservedJob job = first.get(i);
      ObservedJob other = again.get(i);
      MeasuredNoise.between(job.flags(), other.flags())
          .filter(flags -> job.withFlags(flags).equals(other.withFlags(flags)))
          .ifPresent(flags -> jobs.add(job.withFlags(flags)));
    }
    if (jobs.size() == first.size() && jobs.size() == again.size()) {
      return jobs;
    }
    varied.add("the list of jobs");
    return ALL_JOBS;
  }

  /** Code that varies may be wrong in any run, so no word of it passes for noise. */
  private List<String> ofCode(List<String> first, List<String> again) {
    if (first.equals(again)) {
      return first;
    }
    varied.add("the code of a function");
    return ALL_LINES;
  }

  private List<String> ofLines(List<String> first, List<String> again) {
    List<String> second = conform(again, first);
    if (first.equals(second)) {
      return first;
    }
    if (first.size() != second.size() || first.equals(ALL_LINES)) {
      varied.add("the number of lines");
      return ALL_LINES;
    }
    List<String> gone = Hunks.without(first, second);
    List<String> come = Hunks.without(second, first);
    long differing =
        IntStream.range(0, first.size()).filter(i -> !first.get(i).equals(second.get(i))).count();
    List<String> templates = templates(bySteadyWords(gone, come), bySteadyWords(come, gone));
    if (!isUnordered(first) && differing == gone.size()) {
      // No whole line has moved, but lines with noise in them may have.
      if (count(templates(gone, come)) <= count(templates)) {
        return templates(first, second);
      }
    }
    List<String> lines = Hunks.without(first, gone);
    lines.remove(ORDER);
    lines.addAll(templates);
    return unordered(lines);
  }

  private static List<String> templates(List<String> first, List<String> second) {
    return MeasuredNoise.between(first, second).orElseThrow();
  }

  private static int count(List<String> templates) {
    return templates.stream()
        .mapToInt(line -> line.equals(ORDER) ? 1 : MeasuredNoise.count(line))
        .sum();
  }

  /** Sorts lines by those of their words that the other run has too, so that partners meet. */
  private static List<String> bySteadyWords(List<String> lines, List<String> others) {
    Set<String> steady =
        others.stream().flatMap(BETWEEN_WORDS::splitAsStream).collect(Collectors.toSet());
    Map<String, String> keys = new HashMap<>();
    lines.forEach(
        line ->
            keys.put(
                line,
                BETWEEN_WORDS
                    .splitAsStream(line)
                    .filter(steady::contains)
                    .collect(Collectors.joining(" "))));
    return lines.stream().sorted(Comparator.comparing(keys::get)).toList();
  }

  private Binary ofBinary(Binary first, Binary again) {
    BinaryOperator<Binary.Part> ofPart =
        (part, other) -> {
          if (!part.equals(other)) {
            varied.add("a binary or long output");
          }
          return part.equals(other) ? part : ALL_PART;
        };
    return new Binary(ofMap(first.parts(), again.parts(), ofPart, ALL_PART), first.layout());
  }

  private <T> Map<String, T> ofMap(
      Map<String, T> first, Map<String, T> again, BinaryOperator<T> ofValues, T all) {
    Map<String, T> shared = new LinkedHashMap<>();
    first.forEach(
        (name, value) -> {
          T other = again.get(name);
          if (other != null) {
            shared.put(name, ofValues.apply(value, other));
          }
        });
    if (!first.keySet().equals(again.keySet())) {
      varied.add("the name of an output");
      shared.put(ALL, all);
    }
    return shared;
  }

  private static List<ObservedJob> conformJobs(List<ObservedJob> own, List<ObservedJob> others) {
    if (others.equals(ALL_JOBS)) {
      return others;
    }
    List<String> templates =
        others.stream()
            .flatMap(job -> job.flags().stream())
            .filter(flag -> MeasuredNoise.count(flag) > 0)
            .distinct()
            .toList();
    if (templates.isEmpty()) {
      return own;
    }
    List<String> theirs = others.stream().flatMap(job -> job.flags().stream()).toList();
    List<ObservedJob> jobs = new ArrayList<>();
    for (ObservedJob job : own) {
      List<String> flags = new ArrayList<>(job.flags());
      flags.replaceAll(
          flag ->
              templates.stream()
                  .filter(template -> MeasuredNoise.agree(template, flag))
                  .findFirst()
                  .filter(template -> !theirs.contains(flag))
                  .orElse(flag));
      jobs.add(job.withFlags(flags));
    }
    return jobs;
  }

  private static List<String> conform(List<String> own, List<String> others) {
    if (others.equals(ALL_LINES) || own.equals(others)) {
      return others;
    }
    if (isUnordered(others) && !own.equals(ALL_LINES)) {
      List<String> gone = Hunks.without(own, others);
      List<String> lines = Hunks.without(own, gone);
      lines.remove(ORDER);
      List<String> templates = Hunks.without(others, own);
      for (String line : sorted(gone)) {
        int at = indexOfAgreeing(line, templates, 0, templates.size());
        lines.add(at < 0 ? line : templates.remove(at));
      }
      return unordered(lines);
    }
    if (others.stream().allMatch(line -> MeasuredNoise.count(line) == 0)) {
      return own;
    }
    List<String> lines = new ArrayList<>(own);
    for (int i = 0; own.size() == others.size() && i < own.size(); i++) {
      lines.set(i, MeasuredNoise.agree(others.get(i), own.get(i)) ? others.get(i) : own.get(i));
    }
    for (Region region : Hunks.regions(lines, others)) {
      int next = region.bStart();
      for (int i = region.aStart(); i < region.aEnd(); i++) {
        int at = indexOfAgreeing(lines.get(i), others, next, region.bEnd());
        if (at >= 0) {
          lines.set(i, others.get(at));
          next = at + 1;
        }
      }
    }
    return lines;
  }

  private static int indexOfAgreeing(String line, List<String> templates, int start, int end) {
    for (int i = start; i < Math.min(end, start + REACH); i++) {
      if (MeasuredNoise.agree(templates.get(i), line)) {
        return i;
      }
    }
    return -1;
  }

  private static Binary conformBinary(Binary own, Binary other) {
    return new Binary(
        conformMap(own.parts(), other.parts(), (part, its) -> its.equals(ALL_PART) ? its : part),
        own.layout());
  }

  private static <T> Map<String, T> conformMap(
      Map<String, T> own, Map<String, T> others, BinaryOperator<T> conformValue) {
    Map<String, T> conformed = new LinkedHashMap<>();
    own.forEach(
        (name, value) -> {
          T other = others.get(name);
          if (other != null) {
            conformed.put(name, conformValue.apply(value, other));
          } else if (!others.containsKey(ALL) && !name.equals(ALL)) {
            conformed.put(name, value);
          }
        });
    return conformed;
  }

  private static boolean isUnordered(List<String> lines) {
    return !lines.isEmpty() && lines.get(0).equals(ORDER);
  }

  private static List<String> unordered(List<String> lines) {
    List<String> all = sorted(lines);
    all.add(0, ORDER);
    return all;
  }

  private static List<String> sorted(List<String> lines) {
    List<String> all = new ArrayList<>(lines);
    Collections.sort(all);
    return all;
  }
}
