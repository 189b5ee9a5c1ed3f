package dev.jlit.runner.suite.python;

import com.google.gson.JsonObject;
import java.util.Objects;

/** The Python that loaded the configs, which must run the tests itself where it cannot fork. */
final class SoleWorker implements Worker {
  private final PythonBridge bridge;

  SoleWorker(PythonBridge bridge) {
    this.bridge = bridge;
  }

  @Override
  public void send(JsonObject message) {
    bridge.send(message);
  }

  @Override
  public JsonObject receive() {
    return Objects.requireNonNullElseGet(bridge.receiveUnlessEnded(), Worker::lost);
  }

  @Override
  public void kill() {
    bridge.killWithChildren();
  }
}
