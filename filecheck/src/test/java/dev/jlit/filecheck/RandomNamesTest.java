package dev.jlit.filecheck;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RandomNamesTest {
  @Test
  void theWordsFoundDoNotDependOnATemporaryName() {
    FileCheck checks =
        FileCheck.compile("CHECK: --image3=kind=elf,sm=60{{.*}}", Options.builder().build());
    Set<String> found = new HashSet<>();
    for (String name :
        List.of("60f3a9c1d2e4b5a6", "6012345678901234", "6a", "ab60", "601234", "c0ffee")) {
      String input =
          "\"pack\" \"--image=profile=sm_60,file=/tmp/lit-tmp-%s/k-%1$s.o\"\n".formatted(name);
      found.add(checks.check(input).mismatches().get(0).found());
    }
    assertThat(found).singleElement().asString().contains("--image").doesNotContain("tmp");
  }
}
