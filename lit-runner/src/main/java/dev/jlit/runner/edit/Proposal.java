package dev.jlit.runner.edit;

import dev.jlit.runner.config.TestCase;
import java.util.List;

/**
 * Edits, and the tests that decide whether they are kept.
 *
 * @param mustPass the tests for whose sake the files change
 * @param mustNotFail others that read those files
 */
public record Proposal(Drafts drafts, List<TestCase> mustPass, List<TestCase> mustNotFail) {}
