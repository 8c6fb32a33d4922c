package dev.varve.model.ops.find;

import dev.varve.model.Progress;
import dev.varve.model.api.table.Version;

/** Takes one figure from many versions, reading no split twice. */
public interface Measure extends AutoCloseable {
  Reading read(Version version, Progress progress);

  @Override
  default void close() {}
}
