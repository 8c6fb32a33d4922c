package dev.varve.model.format.iceberg.read;

import static java.util.stream.Collectors.toMap;

import dev.varve.model.VarveException;
import dev.varve.model.api.scan.Bounds;
import dev.varve.model.api.scan.ColumnStats;
import dev.varve.model.format.iceberg.metadata.IcebergValues;
import dev.varve.model.net.RemoteException;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.GenericDataUtil;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The statistics that a manifest holds for its files, read one column at a time. */
final class IcebergStatistics {
  private record Entry(
      long records,
      @Nullable Long nulls,
      @Nullable Object lower,
      @Nullable Object upper,
      Bounds bounds) {}

  private static final Logger LOG = LoggerFactory.getLogger(IcebergStatistics.class);
  private static final Entry UNKNOWN = new Entry(-1, null, null, null, Bounds.UNKNOWN);

  private final Schema schema;
  private final boolean hasImports;
  private final IntFunction<List<DataFile>> planWithStats;
  private final Map<Integer, Map<String, Entry>> entriesByColumn = new ConcurrentHashMap<>();

  /**
   * @param hasImports whether some files may be of another writer's making
   */
  IcebergStatistics(Schema schema, boolean hasImports, IntFunction<List<DataFile>> planWithStats) {
    this.schema = schema;
    this.hasImports = hasImports;
    this.planWithStats = planWithStats;
  }

  Optional<ColumnStats> of(FileScanTask task, Field column) {
    Entry entry = entry(task.file(), column);
    return ColumnStats.recorded(
        column.type(),
        entry.records,
        entry.nulls,
        entry.lower,
        entry.upper,
        !task.deletes().isEmpty());
  }

  /** A bound does not state its scale, and an imported file's may not be the table's. */
  Bounds bounds(DataFile file, Field column) {
    return !ColumnStats.hasRange(column.type())
            || (hasImports && column.type() instanceof DataType.Decimal)
        ? Bounds.UNKNOWN
        : entry(file, column).bounds;
  }

  private Entry entry(DataFile file, Field column) {
    return entriesByColumn
        .computeIfAbsent(column.id(), unused -> entries(column))
        .getOrDefault(file.location(), UNKNOWN);
  }

  /** BigQuery writes statistics in a form that the library cannot read. */
  private Map<String, Entry> entries(Field column) {
    try {
      return planWithStats.apply(column.id()).stream()
          .collect(toMap(DataFile::location, found -> read(found, column), (one, again) -> one));
    } catch (VarveException e) {
      RemoteException.rethrowIfBehind(e);
      LOG.debug("The statistics of {} cannot be read", column.name(), e);
      return Map.of();
    }
  }

  private Entry read(DataFile file, Field column) {
    int id = column.id();
    Long nulls = file.nullValueCounts() == null ? null : file.nullValueCounts().get(id);
    Object lower = bound(file.lowerBounds(), id);
    Object upper = bound(file.upperBounds(), id);
    boolean mayBeNaN =
        file.nanValueCounts() == null || file.nanValueCounts().getOrDefault(id, 1L) > 0;
    return new Entry(
        file.recordCount(),
        nulls,
        lower,
        upper,
        Bounds.of(
            column.type(),
            ColumnStats.recorded(column.type(), file.recordCount(), nulls, lower, upper, false),
            mayBeNaN));
  }

  private @Nullable Object bound(@Nullable Map<Integer, ByteBuffer> bounds, int id) {
    Type type = schema.findType(id);
    ByteBuffer bytes = bounds == null ? null : bounds.get(id);
    try {
      return bytes == null
          ? null
          : IcebergValues.convert(
              type,
              GenericDataUtil.internalToGeneric(type, Conversions.fromByteBuffer(type, bytes)));
    } catch (RuntimeException ofAnOlderType) {
      return null;
    }
  }
}
