package dev.varve.model.format.delta.metadata;

import io.delta.kernel.data.Row;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import io.delta.kernel.internal.util.VectorUtils;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A data file that a version holds.
 *
 * @param records the rows in the file, deleted ones included; -1 if its statistics do not say
 * @param source the commit or checkpoint that lists it, where Kernel has said so
 */
public record LiveFile(
    AddFile add,
    String path,
    @Nullable DeletionVectorDescriptor vector,
    long records,
    @Nullable String source) {
  public static LiveFile of(Row row) {
    return of(row, null);
  }

  public static LiveFile of(Row row, @Nullable String source) {
    AddFile add = new AddFile(row);
    return new LiveFile(
        add,
        add.getPath(),
        add.getDeletionVector().orElse(null),
        add.getStatsJson().map(Commit::recordsIn).orElse(-1L),
        source);
  }

  /** The same file with another deletion vector is another entry of the table. */
  public String identity() {
    return vector == null ? path : path + " " + vector.getUniqueId();
  }

  /** Equal only for the same rows: a commit can give an entry other partition values. */
  public String rowsIdentity() {
    return identity()
        + new TreeMap<>(VectorUtils.<String, String>toJavaMap(add.getPartitionValues())).values();
  }

  public long deleted() {
    return vector == null ? 0 : vector.getCardinality();
  }

  public Commit.FileSize size() {
    return new Commit.FileSize(
        records < 0 ? -1 : records - deleted(), add.getSize(), add.getModificationTime());
  }
}
