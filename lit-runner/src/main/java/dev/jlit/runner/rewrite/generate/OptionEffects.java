package dev.jlit.runner.rewrite.generate;

import dev.jlit.runner.os.process.Probes;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.os.process.Programs;
import dev.jlit.runner.result.CommandResult;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.rewrite.record.CallSite;
import dev.jlit.runner.toolchain.NoiseMask;
import dev.jlit.runner.toolchain.jobs.Job;
import dev.jlit.runner.toolchain.jobs.JobFlag;
import dev.jlit.runner.toolchain.jobs.JobLog;
import dev.jlit.runner.toolchain.jobs.JobMask;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Learns what a driver's options do to its jobs, by running it without each of them in turn. */
final class OptionEffects {
  /** Only a driver that has one of these is run again, since it then writes nothing. */
  private static final Set<String> DRY_RUN = Set.of("-###", "--dryrun", "-dryrun");

  private static final int AT_ONCE = Runtime.getRuntime().availableProcessors();

  private final JobLog log;
  private final JobMask names;
  private final Set<String> words = new HashSet<>();
  private final Set<String> givenPaths = new HashSet<>();
  private final Set<JobFlag> caused = Collections.newSetFromMap(new IdentityHashMap<>());

  /** Under the flag before which they would stand. */
  private final IdentityHashMap<JobFlag, Set<String>> suppressed = new IdentityHashMap<>();

  OptionEffects(CheckedOutput output, JobLog log, JobMask names) {
    this.log = log;
    this.names = names;
    CommandResult driver = driverOf(output);
    if (driver != null) {
      words.addAll(driver.call());
      for (String word : driver.call().subList(1, driver.call().size())) {
        if (word.contains("/")) {
          givenPaths.add(word.substring(word.indexOf('/')));
        }
      }
      ask(driver, output.recording().test().config().environment());
    }
  }

  /** Whether an option of the RUN line adds this flag of a job. */
  boolean isCaused(JobFlag flag) {
    return caused.contains(flag);
  }

  /** The first words of the flags that would stand before this one, but for an option. */
  Set<String> suppressedBefore(JobFlag flag) {
    return suppressed.getOrDefault(flag, Set.of());
  }

  /** False if it names a folder that the driver found on this machine. */
  boolean hasOnlyGivenPaths(JobFlag flag) {
    return !flag.text().contains("/") || givenPaths.stream().anyMatch(flag.text()::contains);
  }

  boolean isArgument(String word) {
    return words.contains(word);
  }

  /**
   * The dry run in the call's pipeline; or else the last before it, if possible of a file it reads.
   */
  private static @Nullable CommandResult driverOf(CheckedOutput output) {
    CallSite site = output.call().site();
    List<CommandResult> candidates = new ArrayList<>();
    List<CommandResult> writers = new ArrayList<>();
    if (site.producers().stream().noneMatch(OptionEffects::isDryRun)) {
      String outputs = output.recording().test().paths().outputFolder().toString();
      Set<String> files = new HashSet<>();
      for (CommandResult reader : site.pipeline().commands()) {
        Stream.concat(reader.call().stream(), reader.filesRead().stream())
            .filter(word -> word.contains(outputs))
            .forEach(word -> files.add(word.substring(word.indexOf(outputs))));
      }
      for (RunLineResult line : output.recording().result().runLines()) {
        if (line.line() <= site.line().line()) {
          (files.stream().anyMatch(line.command()::contains) ? writers : candidates)
              .addAll(line.commands());
        }
      }
    }
    candidates.addAll(writers);
    candidates.addAll(site.producers());
    return candidates.stream().filter(OptionEffects::isDryRun).reduce((a, b) -> b).orElse(null);
  }

  private static boolean isDryRun(CommandResult command) {
    return !command.call().isEmpty()
        && Job.of(command.call()).flags().stream().anyMatch(OptionEffects::isDryRun);
  }

  private static boolean isDryRun(JobFlag flag) {
    return DRY_RUN.contains(flag.words().get(0));
  }

