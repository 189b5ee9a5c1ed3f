package dev.jlit.runner.command;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * What a process would have been given. The streams belong to this call, and need not be closed.
 *
 * @param args the arguments, without the command's name
 * @param folder the working folder, against which relative paths must be resolved
 */
public record Invocation(
    List<String> args,
    Path folder,
    Map<String, String> environment,
    InputStream stdin,
    OutputStream stdout,
    OutputStream stderr) {}
