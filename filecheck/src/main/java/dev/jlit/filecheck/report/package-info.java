/**
 * Prints findings and errors as LLVM's FileCheck does, with the annotated input dump. Not part of
 * the public API.
 */
@NullMarked
package dev.jlit.filecheck.report;

import org.jspecify.annotations.NullMarked;
