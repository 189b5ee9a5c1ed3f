package dev.jlit.runner.rewrite.repair;

import dev.jlit.filecheck.Check;
import dev.jlit.filecheck.Failure;
import dev.jlit.filecheck.Mismatch;
import dev.jlit.filecheck.Position;
import dev.jlit.filecheck.Result;
import dev.jlit.filecheck.explain.Comparison;
import dev.jlit.filecheck.explain.Comparison.Piece;
import dev.jlit.filecheck.explain.Explanation;
import dev.jlit.runner.rewrite.repair.RecordedTest.CheckUse;
import dev.jlit.runner.rewrite.text.LocalPaths;
import dev.jlit.runner.rewrite.text.RefusedUpdateException;
import dev.jlit.runner.suite.script.DirectiveLine;
import java.io.IOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Edits one check file until the calls that read it pass on what they received. */
final class CheckRepair {
  private static final int WITNESSES = 2;
  private static final int NO_LINE = -WITNESSES;

  private final RepairedFile draft;
  private final NotGuard notGuard = new NotGuard();

  private CheckRepair(RepairedFile draft) {
    this.draft = draft;
  }

  /** Calls of failed tests may edit it. Each other call must pass if it did before. */
  static RepairedFile repair(String name, byte[] original, List<CheckUse> uses)
      throws IOException, RefusedUpdateException {
    CheckRepair repair = new CheckRepair(new RepairedFile(name, original));
    IdentityHashMap<CheckUse, Integer> passedAfter = new IdentityHashMap<>();
    for (CheckUse use : uses) {
      if (use.subject().failed()) {
        repair.new Caller(use).satisfy();
        passedAfter.put(use, repair.draft.edits());
      } else if (use.call().replay(original).passed()) {
        passedAfter.put(use, 0);
      }
    }
    for (CheckUse use : uses) {
      if (passedAfter.getOrDefault(use, Integer.MAX_VALUE) < repair.draft.edits()) {
        repair.new Caller(use).requirePass();
      }
    }
    repair.notGuard.approve(repair.draft, uses.stream().map(use -> use.call().options()).toList());
    return repair.draft;
  }

  /** A label also fails where the last check of its block has matched past it. */
  private static boolean isLostLabel(Failure failure) {
    Explanation why = failure.explanation();
    return failure.check().kind() == Check.Kind.LABEL
        && why != null
        && why.cause() != Explanation.Cause.TAKEN
        && why.cause() != Explanation.Cause.EARLIER;
  }

  /** The work for one call. */
  private final class Caller {
    private final CheckUse use;
    private final LocalPaths localPaths;
    private final LineShifts shifts;

    /** The last line whose mismatch in this round is only the echo of a removal. */
    private int stumblesUpTo = NO_LINE;

    Caller(CheckUse use) {
      this.use = use;
      this.localPaths = new LocalPaths(use.subject().test().paths());
      this.shifts = new LineShifts(use.call(), draft);
    }

    void requirePass() throws IOException, RefusedUpdateException {
      Result result = use.call().replay(draft.bytes());
      if (!result.passed()) {
        Failure failure = due(result).get(0).failure();
        refuseIfShared(failure.check());
        throw new RefusedUpdateException(
            "the new text would make %s fail at %s".formatted(use.place(), name(failure.check())));
      }
    }

    /** A round repairs mismatches for as long as each one leaves the next certain. */
    void satisfy() throws IOException, RefusedUpdateException {
      for (Result result = use.call().replay(draft.bytes());
          !result.passed();
          result = use.call().replay(draft.bytes())) {
        use.subject().refuseIfInterrupted();
        OtherFailures.refuseFailedProducer(use.subject(), use.call().site());
        List<Mismatch> due = due(result);
        stumblesUpTo = NO_LINE;
        repair(due.get(0).failure());
        for (Mismatch mismatch : due.subList(1, due.size())) {
          if (!tryToRepair(mismatch)) {
            break;
          }
        }
      }
    }

