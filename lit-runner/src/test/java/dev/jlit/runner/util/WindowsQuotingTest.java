package dev.jlit.runner.util;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** That programs read these words back is shown under Wine, by .ci/windows. */
class WindowsQuotingTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          C:\\a\\b | C:\\a\\b       | C:\\a\\b
          ''       | ""             | ""
          -DA="b"  | "-DA=\\"b\\""  | "-DA=\\"b\\""
          a\\"b    | "a\\\\\\"b"    | "a\\\\\\"b"
          a b\\    | a b\\          | "a b\\\\"
          ^a&b$    | ^a&b$          | "^a&b$"
          """)
  void quotesAndTheBackslashesBeforeThemAreEscaped(String text, String forProcess, String typed) {
    assertThat(WindowsQuoting.forProcess(text, false)).isEqualTo(forProcess);
    assertThat(WindowsQuoting.forShell(text)).isEqualTo(typed);
  }
}
