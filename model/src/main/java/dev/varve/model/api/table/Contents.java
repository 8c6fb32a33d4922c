package dev.varve.model.api.table;

import dev.varve.model.api.scan.Condition;
import dev.varve.model.api.scan.FileSplit;
import dev.varve.model.api.scan.Split;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The files of one version. Reads metadata on first use, and is safe to share across threads. */
public interface Contents {
  List<FileSplit> splits();

  /** Those that can hold a row which meets the condition. */
  default List<FileSplit> splits(Condition condition) {
    return condition.prune(splits());
  }

  /** The splits, or groups of them that are planned only when they are opened. */
  default List<? extends Split> parts() {
    return splits();
  }

  List<TableFile> files();

  /** Where one of its files should lie; empty if the table may not read there. */
  default Optional<Path> locate(TableFile file) {
    return Optional.empty();
  }

  Partitioning partitioning();

  /** Every file without which the version cannot be read or restored, metadata included. */
  List<Path> neededFiles();

  default Optional<String> caveat() {
    return Optional.empty();
  }
}
