package dev.varve.model.api;

import dev.varve.model.api.table.Access;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;

/** The adapter for one table format. Adapters are found with {@link java.util.ServiceLoader}. */
public interface TableFormat {
  /** What marks a table of this format, to follow "Looked for". */
  String signature();

  boolean isTable(Path folder);

  /**
   * @param named what the user pointed at: the folder, or something inside it
   */
  Table open(Path folder, Path named, Access access);

  /** Where this format's sample table lies in a warehouse. */
  Path samplePath();

  /**
   * Writes the sample into a new folder, with a history that ends last night.
   *
   * @param finalFolder where it will be moved to
   */
  void writeSample(Path folder, Path finalFolder, Instant now) throws IOException;
}
