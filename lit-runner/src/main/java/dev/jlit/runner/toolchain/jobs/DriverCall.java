package dev.jlit.runner.toolchain.jobs;

import java.util.List;

/**
 * The jobs of one call of a compiler driver.
 *
 * @param driver what it is called, such as {@code nvcc}; empty if the text does not say
 */
public record DriverCall(String driver, List<Job> jobs) {
  public DriverCall {
    jobs = List.copyOf(jobs);
  }

  /** The architectures of its device jobs, in order. */
  public List<String> architectures() {
    return jobs.stream()
        .map(Job::role)
        .filter(role -> role.side() == JobRole.Side.DEVICE && !role.architecture().isEmpty())
        .map(JobRole::architecture)
        .distinct()
        .toList();
  }
}
