package dev.varve.app.packaging;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NativeLibrariesTest {
  private static final List<String> ENTRIES =
      List.of(
          "a/B.class",
          "libglass.so",
          "glass.dll",
          "libduckdb_java.so_linux_amd64",
          "libduckdb_java.so_macos_arm64",
          "libduckdb_java.so_windows_amd64",
          "Linux/x86_64/s.so",
          "Linux/x86/s.so",
          "Linux-Musl/x86_64/s.so",
          "freebsd/amd64/z.so",
          "darwin/x86_64/z.dylib",
          "jni/aarch_64/a.dylib",
          "win32-x86-64/j.dll",
          "aix-ppc/j.a");

  @ParameterizedTest
  @CsvSource({
    "Linux, amd64, libglass.so libduckdb_java.so_linux_amd64 Linux/x86_64/s.so",
    "Mac OS X, aarch64, libduckdb_java.so_macos_arm64 jni/aarch_64/a.dylib",
    "Windows 11, amd64, glass.dll libduckdb_java.so_windows_amd64 win32-x86-64/j.dll"
  })
  void eachPlatformKeepsOnlyItsOwn(String system, String processor, String kept) {
    assertThat(
            ENTRIES.stream()
                .filter(entry -> !NativeLibraries.isForeign(entry, system, processor))
                .collect(joining(" ")))
        .isEqualTo("a/B.class " + kept);
  }
}
