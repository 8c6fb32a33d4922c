package dev.varve.model;

import dev.varve.model.format.paimon.PaimonFixture;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/**
 * What commit 5489cae, which defines format version 1, wrote. Each table but "branch" was rolled
 * back last, and has the rows 1|a and 2|b on main.
 *
 * <ul>
 *   <li>append, vectors, changelog: Paimon tables with the guard tags of one rollback
 *   <li>thrice: with those of three, and a tag between
 *   <li>branch: with a branch dev, which also has 5|dev, and the tag base-of-dev
 *   <li>iceberg, delta: with a revert and a rollback that took a column away
 *   <li>user: settings, connections and a journal
 * </ul>
 */
public final class FormatVersion1 {
  private FormatVersion1() {}

  public static Path copy(String name, Path target) {
    try (ZipInputStream zip =
        new ZipInputStream(FormatVersion1.class.getResourceAsStream("format-version-1.zip"))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        if (entry.getName().startsWith(name + "/")) {
          Path file = target.resolve(entry.getName().substring(name.length() + 1));
          Files.createDirectories(file.getParent());
          Files.copy(zip, file);
        }
      }
      return target;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static PaimonFixture paimon(String name, Path target) {
    return new PaimonFixture(copy(name, target), "main");
  }
}
