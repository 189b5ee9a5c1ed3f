package dev.jlit.runner;

import static org.junit.platform.engine.discovery.DiscoverySelectors.selectDirectory;

import java.nio.file.Path;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** A suite in {@code t} with a test of each verdict, for two releases of a tiny compiler. */
public final class TwoCompilers {
  /** Defines {@code junit KEY=VALUE...}, which runs the suite under JUnit's launcher. */
  static final String DEFINE_JUNIT =
      "junit() { \"${JLIT[@]::${#JLIT[@]}-1}\" " + TwoCompilers.class.getName() + " \"$@\"; }";

  private TwoCompilers() {}

  public static Workspace suiteIn(Path root) {
    Workspace workspace = new Workspace(root).variable("COLUMNS", "100");
    for (int release = 1; release <= 2; release++) {
      String name = "bin/cc-" + release;
      workspace.write(
          name,
          "#!/bin/sh",
          "[ \"$1\" = --version ] && exec echo cc version " + release + ".0",
          "[ \"$1\" = --bad ] && echo \"cc: error: unknown option\" >&2 && exit 1",
          "echo load r0",
          "echo add r" + release);
      workspace.path(name).toFile().setExecutable(true);
    }
    return workspace
        .write(
            "t/lit.toml",
            "name = 's'",
            "suffixes = ['.test']",
            "[tools.cc]",
            "names = ['%{suite-root}/../bin/cc-1']")
        .write("t/add.test", "RUN: %cc | FileCheck %s", "CHECK: load r0", "CHECK-NEXT: add r1")
        .write("t/bad.test", "RUN: true", "RUN: %cc --bad")
        .write("t/known.test", "XFAIL: *", "RUN: %cc | FileCheck %s", "CHECK: mul")
        .write("t/load.test", "RUN: %cc | FileCheck %s", "CHECK: load r0")
        .write("t/other.test", "REQUIRES: other", "RUN: false");
  }

  /** Also without the folder, and the checksums that depend on it. */
  static String withoutTimes(String text, Path root) {
    return text.replace(root.toString(), "ROOT")
        .replaceAll("(\"(?:elapsed|started|start|dur|ts)\": ?|time=\")[\\d.E-]+", "$10")
        .replaceAll("\\d+\\.\\d+ ?s\\b", "0s")
        .replaceAll("cell-\\p{XDigit}+", "cell");
  }

  public static void main(String[] settings) {
    LauncherDiscoveryRequestBuilder request =
        LauncherDiscoveryRequestBuilder.request()
            .selectors(selectDirectory("t"))
            .configurationParameter("jlit.workers", "1")
            .configurationParameter("jlit.leaves", "files");
    for (String setting : settings) {
      String[] parts = setting.split("=", 2);
      request.configurationParameter(parts[0], parts[1]);
    }
    try {
      LauncherFactory.create().execute(request.build(), new Printer());
    } catch (RuntimeException e) {
      System.out.println("the build failed: " + e.getMessage());
    }
  }

  private static final class Printer implements TestExecutionListener {
    @Override
    public void executionSkipped(TestIdentifier node, String reason) {
      System.out.println("SKIPPED " + node.getDisplayName() + ": " + reason);
    }

    @Override
    public void executionFinished(TestIdentifier node, TestExecutionResult result) {
      if (node.isTest() || result.getThrowable().isPresent()) {
        System.out.println(result.getStatus() + " " + node.getDisplayName());
        result.getThrowable().ifPresent(e -> System.out.println(e.getMessage()));
      }
    }
  }
}