  private void ask(CommandResult driver, Map<String, String> suiteEnvironment) {
    Map<String, String> environment = new HashMap<>(suiteEnvironment);
    for (String word : driver.argv()) {
      if (word.equals(driver.call().get(0))) {
        break;
      } else if (word.indexOf('=') > 0) {
        environment.put(word.split("=", 2)[0], word.split("=", 2)[1]);
      }
    }
    List<JobFlag> flags = Job.of(driver.call()).flags();
    List<List<String>> variants = new ArrayList<>();
    for (JobFlag option : new LinkedHashSet<>(flags)) {
      if (option.words().get(0).startsWith("-") && !isDryRun(option)) {
        List<String> argv = new ArrayList<>(driver.call().subList(0, 1));
        flags.stream().filter(flag -> !flag.equals(option)).forEach(f -> argv.addAll(f.words()));
        variants.add(argv);
      }
    }
    Path folder = Path.of(driver.folder());
    try (Probes probes = new Probes(new ProcessScope())) {
      for (int i = 0; i < variants.size(); i++) {
        for (List<String> next : variants.subList(i, Math.min(variants.size(), i + AT_ONCE))) {
          probes.start(next, folder, environment);
        }
        Programs.Captured answer = probes.start(variants.get(i), folder, environment).await();
        compare(JobLog.parse(answer.stderr() + answer.stdout()));
      }
    }
  }

  private void compare(JobLog without) {
    JobMask theirNames = new JobMask(without, NoiseMask.USUAL);
    Function<Job, String> exact = job -> job.tool() + job.role().text() + job.action();
    Function<Job, String> rough = job -> job.tool() + job.role().side();
    IdentityHashMap<Job, Job> twins = pair(without, exact);
    IdentityHashMap<Job, Job> kin = pair(without, rough);
    for (Job job : log.jobs()) {
      Job other = twins.getOrDefault(job, kin.get(job));
      if (other != null) {
        compare(job, other, theirNames, twins.containsKey(job));
      }
    }
  }

  /** The nth job of a sort with the nth of that sort in the other log. */
  private IdentityHashMap<Job, Job> pair(JobLog without, Function<Job, String> sort) {
    Map<String, List<Job>> theirs = new HashMap<>();
    without
        .jobs()
        .forEach(j -> theirs.computeIfAbsent(sort.apply(j), k -> new ArrayList<>()).add(j));
    IdentityHashMap<Job, Job> pairs = new IdentityHashMap<>();
    for (Job job : log.jobs()) {
      List<Job> free = theirs.getOrDefault(sort.apply(job), List.of());
      if (!free.isEmpty()) {
        pairs.put(job, free.remove(0));
      }
    }
    return pairs;
  }

  private void compare(Job job, Job other, JobMask theirNames, boolean isTwin) {
    Map<String, Integer> theirs = new HashMap<>();
    other.flags().forEach(flag -> theirs.merge(theirNames.unnumbered(flag), 1, Integer::sum));
    Map<String, JobFlag> ours = new HashMap<>();
    Set<String> options = new HashSet<>();
    for (JobFlag flag : job.flags()) {
      String text = names.unnumbered(flag);
      if (theirs.merge(text, -1, Integer::sum) < 0) {
        caused.add(flag);
      }
      ours.putIfAbsent(text, flag);
      options.add(option(flag));
    }
    Set<String> lost = new LinkedHashSet<>();
    for (JobFlag flag : isTwin ? other.flags() : List.<JobFlag>of()) {
      JobFlag same = ours.get(theirNames.unnumbered(flag));
      if (same != null && !lost.isEmpty()) {
        suppressed.computeIfAbsent(same, absent -> new LinkedHashSet<>()).addAll(lost);
        lost.clear();
      } else if (option(flag).matches("-[\\w+-]+=?") && !options.contains(option(flag))) {
        lost.add(option(flag));
      }
    }
  }

  private static String option(JobFlag flag) {
    String word = flag.words().get(0);
    return word.contains("=") ? word.substring(0, word.indexOf('=') + 1) : word;
  }
}
