package dev.jlit.runner.rewrite.generate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.runner.rewrite.record.Recording;
import dev.jlit.runner.rewrite.repair.GeneratedSplit;
import dev.jlit.runner.rewrite.repair.Regenerator;
import dev.jlit.runner.rewrite.text.PendingEdits;
import dev.jlit.runner.rewrite.text.RefusedUpdateException;
import dev.jlit.runner.suite.script.TestDocument;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Works out the checks of one test from a rehearsal of it. It writes no file. */
public final class Generator implements Regenerator {
  @Override
  public boolean recognizes(byte[] test) {
    String text = new String(test, UTF_8);
    return CheckStyle.speaksToLlvmsScripts(text)
        || MlirScriptLayout.wrote(text)
        || MarkedRegion.isIn(text);
  }

  @Override
  public boolean regenerate(List<Recording> cells, PendingEdits drafts, boolean split)
      throws IOException, RefusedUpdateException {
    if (cells.isEmpty()) {
      return true;
    }
    Path source = cells.get(0).test().source();
    byte[] before = drafts.read(source);
    try {
      drafts.edit(source, before, checked(before, cells, Purpose.UPDATE, split, note -> {}));
      return true;
    } catch (RefusedUpdateException e) {
      // MLIR's script asks people to edit what it writes, and most do.
      String text = new String(before, UTF_8);
      if (MlirScriptLayout.wrote(text) && !CheckStyle.speaksToLlvmsScripts(text)) {
        return false;
      }
      throw e;
    }
  }

  /**
   * The test with checks that accept what its FileCheck calls received. Notes tell of calls that it
   * passed over.
   */
  static byte[] checked(
      byte[] test, List<Recording> cells, Purpose purpose, boolean split, Consumer<String> notes)
      throws IOException, RefusedUpdateException {
    try {
      return checked(test, cells, purpose, notes);
    } catch (RefusedUpdateException together) {
      if (!split || !together.isConflict()) {
        throw together;
      }
      return GeneratedSplit.split(test, cells, (text, all) -> checked(text, all, purpose, notes));
    }
  }

  private static byte[] checked(
      byte[] test, List<Recording> cells, Purpose purpose, Consumer<String> notes)
      throws IOException, RefusedUpdateException {
    Outputs outputs = new Outputs(cells, test);
    if (outputs.all().isEmpty()) {
      return test;
    }
    CheckStyle style = CheckStyle.of(new String(test, UTF_8));
    boolean mlir = MlirScriptLayout.wrote(new String(test, UTF_8));
    if (style.isOwn() && !mlir) {
      return own(test, outputs, purpose, notes);
    }
    TestDocument text = outputs.document(test);
    List<CheckBlock> blocks;
    List<CheckedOutput> replayable = outputs.all();
    if (style.isOf(LlvmScript.MC)) {
      StatementLayout layout = new StatementLayout(text, outputs, style, purpose);
      blocks = layout.write();
      replayable = layout.replayable();
    } else if (mlir) {
      blocks = new MlirScriptLayout(text, outputs, purpose).write();
    } else {
      blocks = new LlvmLayout(text, outputs, style, purpose).write();
    }
    CheckVerifier verifier = new CheckVerifier(text, outputs);
    verifier.requirePasses(replayable);
    verifier.requireNothingHidden(blocks, purpose);
    return text.bytes();
  }

  /** A call whose hand-written checks cannot stand beside generated ones is left to those. */
  private static byte[] own(byte[] test, Outputs outputs, Purpose purpose, Consumer<String> notes)
      throws IOException, RefusedUpdateException {
    List<CheckedOutput> calls = new ArrayList<>(outputs.all());
    calls.removeIf(call -> call.text().isBlank());
    while (true) {
      TestDocument text = outputs.document(test);
      OwnLayout layout = new OwnLayout(text, outputs, purpose);
      Set<String> byHand = layout.handWrittenPrefixes();
      List<CheckBlock> blocks = layout.write(calls);
      CheckVerifier verifier = new CheckVerifier(text, outputs);
      List<CheckedOutput> clashing = new ArrayList<>();
      for (CheckedOutput call : calls) {
        if (call.prefixes().stream().anyMatch(byHand::contains) && !verifier.passes(call)) {
          clashing.add(call);
        }
      }
      if (clashing.isEmpty() || clashing.size() == calls.size()) {
        verifier.requireOutput();
        try {
          verifier.requirePasses(outputs.all());
        } catch (RefusedUpdateException e) {
          throw clashing.isEmpty()
              ? e
              : new RefusedUpdateException(
                  e.getMessage()
                      + "\nHand-written checks of the same prefix are in the way; remove them, or give them a RUN line of their own");
        }
        verifier.requireFailureOnNothing(calls);
        verifier.requireNothingHidden(blocks, purpose);
        return text.bytes();
      }
      calls.removeAll(clashing);
      clashing.forEach(call -> notes.accept(call.place() + " is left to its hand-written checks"));
    }
  }
}
