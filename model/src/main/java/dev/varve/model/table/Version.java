package dev.varve.model.table;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One state of a table: a snapshot, the schema to see it under, and the way to its rows.
 *
 * @param snapshot null for a table that has none yet
 */
public record Version(@Nullable Snapshot snapshot, Schema schema, Contents contents)
    implements Relation {
  @Override
  public List<FileSplit> splits() {
    return contents.splits();
  }

  @Override
  public List<? extends Split> parts() {
    return contents.parts();
  }

  @Override
  public Optional<String> caveat() {
    return contents.caveat();
  }
}
