package dev.varve.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@EnabledOnOs(OS.LINUX)
class LauncherTest {
  @TempDir Path jdk;

  @ParameterizedTest
  @CsvSource({
    "1.8.0_402, Java 8 is too old",
    "11.0.2, Java 11 is too old",
    "17.0.1, there is no display"
  })
  void saysInOneLineWhatIsMissing(String version, String words) throws Exception {
    Path java = Files.createDirectory(jdk.resolve("bin")).resolve("java");
    Files.writeString(java, "#!/bin/sh\necho 'openjdk version \"" + version + "\"' >&2\n");
    assertThat(java.toFile().setExecutable(true)).isTrue();
    ProcessBuilder launcher = new ProcessBuilder("../varve");
    launcher.environment().put("JAVA_HOME", jdk.toString());
    launcher.environment().remove("DISPLAY");

    Process process = launcher.start();

    assertThat(new String(process.getErrorStream().readAllBytes(), UTF_8))
        .contains(words)
        .hasLineCount(1);
    assertThat(process.waitFor()).isEqualTo(1);
  }
}
