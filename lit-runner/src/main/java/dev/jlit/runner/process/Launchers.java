package dev.jlit.runner.process;

import org.apache.commons.exec.launcher.CommandLauncher;

/** Chooses how the programs of one run's tests start. Thread-safe. */
public final class Launchers {
  private final CommandLauncher cold = new ColdLauncher();

  CommandLauncher forTests() {
    return cold;
  }
}
