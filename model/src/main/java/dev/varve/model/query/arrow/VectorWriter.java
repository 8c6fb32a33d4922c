package dev.varve.model.query.arrow;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.model.Limits;
import dev.varve.model.api.scan.RowCursor;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float4Vector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.TimeMicroVector;
import org.apache.arrow.vector.TimeStampVector;
import org.apache.arrow.vector.ValueVector;
import org.apache.arrow.vector.VarBinaryVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.StructVector;
import org.jspecify.annotations.Nullable;

/** Puts values into vectors of the types that {@link ArrowTypes} gives. */
public final class VectorWriter {
  private static final int BATCH_ROWS = 2048;
  private static final long BATCH_BYTES = 16L << 20;
  private static final int BYTES_A_VALUE = 32;

  private VectorWriter() {}

  /** With as many rows as suit a stream. */
  public static boolean fill(VectorSchemaRoot batch, RowCursor rows) {
    return fill(batch, rows, BATCH_ROWS, BATCH_BYTES);
  }

  /**
   * Refills the batch from the cursor, in new buffers, since another reader may still hold the old.
   *
   * @return whether it got any row
   */
  static boolean fill(VectorSchemaRoot batch, RowCursor rows, int mostRows, long mostBytes) {
    List<List<@Nullable Object>> taken = new ArrayList<>();
    for (long bytes = 0; taken.size() < mostRows && bytes < mostBytes; ) {
      List<@Nullable Object> row = rows.next();
      if (row == null) {
        break;
      }
      taken.add(row);
      bytes += (long) BYTES_A_VALUE * row.size() + Limits.size(row);
    }
    List<FieldVector> vectors = batch.getFieldVectors();
    for (int column = 0; column < vectors.size(); column++) {
      FieldVector vector = vectors.get(column);
      vector.clear();
      vector.setInitialCapacity(Math.max(1, taken.size()));
      vector.allocateNew();
      if (!taken.isEmpty() && !FlatColumns.fill(vector, taken, column)) {
        for (int row = 0; row < taken.size(); row++) {
          write(vector, row, taken.get(row).get(column));
        }
      }
    }
    batch.setRowCount(taken.size());
    return !taken.isEmpty();
  }

  static long bytes(VectorSchemaRoot batch) {
    return batch.getFieldVectors().stream().mapToLong(VectorWriter::bytes).sum();
  }

  private static long bytes(FieldVector vector) {
    long own = vector.getValidityBuffer().capacity();
    if (vector.getChildrenFromFields().isEmpty()) {
      return own + vector.getDataBuffer().capacity();
    }
    return own + vector.getChildrenFromFields().stream().mapToLong(VectorWriter::bytes).sum();
  }

  private static void write(ValueVector vector, int index, @Nullable Object value) {
    if (value == null) {
      // New buffers are all nulls.
      return;
    }
    if (vector instanceof VarCharVector strings) {
      strings.setSafe(index, ((String) value).getBytes(UTF_8));
    } else if (vector instanceof BigIntVector longs) {
      longs.setSafe(index, (Long) value);
    } else if (vector instanceof IntVector ints) {
      ints.setSafe(index, (Integer) value);
    } else if (vector instanceof Float8Vector doubles) {
      doubles.setSafe(index, (Double) value);
    } else if (vector instanceof Float4Vector floats) {
      floats.setSafe(index, (Float) value);
    } else if (vector instanceof DecimalVector decimals) {
      decimals.setSafe(index, (BigDecimal) value);
    } else if (vector instanceof BitVector flags) {
      flags.setSafe(index, value.equals(false) ? 0 : 1);
    } else if (vector instanceof VarBinaryVector binaries) {
      binaries.setSafe(index, (byte[]) value);
    } else if (vector instanceof DateDayVector dates) {
      dates.setSafe(index, Math.toIntExact(((LocalDate) value).toEpochDay()));
    } else if (vector instanceof TimeMicroVector times) {
      times.setSafe(index, ((LocalTime) value).toNanoOfDay() / 1000);
    } else if (vector instanceof TimeStampVector timestamps) {
      Instant instant =
          value instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : (Instant) value;
      timestamps.setSafe(index, Ticks.of(timestamps).since1970(instant));
    } else {
      writeNested(vector, index, (List<?>) value);
    }
  }

  private static void writeNested(ValueVector vector, int index, List<?> items) {
    if (vector instanceof ListVector list) {
      int start = list.startNewValue(index);
      for (int i = 0; i < items.size(); i++) {
        write(list.getDataVector(), start + i, items.get(i));
      }
      list.endValue(index, items.size());
    } else {
      StructVector struct = (StructVector) vector;
      struct.setIndexDefined(index);
      for (int i = 0; i < items.size(); i++) {
        write(struct.getChildByOrdinal(i), index, items.get(i));
      }
    }
  }
}
