package dev.jlit.runner.toolchain.functions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.toolchain.functions.AssemblerOutput.Complaint;
import java.util.List;
import org.junit.jupiter.api.Test;

class MachineCodeTest {
  @Test
  void aFunctionOfMirIsOneDocumentAndItsIrIsNone() {
    List<FunctionText> found =
        Functions.of(
            """
            --- |
              define void @f() {
                ret void
              }
            ...
            ---
            name:            'a b'
            alignment:       1
            body:             |
              bb.0:
                RET 0
            ...
            ---
            name:            cut
            body:             |
            """);
    assertThat(found).extracting(FunctionText::name).containsExactly("a b");
    assertThat(found.get(0).heading()).hasSize(3);
    assertThat(found.get(0).body()).containsExactly("  bb.0:", "    RET 0");
  }

  @Test
  void anAssemblersComplaintsComeApartFromWhatItEmits() {
    AssemblerOutput output =
        AssemblerOutput.of(
            """
            C:\\a.s:3:1: error: invalid instruction
            foo
            ^
            <stdin>:5:2: warning: deprecated
             old
             ^~~

            \ts_branch l ; encoding: [A,A,0x82,0xbf]
                         ;   fixup A - offset: 0
            \told
            """);
    assertThat(output.complaints()).extracting(Complaint::line).containsExactly(3, 5);
    assertThat(output.complaints()).extracting(Complaint::rejects).containsExactly(true, false);
    assertThat(output.emitted()).extracting(List::size).containsExactly(2, 1);
  }
}
