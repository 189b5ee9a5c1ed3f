/** The public API of the FileCheck engine: compile a check file once, then check any input. */
@NullMarked
package dev.jlit.filecheck;

import org.jspecify.annotations.NullMarked;
