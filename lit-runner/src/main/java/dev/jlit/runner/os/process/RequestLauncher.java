package dev.jlit.runner.os.process;

import java.io.File;
import java.io.IOException;
import java.util.Map;
import org.apache.commons.exec.CommandLine;
import org.apache.commons.exec.launcher.CommandLauncher;

/** A Commons Exec launcher whose command lines must be {@link StartRequest}s. */
public interface RequestLauncher extends CommandLauncher {
  Process start(StartRequest request, Map<String, String> environment, File folder)
      throws IOException;

  @Override
  default Process exec(CommandLine command, Map<String, String> environment) throws IOException {
    return exec(command, environment, ((StartRequest) command).launch().folder().toFile());
  }

  @Override
  default Process exec(CommandLine command, Map<String, String> environment, File folder)
      throws IOException {
    return start((StartRequest) command, environment, folder);
  }

  @Override
  default boolean isFailure(int exitValue) {
    return exitValue != 0;
  }
}
