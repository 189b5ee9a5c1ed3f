/**
 * Spares tools their loader and constructors: loads each once, holds it at {@code main} under
 * ptrace, and forks it for each command. Whatever could make that differ from a plain start is a
 * {@link dev.jlit.runner.os.warm.MustStartCold}. The same system calls also give other programs a
 * cheaper start than the JDK's.
 *
 * <p>Only {@code Syscall} and {@code Registers} know the processor, and only {@code Libc}, {@code
 * Spawn} and {@code JnaLoader} know JNA.
 */
@NullMarked
package dev.jlit.runner.os.warm;

import org.jspecify.annotations.NullMarked;
