package dev.jlit.runner.junit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Workspace;
import java.nio.file.Path;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.w3c.dom.Document;

class JUnitReportsTest {
  @TempDir Path root;

  /** Named in a service file that the test puts on the command's class path. */
  public static final class Listener implements TestExecutionListener {
    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
      System.err.println("heard " + test.getLegacyReportingName() + " " + result.getStatus());
    }
  }

  private Workspace suite() {
    return new Workspace(root.resolve("suite"))
        .withToml()
        .write("pass.test", "RUN: echo")
        .write("fail.test", "RUN: printf 'a\\001<]]>' | FileCheck %s", "CHECK: b");
  }

  @Test
  void theLauncherWritesItsReportAndTellsListenersBesideTheUsualOutput() throws Exception {
    new Workspace(root)
        .write(
            "extra/META-INF/services/" + TestExecutionListener.class.getName(),
            Listener.class.getName());
    Workspace workspace =
        suite().variable("JDK_JAVA_OPTIONS", "-Xbootclasspath/a:" + root.resolve("extra"));
    Workspace.Output output = workspace.jlit("--junit-reports", "new/reports", ".");
    assertThat(output.status()).isEqualTo(1);
    assertThat(output.out()).contains("FAIL: s :: fail.test", "PASS: s :: pass.test");
    assertThat(output.err())
        .contains("heard s :: fail.test:1 FAILED", "heard s :: pass.test:1 SUCCESSFUL");
    Document report =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(workspace.path("new/reports/open-test-report.xml").toFile());
    assertThat(
            XPathFactory.newInstance()
                .newXPath()
                .evaluate("count(//result[@status='FAILED'])", report))
        .isEqualTo("1");
  }

  @Test
  void aFolderThatCannotBeWrittenIsRefusedBeforeAnyTestRuns() {
    Workspace.Output output = suite().jlit("--junit-reports", "pass.test", ".");
    assertThat(output.status()).isEqualTo(2);
    assertThat(output.err()).contains("cannot write pass.test");
    assertThat(output.out()).doesNotContain("PASS");
  }

  @Test
  void aPlainRunLoadsNoJUnitClass() {
    String loaded = suite().variable("JDK_JAVA_OPTIONS", "-verbose:class").jlit(".").out();
    assertThat(
            loaded
                .lines()
                .filter(line -> line.contains("source:"))
                .map(line -> line.split("source:", 2)[0]))
        .anyMatch(line -> line.contains("dev.jlit.runner.engine.schedule.Session"))
        .noneMatch(line -> line.matches(".* (org.junit|org.opentest4j|dev.jlit.runner.junit).*"));
  }
}
