package dev.jlit.runner.suite.config;

import java.util.List;

/**
 * What a format adds to the RUN lines of its tests.
 *
 * @param external whether bash runs the lines, rather than the internal shell
 * @param extraSubstitutions applied before the config's own
 * @param preamble commands that run before the first RUN line
 */
public record ScriptSettings(
    boolean external, List<Substitution> extraSubstitutions, List<String> preamble) {}
