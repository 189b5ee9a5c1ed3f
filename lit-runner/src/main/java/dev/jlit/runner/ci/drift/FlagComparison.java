package dev.jlit.runner.ci.drift;

import dev.jlit.runner.result.ToolchainDiff.Hunk;
import dev.jlit.runner.toolchain.ToolNames;
import dev.jlit.runner.util.NearMiss;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Compares the flags of one job. For a linker, every argument's place and every repeat counts. For
 * other tools, so does the order of flags that bear on each other; any other order or repeat gets a
 * row only if the job has no other.
 */
final class FlagComparison {
  /** Options that pass on another, which is then part of their name. */
  private static final Pattern NAME =
      Pattern.compile(
          "-target-feature [+-][a-z]+(?=\\d+$)|-(?:aux-)?target-feature .*|-[ILO]"
              + "|(?:-mllvm |-X\\S+ |-[DU] |--?plugin-opt=|--device-(?:compiler|linker)=[^=]*=)?"
              + "[^ =]*[ =]?");

  /** Options that add to a list, so that one does not replace another. */
  private static final Pattern LISTS =
      Pattern.compile("|-[IL]|-l.*|.*isystem |-idirafter |-include |-mlink-.*|-z |-rpath |-input=");

  private static final Pattern TEMPORARY = Pattern.compile("\\btmp\\.\\w+");
  private static final int LONG_NAME = 8;
  private static final int LONG_VALUE = 20;

  private final String subject;
  private final List<String> gone;
  private final List<String> come;
  private final List<Difference> found = new ArrayList<>();

  private FlagComparison(String subject, List<String> gone, List<String> come) {
    this.subject = subject;
    this.gone = gone;
    this.come = come;
  }

  static List<Difference> between(
      String subject, List<String> before, List<String> after, boolean isLinker) {
    if (before.equals(after)) {
      return List.of();
    }
    if (!isLinker) {
      FlagComparison loose =
          new FlagComparison(subject, onlyIn(before, after), onlyIn(after, before));
      loose.compareOrder(before, after);
      loose.compareValues();
      if (!loose.found.isEmpty()) {
        return loose.found;
      }
    }
    FlagComparison exact =
        new FlagComparison(subject, Hunks.without(before, after), Hunks.without(after, before));
    exact.comparePlaces(before, after);
    exact.compareValues();
    return exact.found;
  }

  /** The distinct flags that the others lack, in order. */
  private static List<String> onlyIn(List<String> flags, List<String> others) {
    Set<String> left = new LinkedHashSet<>(flags);
    others.forEach(left::remove);
    return new ArrayList<>(left);
  }

  private void compareValues() {
    pair(FlagComparison::hasNewValue, this::addNewValue);
    pair(FlagComparison::isRenamed, this::addRenamed);
    gone.forEach(flag -> addAlone("- ", flag));
    come.forEach(flag -> addAlone("+ ", flag));
  }

  /** Names each argument that one stretch has lost and another has gained. */
  private void comparePlaces(List<String> before, List<String> after) {
    List<Hunk> hunks = Hunks.between(withoutOutput(before), withoutOutput(after));
    List<String> added = hunks.stream().flatMap(hunk -> hunk.after().stream()).toList();
    for (String flag : new LinkedHashSet<>(Hunks.without(added, come))) {
      int at = after.indexOf(flag);
      String text = flag + (at == 0 ? " is now first" : " now follows " + after.get(at - 1));
      boolean isOnce = at == after.lastIndexOf(flag);
      found.add(
          new Difference(
              subject,
              "moved",
              isOnce ? text : flag + " has moved",
              Hunks.excerpt(hunks),
              false,
              0));
    }
  }

  /** The place of the only {@code -o} decides nothing. */
  private static List<String> withoutOutput(List<String> flags) {
    List<String> others = flags.stream().filter(flag -> !flag.startsWith("-o ")).toList();
    return others.size() == flags.size() - 1 ? others : flags;
  }

  /** The option with what joins it to its value; "" for a file. */
  private static String name(String flag) {
    Matcher name = NAME.matcher(flag);
    return flag.startsWith("-") && name.lookingAt() ? name.group() : "";
  }

  private void pair(BiPredicate<String, String> belong, BiConsumer<String, String> add) {
    for (Iterator<String> olds = gone.iterator(); olds.hasNext(); ) {
      String old = olds.next();
      String now = come.stream().filter(flag -> belong.test(old, flag)).findFirst().orElse(null);
      if (now != null) {
        olds.remove();
        come.remove(now);
        add.accept(old, now);
      }
    }
  }

  private static boolean hasNewValue(String old, String now) {
    String name = name(old);
    return name.equals(name(now))
        && (!LISTS.matcher(name).matches()
            || (!name.equals("-L") && lastNames(old).equals(lastNames(now))));
  }

