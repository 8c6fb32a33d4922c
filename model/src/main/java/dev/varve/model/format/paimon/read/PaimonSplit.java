package dev.varve.model.format.paimon.read;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.varve.model.Progress;
import dev.varve.model.api.scan.ColumnSource;
import dev.varve.model.api.scan.ColumnStats;
import dev.varve.model.api.scan.Count;
import dev.varve.model.api.scan.FileSplit;
import dev.varve.model.api.scan.RowCursor;
import dev.varve.model.api.scan.Scans;
import dev.varve.model.query.scan.DirectFile;
import dev.varve.model.types.Field;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.source.DataSplit;
import org.apache.paimon.types.DataField;

/** One file, or the files of a bucket whose keys overlap and that the library merges. */
public final class PaimonSplit implements FileSplit {
  private static final Pattern MERGE_OPTION =
      Pattern.compile("fields\\..*|sequence\\..*|merge-engine|.*ignore-delete|.*remove-record.*");

  private final FileStoreTable table;
  private final DataSplit split;
  private final LongFunction<Optional<TableSchema>> writtenUnder;
  private final SplitReader reader;
  private volatile long counted;

  PaimonSplit(
      FileStoreTable table, DataSplit split, LongFunction<Optional<TableSchema>> writtenUnder) {
    this.writtenUnder = writtenUnder;
    this.table = table;
    this.split = split;
    this.reader = new SplitReader(table, split, writtenUnder);
    this.counted = reader.hasNoRetractions() ? split.mergedRowCount().orElse(-1) : -1;
  }

  public DataSplit original() {
    return split;
  }

  /** What a merge gives depends on the options for it, too. */
  @Override
  public String identity() {
    Stream<String> vectors =
        split.deletionFiles().orElse(List.of()).stream()
            .filter(Objects::nonNull)
            .map(file -> file.path() + "@" + file.offset());
    Stream<String> merging =
        table.options().entrySet().stream()
            .filter(
                option ->
                    !split.rawConvertible() && MERGE_OPTION.matcher(option.getKey()).matches())
            .map(Object::toString);
    return Stream.of(dataFiles().stream(), vectors, merging)
        .flatMap(Stream::sorted)
        .collect(joining(" "));
  }

  @Override
  public List<String> dataFiles() {
    return split.dataFiles().stream()
        .map(file -> split.bucketPath() + "/" + file.fileName())
        .toList();
  }

  /** Only for a file that is read as it was written: a merge can make values that no file holds. */
  @Override
  public Optional<ColumnStats> recorded(Field column) {
    DataFileMeta file = split.dataFiles().get(0);
    int index =
        requireNonNullElse(file.valueStatsCols(), table.schema().fieldNames())
            .indexOf(column.name());
    if (split.dataFiles().size() > 1
        || !split.rawConvertible()
        || file.writeCols() != null
        || file.schemaId() != table.schema().id()
        || index < 0
        || file.valueStats().nullCounts().isNullAt(index)) {
      return Optional.empty();
    }
    PaimonValues values = new PaimonValues(table.fileIO(), false);
    org.apache.paimon.types.DataType type = table.rowType().getField(column.name()).type();
    return ColumnStats.recorded(
        column.type(),
        file.rowCount(),
        file.valueStats().nullCounts().getLong(index),
        values.read(type, file.valueStats().minValues(), index),
        values.read(type, file.valueStats().maxValues(), index),
        !estimate().equals(Count.exactly(file.rowCount())));
  }

  @Override
  public Count estimate() {
    return counted >= 0 ? Count.exactly(counted) : Count.about(split.rowCount());
  }

  @Override
  public long count(Progress progress) {
    if (counted < 0) {
      counted = Scans.countByReading(this, progress);
    }
    return counted;
  }

  @Override
  public RowCursor open(List<Field> columns, long skip, Progress progress) {
    return reader.open(columns, skip, progress);
  }

  /**
   * A file has the names of the schema that it was written under, and only an unchanged type reads
   * as it is stored.
   */
  @Override
  public Optional<DirectFile> direct(Progress progress) {
    DataFileMeta file = split.dataFiles().get(0);
    if (!reader.isOneParquetFile()) {
      return Optional.empty();
    }
    Path path = reader.firstFile();
    Map<Integer, DataField> now = table.schema().idToFieldMap();
    return writtenUnder
        .apply(file.schemaId())
        .map(TableSchema::idToFieldMap)
        .flatMap(
            then ->
                DirectFile.of(
                    path,
                    file.rowCount(),
                    reader::deletedPlaces,
                    (footer, column) -> {
                      DataField old = then.get(column.id());
                      if (old == null) {
                        return ColumnSource.constant(column, null);
                      }
                      return old.type()
                                  .copy(true)
                                  .equals(requireNonNull(now.get(column.id())).type().copy(true))
                              && !column.type().name().equals("blob")
                          ? footer
                              .byName(old.name())
                              .flatMap(stored -> ColumnSource.stored(column, stored, false))
                          : Optional.empty();
                    }));
  }
}
