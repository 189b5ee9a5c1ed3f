package dev.jlit.runner.os.warm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A command's strings, as the bytes that a cold start would hand to the kernel. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record CommandText(List<byte[]> arguments, List<byte[]> variables, byte[] folder) {
  /** The kernel maps 128 KiB of stack at the start, and another process cannot make it grow. */
  private static final int MAX_BYTES = 96 << 10;

  private static final boolean JVM_WRITES_UTF_8 =
      Charset.defaultCharset().equals(UTF_8)
          && "UTF-8".equals(System.getProperty("sun.jnu.encoding"));

  static CommandText of(List<String> argv, Map<String, String> environment, String folder)
      throws MustStartCold {
    List<byte[]> arguments = new ArrayList<>();
    for (String argument : argv) {
      arguments.add(encode(argument));
    }
    List<byte[]> variables = new ArrayList<>();
    for (Map.Entry<String, String> variable : environment.entrySet()) {
      variables.add(encode(variable.getKey() + "=" + variable.getValue()));
    }
    CommandText text = new CommandText(arguments, variables, encode(folder));
    if (text.size() > MAX_BYTES) {
      throw new MustStartCold("the command is too long");
    }
    return text;
  }

  static byte[] encode(String text) throws MustStartCold {
    byte[] bytes = text.getBytes(UTF_8);
    if (text.indexOf('\0') >= 0 || (bytes.length != text.length() && !JVM_WRITES_UTF_8)) {
      throw new MustStartCold("the command holds a character that Java would not pass on");
    }
    return bytes;
  }

  /** The bytes that the strings take, each with its NUL and a pointer to it. */
  int size() {
    long size = folder.length + 1L;
    for (List<byte[]> strings : List.of(arguments, variables)) {
      for (byte[] string : strings) {
        size += string.length + 1 + NativeBlock.WORD;
      }
    }
    return (int) Math.min(size, Integer.MAX_VALUE);
  }
}
