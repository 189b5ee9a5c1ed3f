package dev.jlit.runner.ci.store;

import dev.jlit.runner.support.JlitException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reads which shard this process is from the variables that job schedulers set. */
public final class SchedulerVariables {
  /**
   * One shard of a run.
   *
   * @param number counted from 1
   */
  public record Place(String scheduler, int number, int count) {}

  /** Each is the same in all the shards of a run, and differs from one run to the next. */
  private static final List<String> RUN_NAMES =
      List.of("JLIT_RUN_ID", "SLURM_ARRAY_JOB_ID", "CI_PIPELINE_ID", "GITHUB_RUN_ID");

  private final Map<String, String> environment;

  private SchedulerVariables(Map<String, String> environment) {
    this.environment = environment;
  }

  /**
   * The shard that the environment names. If there is none, or several, it throws {@link
   * JlitException}: a guess would run some tests twice and others never.
   *
   * @param givenCount the number of shards that the user gave, or 0
   */
  public static Place find(Map<String, String> environment, int givenCount) {
    List<Place> places = new SchedulerVariables(environment).places(givenCount);
    if (places.isEmpty()) {
      throw refusal(
          "none of SLURM_ARRAY_TASK_ID, JOB_COMPLETION_INDEX, CI_NODE_TOTAL and TEST_TOTAL_SHARDS"
              + " is set");
    }
    if (places.size() > 1) {
      throw refusal(
          "both %s and %s name a shard; give --num-shards and --run-shard instead"
              .formatted(places.get(0).scheduler(), places.get(1).scheduler()));
    }
    Place place = places.get(0);
    if (place.number() < 1 || place.number() > place.count()) {
      throw refusal(
          "%s names shard %d of %d".formatted(place.scheduler(), place.number(), place.count()));
    }
    if (givenCount > 0 && givenCount != place.count()) {
      throw refusal(
          "%s has %d shards, not %d".formatted(place.scheduler(), place.count(), givenCount));
    }
    return place;
  }

  /** The name of the run that this process is a shard of, or "". */
  static String runName(Map<String, String> environment) {
    SchedulerVariables variables = new SchedulerVariables(environment);
    return RUN_NAMES.stream().filter(variables::has).findFirst().map(environment::get).orElse("");
  }

  private List<Place> places(int givenCount) {
    List<Place> places = new ArrayList<>();
    if (has("SLURM_ARRAY_TASK_ID")) {
      places.add(slurm());
    }
    if (has("JOB_COMPLETION_INDEX")) {
      if (givenCount == 0) {
        throw refusal("Kubernetes does not pass on a job's completions; add --num-shards");
      }
      places.add(new Place("Kubernetes", number("JOB_COMPLETION_INDEX") + 1, givenCount));
    }
    if (has("CI_NODE_INDEX") || (has("CI_NODE_TOTAL") && number("CI_NODE_TOTAL") != 1)) {
      places.add(gitLab());
    }
    if (has("TEST_TOTAL_SHARDS")) {
      places.add(new Place("Bazel", number("TEST_SHARD_INDEX") + 1, number("TEST_TOTAL_SHARDS")));
    }
    // A Bazel test without shard_count, or a GitLab job without parallel, is its only shard.
    if (places.isEmpty() && (has("TEST_TARGET") || has("CI_NODE_TOTAL"))) {
      places.add(new Place(has("TEST_TARGET") ? "Bazel" : "GitLab", 1, 1));
    }
    return places;
  }

  /** The jobs of {@code parallel:matrix} are numbered too, but each is meant to run every test. */
  private Place gitLab() {
    Place place = new Place("GitLab", number("CI_NODE_INDEX"), number("CI_NODE_TOTAL"));
    String job = environment.getOrDefault("CI_JOB_NAME", "").strip();
    if (!job.isEmpty()
        && place.count() > 1
        && !job.endsWith(" " + place.number() + "/" + place.count())) {
      throw refusal(
          "GitLab's job '%s' is not one of `parallel: %d`, but of parallel:matrix, whose jobs differ in more than their number; give --num-shards and --run-shard, or neither"
              .formatted(job, place.count()));
    }
    return place;
  }

  private Place slurm() {
    int count = number("SLURM_ARRAY_TASK_COUNT");
    int first = number("SLURM_ARRAY_TASK_MIN");
    int step = has("SLURM_ARRAY_TASK_STEP") ? Math.max(1, number("SLURM_ARRAY_TASK_STEP")) : 1;
    int offset = number("SLURM_ARRAY_TASK_ID") - first;
    long last = first + (count - 1L) * step;
    if (offset % step != 0
        || (has("SLURM_ARRAY_TASK_MAX") && number("SLURM_ARRAY_TASK_MAX") != last)) {
      throw refusal("the Slurm array is not evenly spaced; use a range, such as 1-4 or 10-40:10");
    }
    return new Place("Slurm", offset / step + 1, count);
  }

  private boolean has(String variable) {
    return !environment.getOrDefault(variable, "").isEmpty();
  }

  private int number(String variable) {
    String value = environment.getOrDefault(variable, "").strip();
    if (!value.matches("[0-9]{1,9}")) {
      throw refusal(
          variable + (has(variable) ? " is '" + value + "', not a whole number" : " is not set"));
    }
    return Integer.parseInt(value);
  }

  private static JlitException refusal(String reason) {
    return new JlitException("--shard-from-env: " + reason);
  }
}
