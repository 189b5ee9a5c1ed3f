package dev.jlit.runner.os.warm;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test the fake tool, a folder to run it in, and a run of its own. */
@Timeout(120)
abstract class WithFakeTool {
  static FakeTool tool;
  @TempDir Path folder;
  Starter starter;

  @BeforeAll
  static void buildTool(@TempDir Path place) throws IOException {
    tool = FakeTool.build(place);
  }

  @BeforeEach
  void beginRun() {
    starter = new Starter(tool.program(), folder);
  }

  @AfterEach
  void endRun() {
    starter.close();
  }

  /** Begins a run with a copy of the tool, which the script has changed before. */
  FakeTool useCopy(Path place, String script) {
    FakeTool copy = tool.copyTo(place);
    copy.shell(script);
    starter = new Starter(copy.program(), folder);
    return copy;
  }
}
