package dev.jlit.runner.shell.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PathStateTest {
  @TempDir Path folder;

  @Test
  void aChangeWithinOneTickOfTheClockIsSeen() throws IOException {
    Path file = Files.writeString(folder.resolve("a"), "1");
    FileTime fresh = FileTime.from(Instant.now().plusSeconds(600));
    PathState ofFile = PathState.of(Files.setLastModifiedTime(file, fresh).toFile());
    PathState ofFolder = PathState.of(Files.setLastModifiedTime(folder, fresh).toFile());
    assertThat(List.of(ofFile, ofFolder)).allMatch(PathState::stillHolds);

    Files.setLastModifiedTime(Files.writeString(file, "2"), fresh);
    Files.createFile(folder.resolve("b"));
    Files.setLastModifiedTime(folder, fresh);

    assertThat(List.of(ofFile, ofFolder)).noneMatch(PathState::stillHolds);
  }

  @Test
  void aFreshFileThatIsTooLargeToCompareCountsAsChanged() throws IOException {
    Path file = Files.write(folder.resolve("a"), new byte[5 << 20]);
    Files.setLastModifiedTime(file, FileTime.from(Instant.now().plusSeconds(600)));
    assertThat(PathState.of(file.toFile()).stillHolds()).isFalse();

    Files.setLastModifiedTime(file, FileTime.from(Instant.now().minusSeconds(600)));
    assertThat(PathState.of(file.toFile()).stillHolds()).isTrue();
  }
}
