package dev.varve.model.ops.diff;

import dev.varve.model.api.table.Partitioning;
import dev.varve.model.api.table.Version;
import dev.varve.model.types.SchemaDiff;

/** How the schema and the partitioning of one version differ from another's. */
public record Comparison(
    SchemaDiff schema, Partitioning partitioningBefore, Partitioning partitioningAfter) {
  public static Comparison between(Version before, Version after) {
    return new Comparison(
        SchemaDiff.between(before.schema(), after.schema()),
        before.contents().partitioning(),
        after.contents().partitioning());
  }

  public boolean partitioningChanged() {
    return !partitioningBefore.identity().equals(partitioningAfter.identity());
  }
}
