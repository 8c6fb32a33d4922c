package dev.varve.model.format.iceberg.read;

import static java.util.Objects.requireNonNull;

import dev.varve.model.api.scan.ColumnStats;
import dev.varve.model.format.iceberg.metadata.IcebergValues;
import dev.varve.model.types.Field;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.GenericDataUtil;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.jspecify.annotations.Nullable;

/** The statistics that manifests hold for a manifest's files, read one column at a time. */
final class IcebergStatistics {
  private final Schema schema;
  private final IntFunction<List<DataFile>> planWithStats;
  private final Map<Integer, Map<String, DataFile>> filesByColumn = new ConcurrentHashMap<>();

  IcebergStatistics(Schema schema, IntFunction<List<DataFile>> planWithStats) {
    this.schema = schema;
    this.planWithStats = planWithStats;
  }

  Optional<ColumnStats> of(FileScanTask task, Field column) {
    int id = column.id();
    DataFile file =
        requireNonNull(
            filesByColumn
                .computeIfAbsent(
                    id,
                    unused ->
                        planWithStats.apply(id).stream()
                            .collect(
                                Collectors.toMap(
                                    DataFile::location, found -> found, (one, again) -> one)))
                .get(task.file().location()));
    Long nulls = file.nullValueCounts() == null ? null : file.nullValueCounts().get(id);
    return ColumnStats.recorded(
        column.type(),
        file.recordCount(),
        nulls,
        bound(file.lowerBounds(), id),
        bound(file.upperBounds(), id),
        !task.deletes().isEmpty());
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
