/** Runs lit test suites. Start with {@link dev.jlit.runner.run.TestRun}. */
@SuppressWarnings("requires-automatic")
module dev.jlit.runner {
  requires transitive dev.jlit.filecheck;
  requires com.google.gson;
  requires java.logging;
  requires java.management;
  requires java.xml;
  requires org.apache.commons.exec;
  requires org.tomlj;
  requires static com.sun.jna;
  requires static info.picocli;
  requires static org.eclipse.lsp4j;
  requires static org.eclipse.lsp4j.jsonrpc;
  requires static org.fusesource.jansi;
  requires static org.jspecify;
  requires static org.junit.jupiter.api;
  requires static org.junit.platform.engine;
  requires static org.junit.platform.launcher;
  requires static org.objectweb.asm;

  exports dev.jlit.runner.command;
  exports dev.jlit.runner.junit;
  exports dev.jlit.runner.result;
  exports dev.jlit.runner.run;
  exports dev.jlit.runner.support;

  opens dev.jlit.runner.cli to
      info.picocli;
  opens dev.jlit.runner.ci.drift to
      com.google.gson;
  opens dev.jlit.runner.ci.baseline to
      com.google.gson;
  opens dev.jlit.runner.ci.store to
      com.google.gson;
  opens dev.jlit.runner.junit to
      org.junit.platform.commons;
  opens dev.jlit.runner.suite.lint to
      com.google.gson;
  opens dev.jlit.runner.lsp to
      com.google.gson,
      org.eclipse.lsp4j.jsonrpc;
  opens dev.jlit.runner.suite.python to
      com.google.gson;
  opens dev.jlit.runner.ci.report to
      com.google.gson;
  opens dev.jlit.runner.result to
      com.google.gson;
  opens dev.jlit.runner.suite.script to
      com.google.gson;

  uses dev.jlit.runner.run.TestRun.Provider;

  provides dev.jlit.runner.run.TestRun.Provider with
      dev.jlit.runner.workflow.Workflow.Provider;
  provides org.junit.platform.engine.TestEngine with
      dev.jlit.runner.junit.LitEngine;
  provides org.junit.platform.launcher.LauncherSessionListener with
      dev.jlit.runner.junit.LauncherWatch;
}
