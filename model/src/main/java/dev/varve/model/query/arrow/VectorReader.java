package dev.varve.model.query.arrow;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.model.VarveException;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.TimeMicroVector;
import org.apache.arrow.vector.TimeStampVector;
import org.apache.arrow.vector.ValueVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/** Takes values out of vectors, ours or DuckDB's. */
public final class VectorReader {
  private VectorReader() {}

  public static List<List<@Nullable Object>> readAll(ArrowReader batches, List<Field> columns)
      throws IOException {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    while (batches.loadNextBatch()) {
      VectorSchemaRoot batch = batches.getVectorSchemaRoot();
      List<FieldVector> vectors = batch.getFieldVectors();
      for (int i = 0; i < batch.getRowCount(); i++) {
        rows.add(row(vectors, i, columns));
      }
    }
    return rows;
  }

  static @Nullable Object read(ValueVector vector, int index, DataType type) {
    if (vector.isNull(index)) {
      return null;
    }
    if (vector instanceof VarCharVector strings) {
      return new String(strings.get(index), UTF_8);
    }
    if (vector instanceof DateDayVector dates) {
      return LocalDate.ofEpochDay(dates.get(index));
    }
    if (vector instanceof TimeMicroVector times) {
      if (times.get(index) * 1000 > LocalTime.MAX.toNanoOfDay()) {
        throw new VarveException(
            "24:00:00 is not a time of day that a table can hold.", "Cast it to text.");
      }
      return LocalTime.ofNanoOfDay(times.get(index) * 1000);
    }
    if (vector instanceof TimeStampVector timestamps) {
      Instant instant = Ticks.of(timestamps).toInstant(timestamps.get(index));
      return ((DataType.Timestamp) type).zoned()
          ? instant
          : LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
    }
    if (vector instanceof ListVector list) {
      DataType item =
          type instanceof DataType.ListOf listOf
              ? listOf.element().type()
              : new DataType.Struct(type.children());
      List<@Nullable Object> items = new ArrayList<>();
      for (int i = list.getElementStartIndex(index); i < list.getElementEndIndex(index); i++) {
        items.add(read(list.getDataVector(), i, item));
      }
      return items;
    }
    if (type instanceof DataType.Struct struct) {
      return struct.fields().isEmpty()
          ? List.of()
          : row(((StructVector) vector).getChildrenFromFields(), index, struct.fields());
    }
    return vector.getObject(index);
  }

  private static List<@Nullable Object> row(
      List<FieldVector> vectors, int index, List<Field> columns) {
    List<@Nullable Object> row = new ArrayList<>(columns.size());
    for (int i = 0; i < columns.size(); i++) {
      row.add(read(vectors.get(i), index, columns.get(i).type()));
    }
    return row;
  }
}
