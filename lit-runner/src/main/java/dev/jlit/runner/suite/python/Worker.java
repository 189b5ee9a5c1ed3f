package dev.jlit.runner.suite.python;

import com.google.gson.JsonObject;

/** A Python process in which tests run. Once it has ended, what it receives is an "ended". */
interface Worker extends BridgeRequest {
  /** Ends it with all that it has started. Any thread may call this, any number of times. */
  void kill();

  /** Frees what jlit holds for it. */
  default void hangUp() {}

  /** What stands for a reply when nobody is left to say how the worker ended. */
  static JsonObject lost() {
    JsonObject lost = new JsonObject();
    lost.addProperty("ended", "was lost, with the process that held the configs");
    return lost;
  }
}
