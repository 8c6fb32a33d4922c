package dev.varve.app.settings;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SettingsFileTest {
  @TempDir Path folder;

  @Test
  void formatVersionOneOpensWholeAndKeepsUnknownKeys() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("settings.json"),
            "{\"version\":1,\"recent\":[\"/a\"],\"localTime\":true,\"dark\":true,\"later\":7}");

    new SettingsFile(file).update(settings -> settings.withRecent(Path.of("/b")));

    assertThat(new SettingsFile(file).read())
        .isEqualTo(new Settings(List.of(Path.of("/b"), Path.of("/a")), true, true));
    assertThat(file).content().contains("later");
  }

  @Test
  void aDamagedFileIsSetAside() throws IOException {
    Path file = Files.writeString(folder.resolve("settings.json"), "{\"recent\": [");

    new SettingsFile(file).update(settings -> settings.withRecent(Path.of("/b")));

    assertThat(new SettingsFile(file).read().recent()).containsExactly(Path.of("/b"));
    assertThat(folder).isDirectoryContaining("glob:**/settings.damaged-*.json");
  }

  @Test
  void aLaterReleasesFileIsLeftAlone() throws IOException {
    Path file = Files.writeString(folder.resolve("settings.json"), "{\"version\":2}");

    new SettingsFile(file).update(settings -> settings.withRecent(Path.of("/b")));

    assertThat(file).hasContent("{\"version\":2}");
  }
}