  /** Enough of a path to know it again in another folder. */
  private static String lastNames(String flag) {
    String name = ToolNames.fileName(flag);
    return name.contains(".") ? name.replaceAll("\\d+", "") : flag;
  }

  private static boolean isRenamed(String old, String now) {
    String was = stem(name(old));
    String is = stem(name(now));
    if (was.isEmpty() || is.isEmpty() || name(old).equals(name(now))) {
      return false;
    }
    if (TEMPORARY.matcher(old).find() && TEMPORARY.matcher(now).find()) {
      return is.startsWith(was) || was.startsWith(is);
    }
    boolean sameValue = old.substring(name(old).length()).equals(now.substring(name(now).length()));
    boolean bothLong = was.length() > LONG_NAME && is.length() > LONG_NAME;
    return was.equals(is)
        || (sameValue && bothLong && !old.startsWith("-D") && NearMiss.distance(was, is) <= 1);
  }

  /** A name without its dashes and its {@code no-}. */
  private static String stem(String name) {
    return name.replaceFirst("^(-+[fmgW]?)no-", "$1").replaceAll("^-+|[ =]$", "");
  }

  private void addNewValue(String old, String now) {
    String name = name(old);
    int start = Math.max(name.lastIndexOf(' '), name.lastIndexOf('=')) + 1;
    String option = name.substring(0, start);
    List<String> was = List.of(old.substring(start).split(",", -1));
    List<String> is = List.of(now.substring(start).split(",", -1));
    List<String> dropped = onlyIn(was, is);
    List<String> added = onlyIn(is, was);
    if (dropped.isEmpty() || dropped.size() != added.size()) {
      String text = option + Difference.change(old.substring(start), now.substring(start));
      found.add(Difference.of(subject, "~ " + name, text, old, now));
      return;
    }
    for (int i = 0; i < added.size(); i++) {
      addNewItem(name, option, dropped.get(i), added.get(i));
    }
  }

  /** One value, or one of a list of them. Long names are told by the part that changed. */
  private void addNewItem(String name, String option, String old, String now) {
    if (old.length() > LONG_VALUE && !old.contains("/") && old.contains("-")) {
      Difference.Edit edit = Difference.Edit.ofName(old, now);
      String family = "~ " + name + (edit.before() + edit.after()).replaceAll("\\d\\w*", "");
      found.add(
          Difference.of(subject, family, option + edit.inContext(), option + old, option + now));
    } else {
      found.add(
          Difference.of(
              subject,
              "~ " + name,
              option + Difference.change(old, now),
              option + old,
              option + now));
    }
  }

  private void addRenamed(String old, String now) {
    String text = brief(old) + Difference.ARROW + brief(now);
    found.add(Difference.of(subject, name(old) + Difference.ARROW + name(now), text, old, now));
  }

  private static String brief(String flag) {
    int second = flag.indexOf('=', name(flag).length());
    return second < 0 ? flag : flag.substring(0, second + 1) + "...";
  }

  private void addAlone(String sign, String flag) {
    String name = name(flag);
    boolean ownPath = flag.contains("<suite>") || flag.contains("%t");
    String family = LISTS.matcher(name).matches() && !ownPath ? flag : name;
    found.add(Difference.alone(subject, sign + family, sign, flag));
  }

  private void compareOrder(List<String> before, List<String> after) {
    Map<String, List<String>> was = groups(before, gone);
    groups(after, come)
        .forEach(
            (group, flags) -> {
              if (!flags.equals(was.get(group))) {
                String text = "new order of " + (group.isEmpty() ? "files and libraries" : group);
                Hunk order = new Hunk(was.getOrDefault(group, List.of()), flags);
                found.add(
                    new Difference(subject, text, text, Hunks.excerpt(List.of(order)), false, 0));
              }
            });
  }

  /** The flags that bear on each other. The first of a list wins, and the last of the others. */
  private static Map<String, List<String>> groups(List<String> flags, List<String> unshared) {
    Set<String> skipped = new HashSet<>(unshared);
    Map<String, Set<String>> groups = new TreeMap<>();
    for (String flag : flags) {
      if (!skipped.contains(flag)) {
        String name = name(flag);
        boolean linked = name.isEmpty() || name.matches("-l\\S+");
        Set<String> group =
            groups.computeIfAbsent(
                linked
                    ? ""
                    : "-" + stem(name).replaceFirst("^U", "D").replace("feature -", "feature +"),
                key -> new LinkedHashSet<>());
        if (!LISTS.matcher(name).matches()) {
          group.remove(flag);
        }
        group.add(flag);
      }
    }
    Map<String, List<String>> ordered = new TreeMap<>();
    groups.forEach((name, group) -> ordered.put(name, List.copyOf(group)));
    return ordered;
  }
}
