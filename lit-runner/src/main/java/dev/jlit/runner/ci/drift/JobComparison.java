package dev.jlit.runner.ci.drift;

import dev.jlit.runner.toolchain.ToolNames;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Pairs the jobs of one command under two toolchains, and says which came, went or moved. */
final class JobComparison {
  private static final String JOBS = "jobs";

  /** From the surest way to know a job again to the least sure. */
  private static final List<Function<ObservedJob, String>> LIKENESSES =
      List.of(
          job -> job.label() + " " + job.architecture(),
          job -> job.subject() + " " + job.architecture(),
          ObservedJob::label,
          ObservedJob::subject,
          ObservedJob::tool);

  private final List<ObservedJob> before;
  private final List<ObservedJob> after;

  /** For the index of an old job, that of the new one. */
  private final Map<Integer, Integer> partners = new TreeMap<>();

  private final Set<Integer> taken = new HashSet<>();
  private final List<Difference> found = new ArrayList<>();

  private JobComparison(List<ObservedJob> before, List<ObservedJob> after) {
    this.before = before;
    this.after = after;
  }

  static List<Difference> between(List<ObservedJob> before, List<ObservedJob> after) {
    JobComparison comparison = new JobComparison(before, after);
    LIKENESSES.forEach(comparison::pairBy);
    comparison.compareFlags();
    comparison.compareOrder();
    comparison.listUnpaired();
    return comparison.found;
  }

  private void pairBy(Function<ObservedJob, String> likeness) {
    Map<String, Deque<Integer>> free = new HashMap<>();
    for (int i = 0; i < after.size(); i++) {
      if (!taken.contains(i)) {
        free.computeIfAbsent(likeness.apply(after.get(i)), key -> new ArrayDeque<>()).add(i);
      }
    }
    for (int i = 0; i < before.size(); i++) {
      Deque<Integer> alike = free.get(likeness.apply(before.get(i)));
      if (!partners.containsKey(i) && alike != null && !alike.isEmpty()) {
        taken.add(alike.peek());
        partners.put(i, alike.poll());
      }
    }
  }

  /** An architecture that goes or comes is one change, however many options repeat it. */
  private void compareFlags() {
    boolean bothRun = !before.isEmpty() && !after.isEmpty();
    Set<String> dropped = bothRun ? devicesOnlyIn(before, after) : new TreeSet<>();
    Set<String> added = bothRun ? devicesOnlyIn(after, before) : new TreeSet<>();
    Map<String, String> renamed = new LinkedHashMap<>();
    partners.forEach(
        (old, now) -> {
          String was = before.get(old).architecture();
          String is = after.get(now).architecture();
          if (!was.equals(is) && !was.isEmpty() && !is.isEmpty()) {
            dropped.add(was);
            added.add(is);
            renamed.put("(?<![A-Za-z0-9])" + Pattern.quote(was) + "(?![A-Za-z0-9])", is);
          }
        });
    partners.forEach(
        (old, now) -> {
          List<String> is = after.get(now).flags();
          List<String> was = new ArrayList<>(before.get(old).flags());
          renamed.forEach(
              (regex, name) ->
                  was.replaceAll(
                      flag ->
                          is.contains(flag)
                              ? flag
                              : flag.replaceAll(regex, Matcher.quoteReplacement(name))));
          ObservedJob job = after.get(now);
          found.addAll(
              FlagComparison.between(job.subject(), was, is, ToolNames.isLinker(job.tool())));
          compareFolders(before.get(old), job);
        });
    dropped.forEach(name -> addArchitecture("- ", name));
    added.forEach(name -> addArchitecture("+ ", name));
  }

  private static Set<String> devicesOnlyIn(List<ObservedJob> jobs, List<ObservedJob> others) {
    Set<String> names = new TreeSet<>();
    jobs.stream()
        .filter(job -> job.side().equals("device"))
        .forEach(job -> names.add(job.architecture()));
    others.forEach(job -> names.remove(job.architecture()));
    names.remove("");
    return names;
  }

  private void addArchitecture(String sign, String name) {
    found.add(Difference.alone("architecture", "architecture " + sign + name, sign, name));
  }

  private void compareFolders(ObservedJob old, ObservedJob now) {
    if (!old.folder().equals(now.folder())) {
      String was = old.folder() + old.tool();
      String is = now.folder() + now.tool();
      found.add(Difference.of(JOBS, JOBS + " folder", was + Difference.ARROW + is, was, is));
    }
  }

  private void compareOrder() {
    int latest = -1;
    for (Map.Entry<Integer, Integer> pair : partners.entrySet()) {
      ObservedJob job = after.get(pair.getValue());
      if (pair.getValue() < latest) {
        add("moved", job.label() + " now runs before " + after.get(latest).label());
      }
      latest = Math.max(latest, pair.getValue());
      List<Integer> sources = before.get(pair.getKey()).after();
      boolean comparable = partners.keySet().containsAll(sources) && taken.containsAll(job.after());
      if (comparable
          && sources.size() == job.after().size()
          && !job.after().equals(sources.stream().map(partners::get).toList())) {
        add("rewired", job.label() + " reads the files of other jobs, or in another order");
      }
    }
  }

  private void listUnpaired() {
    List<ObservedJob> gone = unpaired(before, partners.keySet());
    for (ObservedJob job : unpaired(after, taken)) {
      ObservedJob replaced =
          gone.stream().filter(old -> areAlike(old, job)).findFirst().orElse(null);
      if (replaced == null) {
        add("+ " + job.label(), "+ " + described(job));
      } else {
        gone.remove(replaced);
        String text = replaced.tool() + Difference.ARROW + job.tool();
        add(text, text);
      }
    }
    gone.forEach(job -> add("- " + job.label(), "- " + described(job)));
  }

  /** Whether two tools write the same kind of file on the same side. */
  private static boolean areAlike(ObservedJob old, ObservedJob now) {
    return old.side().equals(now.side())
        && old.flags().stream()
            .anyMatch(flag -> flag.startsWith("-o ") && now.flags().contains(flag));
  }

  private static String described(ObservedJob job) {
    boolean named = job.side().equals("device") && !job.architecture().isEmpty();
    return job.label() + (named ? " for " + job.architecture() : "");
  }

  private static List<ObservedJob> unpaired(List<ObservedJob> jobs, Set<Integer> paired) {
    return IntStream.range(0, jobs.size())
        .filter(index -> !paired.contains(index))
        .mapToObj(jobs::get)
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private void add(String family, String text) {
    found.add(new Difference(JOBS, JOBS + " " + family, text));
  }
}
