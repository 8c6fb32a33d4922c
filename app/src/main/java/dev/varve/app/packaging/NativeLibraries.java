package dev.varve.app.packaging;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** Takes other platforms' native libraries out of the jars in a folder. */
public final class NativeLibraries {
  private static final Pattern NATIVE = Pattern.compile("\\.(so(_\\w+)?|dll|dylib|jnilib|a)$");
  private static final Pattern ANY_PROCESSOR =
      Pattern.compile(
          "x86|i386|amd64|arm|aarch|ppc|s390|mips|riscv|loong|sparc|(linux|windows)(32|64)");

  private NativeLibraries() {}

  /** Takes jars, which it replaces. */
  public static void main(String[] args) throws IOException {
    for (String jar : args) {
      slim(Path.of(jar), System.getProperty("os.name"), System.getProperty("os.arch"));
    }
  }

  static boolean isForeign(String entry, String system, String processor) {
    String name = entry.toLowerCase(Locale.ROOT);
    boolean rightSystem =
        name.matches(
            system.startsWith("Windows")
                ? ".*(\\.dll|\\.so_windows_\\w+)"
                : system.startsWith("Mac")
                    ? ".*(\\.dylib|\\.jnilib|\\.so_macos_\\w+)"
                    : "(?!.*(bsd|sunos|aix|musl|android)).*\\.so(_linux_\\w+)?");
    boolean rightProcessor =
        !ANY_PROCESSOR.matcher(name).find()
            || name.matches(
                processor.equals("aarch64")
                    ? ".*(aarch_?64|arm64).*"
                    : ".*(amd64|x86[_-]64|linux64|windows64).*");
    return NATIVE.matcher(name).find() && !(rightSystem && rightProcessor);
  }

  private static void slim(Path jar, String system, String processor) throws IOException {
    Path slimmed = jar.resolveSibling(jar.getFileName() + ".new");
    try (ZipFile in = new ZipFile(jar.toFile())) {
      List<? extends ZipEntry> kept =
          in.stream().filter(entry -> !isForeign(entry.getName(), system, processor)).toList();
      if (kept.size() == in.size()) {
        return;
      }
      try (ZipOutputStream out =
          new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(slimmed)))) {
        // A package compresses the whole far better than a jar does each class.
        out.setLevel(Deflater.NO_COMPRESSION);
        for (ZipEntry entry : kept) {
          // DuckDB would copy its library out at every start, unless the jar has none and it lies
          // beside.
          if (entry.getName().startsWith("libduckdb_java.so_")) {
            Files.copy(in.getInputStream(entry), jar.resolveSibling(entry.getName()));
          } else {
            out.putNextEntry(new ZipEntry(entry.getName()));
            in.getInputStream(entry).transferTo(out);
          }
        }
      }
    }
    Files.move(slimmed, jar, StandardCopyOption.REPLACE_EXISTING);
  }
}
