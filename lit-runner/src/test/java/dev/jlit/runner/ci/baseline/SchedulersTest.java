package dev.jlit.runner.ci.baseline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jlit.runner.ci.store.SchedulerVariables;
import dev.jlit.runner.support.JlitException;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchedulersTest {
  /** {@code S_} stands for Slurm's long prefix. */
  private static SchedulerVariables.Place find(String variables, int givenCount) {
    Map<String, String> environment = new HashMap<>();
    for (String variable : variables.replaceAll("\\bS_", "SLURM_ARRAY_TASK_").split(" ", -1)) {
      environment.put(variable.split("=", -1)[0], variable.split("=", -1)[1]);
    }
    return SchedulerVariables.find(environment, givenCount);
  }

  @ParameterizedTest
  @CsvSource({
    "S_ID=2 S_MIN=1 S_MAX=4 S_STEP=1 S_COUNT=4, 0, Slurm, 2, 4",
    "S_ID=0 S_MIN=0 S_MAX=3 S_STEP=1 S_COUNT=4, 4, Slurm, 1, 4",
    "S_ID=16 S_MIN=10 S_MAX=16 S_STEP=3 S_COUNT=3, 0, Slurm, 3, 3",
    "S_ID=5 S_MIN=5 S_MAX=6 S_COUNT=2 CI_NODE_TOTAL=1, 0, Slurm, 1, 2",
    "JOB_COMPLETION_INDEX=0, 3, Kubernetes, 1, 3",
    "CI_NODE_INDEX=3 CI_NODE_TOTAL=3, 0, GitLab, 3, 3",
    "CI_NODE_TOTAL=1, 0, GitLab, 1, 1",
    "TEST_SHARD_INDEX=2 TEST_TOTAL_SHARDS=3 TEST_TARGET=//:t, 0, Bazel, 3, 3",
    "TEST_TARGET=//:t, 0, Bazel, 1, 1",
  })
  void eachSchedulerCountsInItsOwnWay(
      String variables, int given, String scheduler, int number, int count) {
    assertThat(find(variables, given))
        .isEqualTo(new SchedulerVariables.Place(scheduler, number, count));
  }

  @ParameterizedTest
  @CsvSource({
    "HOME=/, 0, none of",
    "S_ID=3 S_MIN=1 S_MAX=7 S_STEP=1 S_COUNT=3, 0, not evenly spaced",
    "S_ID=3, 0, SLURM_ARRAY_TASK_COUNT is not set",
    "JOB_COMPLETION_INDEX=0, 0, add --num-shards",
    "JOB_COMPLETION_INDEX=3, 3, Kubernetes names shard 4 of 3",
    "CI_NODE_INDEX=1 CI_NODE_TOTAL=2 CI_JOB_NAME=test:[clang-19], 0, parallel:matrix",
    "CI_NODE_TOTAL=3, 0, CI_NODE_INDEX is not set",
    "CI_NODE_INDEX=x CI_NODE_TOTAL=3, 0, not a whole number",
    "CI_NODE_INDEX=1 CI_NODE_TOTAL=3, 4, GitLab has 3 shards",
    "CI_NODE_INDEX=1 CI_NODE_TOTAL=2 JOB_COMPLETION_INDEX=1, 2, both Kubernetes and GitLab",
  })
  void aShardIsNeverGuessed(String variables, int given, String cause) {
    assertThatThrownBy(() -> find(variables, given))
        .isInstanceOf(JlitException.class)
        .hasMessageContaining(cause);
  }
}
