/** What both shells share: their options, the calls of FileCheck, and the lack of a verdict. */
@NullMarked
package dev.jlit.runner.shell.common;

import org.jspecify.annotations.NullMarked;