    /** Labels come first, since the checks of a block that lost its label search the wrong text. */
    private List<Mismatch> due(Result result) throws RefusedUpdateException {
      if (result.mismatches().isEmpty()) {
        String why = result.problem() == null ? "" : ": " + result.problem().message();
        throw new RefusedUpdateException("no directive is at fault at " + use.place() + why);
      }
      List<Mismatch> labels = new ArrayList<>(result.mismatches());
      labels.removeIf(mismatch -> !isLostLabel(mismatch.failure()));
      return labels.isEmpty() ? result.mismatches() : labels;
    }

    /** What is refused here is looked at again in the next round, on firmer ground. */
    private boolean tryToRepair(Mismatch mismatch) throws IOException {
      Position position = mismatch.failure().check().position();
      if (position == null) {
        return false;
      }
      // The search took the removed checks for changed ones, and stumbles until it is back in step.
      boolean isNear = position.line() <= stumblesUpTo + WITNESSES;
      if (position.line() <= stumblesUpTo || (isNear && !mismatch.certain())) {
        stumblesUpTo = Math.max(stumblesUpTo, position.line());
        return true;
      } else if (isNear || !mismatch.certain()) {
        return false;
      }
      try {
        repair(mismatch.failure());
        return true;
      } catch (RefusedUpdateException later) {
        return false;
      }
    }

    private void repair(Failure failure) throws IOException, RefusedUpdateException {
      Check check = failure.check();
      refuseIfShared(check);
      try {
        if (check.kind() == Check.Kind.NOT) {
          throw new RefusedUpdateException("a negative check is never changed");
        }
        int line = Objects.requireNonNull(check.position()).line();
        Optional<DirectiveLine> directive =
            DirectiveLine.in(draft.text(line), use.call().options());
        if (directive.isEmpty()
            || !directive.get().prefix().equals(check.prefix())
            || directive.get().kind() != check.kind()) {
          throw new RefusedUpdateException("its line is not UTF-8, or does not end in a line feed");
        }
        edit(failure, line, directive.get());
      } catch (RefusedUpdateException e) {
        throw new RefusedUpdateException(name(check) + ": " + e.getMessage());
      }
    }

    private void edit(Failure failure, int line, DirectiveLine directive)
        throws IOException, RefusedUpdateException {
      List<String> gained = shifts.gained(failure);
      if (!gained.isEmpty()) {
        List<String> checks = shifts.checksFor(gained, line, directive, localPaths);
        draft.insertAbove(line, directive, checks, use.place());
        gained.forEach(text -> respelt("", text, "", "", List.of()));
        return;
      }
      int lost = shifts.lost(failure, line, directive);
      for (int i = 0; i < lost; i++) {
        draft.replace(line + i, directive, List.of(), use.place());
      }
      if (lost > 0) {
        stumblesUpTo = line + lost - 1;
        return;
      }
      Comparison closest = RepairGuard.approve(failure, localPaths);
      List<Piece> pieces = closest.pieces();
      draft.replace(
          line, directive, List.of(CheckRewriter.rewrite(directive, pieces)), use.place());
      StringBuilder was = new StringBuilder();
      for (Piece piece : pieces) {
        was.append(piece.verdict() == Comparison.Verdict.SAME ? piece.actual() : piece.expected());
      }
      respelt(
          was.toString(),
          RepairGuard.actual(pieces),
          closest.before(),
          closest.after(),
          WordChange.of(pieces));
    }

    private void respelt(
        String was, String now, String before, String after, List<WordChange> words) {
      notGuard.add(new NotGuard.Respelling(was, now, before, after, words, use.call().options()));
    }

    private void refuseIfShared(Check check) throws RefusedUpdateException {
      Position position = check.position();
      String editor = position == null ? null : draft.editorOf(position.line());
      if (editor != null && !editor.equals(use.place())) {
        throw RefusedUpdateException.conflict(name(check), editor, use.place());
      }
    }

    private String name(Check check) {
      Position position = check.position();
      return position == null
          ? "--implicit-check-not at " + use.place()
          : draft.place(position.line()) + ": " + check.name();
    }
  }
}
