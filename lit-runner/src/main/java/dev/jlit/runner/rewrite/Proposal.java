package dev.jlit.runner.rewrite;

import dev.jlit.runner.rewrite.text.PendingEdits;
import dev.jlit.runner.suite.config.TestCase;
import java.util.List;

/**
 * Edits, and the tests that decide whether they are kept.
 *
 * @param mustPass the tests for whose sake the files change
 * @param mustNotFail others that read those files
 */
public record Proposal(PendingEdits drafts, List<TestCase> mustPass, List<TestCase> mustNotFail) {}
