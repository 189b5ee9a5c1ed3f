package dev.jlit.filecheck.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;

/**
 * Keeps the bytes of an argument in a string. A byte that is not UTF-8 becomes a lone surrogate
 * from U+DC80 to U+DCFF, as with Python's {@code surrogateescape}.
 */
public final class EscapedBytes {
  private static final int ESCAPE = 0xDC00;

  private EscapedBytes() {}

  public static String decode(byte[] bytes, int length) {
    CharsetDecoder decoder = UTF_8.newDecoder();
    ByteBuffer in = ByteBuffer.wrap(bytes, 0, length);
    CharBuffer out = CharBuffer.allocate(length);
    while (decoder.decode(in, out, true).isError()) {
      out.put((char) (ESCAPE + (in.get() & 0xFF)));
    }
    return out.flip().toString();
  }

  public static byte[] encode(String text) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    int start = 0;
    for (int at = nextEscape(text, 0); at >= 0; at = nextEscape(text, start)) {
      bytes.writeBytes(text.substring(start, at).getBytes(UTF_8));
      bytes.write(text.charAt(at) - ESCAPE);
      start = at + 1;
    }
    bytes.writeBytes(text.substring(start).getBytes(UTF_8));
    return bytes.toByteArray();
  }

  /** Whether the text stands for bytes that are not UTF-8. */
  public static boolean occurIn(String text) {
    return nextEscape(text, 0) >= 0;
  }

  private static int nextEscape(String text, int from) {
    for (int at = from; at < text.length(); ) {
      int c = text.codePointAt(at);
      if (c >= ESCAPE + 0x80 && c <= ESCAPE + 0xFF) {
        return at;
      }
      at += Character.charCount(c);
    }
    return -1;
  }
}
