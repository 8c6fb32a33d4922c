package dev.varve.app.packaging;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Prints the licences and notices that jars carry, each text once. */
public final class Notices {
  private static final Pattern LEGAL =
      Pattern.compile("(?i)(?!.*\\.class$)(.*/)?[^/]*(licen[sc]e|notice)[^/]*");

  private Notices() {}

  /** Takes jars. */
  public static void main(String[] args) throws IOException {
    Map<String, Set<String>> jarsByText = new LinkedHashMap<>();
    for (String name : args) {
      try (ZipFile jar = new ZipFile(name)) {
        for (ZipEntry entry :
            jar.stream().filter(found -> LEGAL.matcher(found.getName()).matches()).toList()) {
          jarsByText
              .computeIfAbsent(
                  new String(jar.getInputStream(entry).readAllBytes(), UTF_8).strip(),
                  text -> new TreeSet<>())
              .add(Path.of(name).getFileName().toString());
        }
      }
    }
    jarsByText.forEach(
        (text, jars) ->
            System.out.println(
                "\n" + "=".repeat(78) + "\nFrom " + String.join(", ", jars) + "\n\n" + text));
  }
}
