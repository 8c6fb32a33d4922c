package dev.varve.model.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.model.Words;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.LongSupplier;

/** The files in which writers note the newest version. */
public final class Hints {
  private static final int MOST_BYTES = 64;

  /** Some writers put a time there. */
  private static final int MOST_VERSIONS_AHEAD = 1_000_000;

  private Hints() {}

  /**
   * Says so if the hint names a version after the highest that the folder has.
   *
   * @param highestNow looks again, since a writer may have committed meanwhile
   */
  public static Optional<String> ahead(
      Path hint, long highest, LongFunction<Path> fileOf, LongSupplier highestNow) {
    return number(hint)
        .filter(
            version ->
                version > highest
                    && version - highest < MOST_VERSIONS_AHEAD
                    && version > highestNow.getAsLong())
        .map(version -> missing(fileOf.apply(version), hint));
  }

  public static String missing(Path file, Path witness) {
    return "The newest state may be missing: "
        + witness.getFileName()
        + " tells of "
        + file
        + ", which is not there. This is the state before it.";
  }

  private static Optional<Long> number(Path hint) {
    try (InputStream in = Files.newInputStream(hint)) {
      return Words.pastedNumber(new String(in.readNBytes(MOST_BYTES), UTF_8));
    } catch (IOException none) {
      return Optional.empty();
    }
  }
}
