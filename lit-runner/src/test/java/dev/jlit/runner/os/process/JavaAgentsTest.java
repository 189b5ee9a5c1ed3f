package dev.jlit.runner.os.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class JavaAgentsTest {
  @Test
  void everyJvmAddsToJacocosOneFileFromAnyFolder() {
    Path here = Path.of("").toAbsolutePath();
    assertThat(JavaAgents.forChild("-javaagent:jacocoagent.jar=destfile=a,b.exec,append=false"))
        .contains(
            "-javaagent:%s/jacocoagent.jar=destfile=%s/a,b.exec,append=true".formatted(here, here));
  }

  @Test
  void anAgentThatServesOneConnectionStaysBehind() {
    assertThat(JavaAgents.forChild("-javaagent:/jacocoagent.jar=output=tcpserver")).isEmpty();
    assertThat(JavaAgents.forChild("-javaagent:/idea/lib/idea_rt.jar=40001:/idea/bin")).isEmpty();
  }
}
