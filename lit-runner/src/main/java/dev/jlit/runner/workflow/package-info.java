/**
 * One run from opening to reports, and the table of the settings that shape it. Every front end
 * goes through here.
 */
@NullMarked
package dev.jlit.runner.workflow;

import org.jspecify.annotations.NullMarked;
