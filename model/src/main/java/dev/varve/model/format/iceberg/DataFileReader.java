package dev.varve.model.format.iceberg;

import dev.varve.model.VarveException;
import dev.varve.model.direct.DirectFile;
import dev.varve.model.direct.Footer;
import dev.varve.model.direct.Origin;
import dev.varve.model.storage.ParquetFooters;
import dev.varve.model.table.Field;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.data.GenericDataUtil;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.formats.FormatModelRegistry;
import org.apache.iceberg.formats.ReadBuilder;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.CloseableIterator;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.PartitionUtil;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Opens data files with the library's readers, before any deletes are applied. */
final class DataFileReader {
  /** A place in a file where reading can begin, and the number of rows before it. */
  record Start(long byteOffset, long position) {
    static final Start BEGINNING = new Start(0, 0);
  }

  private final TableState state;
  private final Schema schema;
  private final @Nullable NameMapping nameMapping;

  DataFileReader(TableState state, Schema schema) {
    this.state = state;
    this.schema = schema;
    String mapping = state.metadata().properties().get(TableProperties.DEFAULT_NAME_MAPPING);
    this.nameMapping = mapping == null ? null : NameMappingParser.fromJson(mapping);
  }

  Schema projection(List<Field> columns) {
    return new Schema(columns.stream().map(column -> schema.findField(column.id())).toList());
  }

  CloseableIterator<Record> open(FileScanTask task, Schema projection, Start start) {
    Map<Integer, Object> constants =
        new HashMap<>(PartitionUtil.constantsMap(task, GenericDataUtil::internalToGeneric));
    if (task.file().format() == FileFormat.ORC) {
      addMissingDefaults(task, projection, constants);
    }
    return read(task, projection, constants, start);
  }

  /** As in the library, a partition value comes before the file's own, and a default after. */
  Optional<DirectFile> direct(FileScanTask task, Supplier<RoaringBitmap> deleted) {
    if (task.file().format() != FileFormat.PARQUET) {
      return Optional.empty();
    }
    Map<Integer, ?> constants =
        PartitionUtil.constantsMap(task, GenericDataUtil::internalToGeneric);
    return DirectFile.of(
        state.relocation().resolve(task.file().location()),
        task.file().recordCount(),
        deleted,
        (footer, column) -> {
          Types.NestedField field = schema.findField(column.id());
          if (!footer.hasIds()
              || (field.type().isNestedType()
                  && !Collections.disjoint(
                      TypeUtil.indexById(Types.StructType.of(field)).keySet(),
                      constants.keySet()))) {
            return Optional.empty();
          }
          if (constants.containsKey(column.id())) {
            return Origin.constant(
                column, IcebergValues.convert(field.type(), constants.get(column.id())));
          }
          Optional<Footer.Column> stored = footer.byId(column.id());
          if (stored.isPresent()) {
            return Origin.stored(column, stored.get(), true);
          }
          return field.initialDefault() == null
                  && (field.isRequired() || field.type().isNestedType())
              ? Optional.empty()
              : Origin.constant(
                  column,
                  IcebergValues.convert(
                      field.type(),
                      GenericDataUtil.internalToGeneric(field.type(), field.initialDefault())));
        });
  }

  /** Where each row group begins. Only Parquet says so with row numbers. */
  List<Start> starts(FileScanTask task) throws IOException {
    if (task.file().format() != FileFormat.PARQUET) {
      return List.of(Start.BEGINNING);
    }
    List<Start> starts = new ArrayList<>();
    long position = 0;
    for (BlockMetaData group :
        ParquetFooters.read(state.relocation().resolve(task.file().location())).getBlocks()) {
      starts.add(position == 0 ? Start.BEGINNING : new Start(group.getStartingPos(), position));
      position += group.getRowCount();
    }
    return starts;
  }

  VarveException unreadable(FileScanTask task, Exception failure) {
    return VarveException.explain(
        failure,
        "Cannot read " + state.relocation().display(task.file().location()),
        "The file, or one of its delete files, is damaged or uses something that Varve cannot"
            + " read.");
  }

  private CloseableIterator<Record> read(
      FileScanTask task, Schema projection, Map<Integer, Object> constants, Start start) {
    InputFile file = state.io().newInputFile(task.file().location());
    ReadBuilder<Record, Object> builder =
        FormatModelRegistry.readBuilder(task.file().format(), Record.class, file);
    builder.project(projection).idToConstant(constants);
    if (nameMapping != null) {
      builder.withNameMapping(nameMapping);
    }
    if (start.position() > 0) {
      builder.split(start.byteOffset(), file.getLength() - start.byteOffset());
    }
    CloseableIterable<Record> records = builder.build();
    return new OwnedIterator(records, records.iterator());
  }

  /** The ORC reader refuses to fill in a default, but takes it as a constant. */
  private void addMissingDefaults(
      FileScanTask task, Schema projection, Map<Integer, Object> constants) {
    for (Types.NestedField field : TypeUtil.indexById(projection.asStruct()).values()) {
      if (field.initialDefault() != null && !constants.containsKey(field.fieldId())) {
        try {
          read(
                  task,
                  TypeUtil.select(projection, Set.of(field.fieldId())),
                  constants,
                  Start.BEGINNING)
              .close();
        } catch (UnsupportedOperationException notInFile) {
          constants.put(
              field.fieldId(),
              GenericDataUtil.internalToGeneric(field.type(), field.initialDefault()));
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
    }
  }

  /** Some readers keep the file open in the iterable, and others in the iterator. */
  private record OwnedIterator(CloseableIterable<Record> owner, CloseableIterator<Record> records)
      implements CloseableIterator<Record> {
    @Override
    public boolean hasNext() {
      return records.hasNext();
    }

    @Override
    public Record next() {
      return records.next();
    }

    @Override
    public void close() throws IOException {
      try (owner) {
        records.close();
      }
    }
  }
}
