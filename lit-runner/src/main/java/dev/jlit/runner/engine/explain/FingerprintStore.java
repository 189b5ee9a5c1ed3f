package dev.jlit.runner.engine.explain;

import com.google.gson.Gson;
import com.google.gson.reflect.TypeToken;
import dev.jlit.runner.result.FailureFacts;
import dev.jlit.runner.result.Fingerprint;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.util.ReloadedMap;
import dev.jlit.runner.util.TextStore;
import java.util.Map;
import java.util.function.Supplier;

/** Moves the facts of failures out of the heap, once they have used up a run's budget. */
public final class FingerprintStore {
  /** What a fact takes besides its words. */
  private static final int CHARS_PER_FACT = 100;

  private static final Gson GSON = new Gson();
  private static final TypeToken<Map<Integer, Fingerprint>> TYPE = new TypeToken<>() {};

  private FingerprintStore() {}

  /** An equal result, whose fingerprints may be held by the store. */
  public static TestResult keep(TestResult result, TextStore store) {
    Map<Integer, Fingerprint> all = result.diagnosis().fingerprints();
    if (all instanceof ReloadedMap
        || store.admits(all.values().stream().mapToLong(FingerprintStore::size).sum())) {
      return result;
    }
    Supplier<String> json = store.keep(GSON.toJson(all, TYPE.getType()));
    return result.withDiagnosis(
        result
            .diagnosis()
            .withFingerprints(new ReloadedMap<>(() -> GSON.fromJson(json.get(), TYPE))));
  }

  private static long size(Fingerprint fingerprint) {
    FailureFacts failure = fingerprint.failure();
    return failure == null
        ? 0
        : failure.facts().stream().mapToLong(fact -> fact.length() + CHARS_PER_FACT).sum();
  }
}
