package dev.jlit.filecheck.syntax;

import java.util.List;

/**
 * A parsed check file. Safe to share between threads.
 *
 * @param directives in order, with the implicit NOTs in each gap; the last one is ordered
 * @param variables every variable that is mentioned, by index
 */
public record CheckFile(
    List<Directive> directives, List<Variable> variables, Definitions definitions) {}
