package dev.varve.model.query.arrow;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VarCharVector;
import org.jspecify.annotations.Nullable;

/**
 * Fills a vector of one of the commonest types at one go. Setting values singly checks bounds and
 * ownership for each, which takes longer than decoding it did.
 */
final class FlatColumns {
  private FlatColumns() {}

  /** False for any other type. The vector is new, and has room for the rows. */
  static boolean fill(FieldVector vector, List<List<@Nullable Object>> rows, int column) {
    if (vector instanceof VarCharVector strings) {
      fillText(strings, rows, column);
      return true;
    }
    ToLongFunction<Object> bits = bitsOf(vector);
    if (bits == null) {
      return false;
    }
    long[] values = new long[rows.size()];
    byte[] present = new byte[(rows.size() + 7) / 8];
    for (int row = 0; row < values.length; row++) {
      Object value = rows.get(row).get(column);
      if (value != null) {
        values[row] = bits.applyAsLong(value);
        mark(present, row);
      }
    }
    vector.getValidityBuffer().setBytes(0, present);
    if (((BaseFixedWidthVector) vector).getTypeWidth() == Long.BYTES) {
      view(vector.getDataBuffer(), values.length * Long.BYTES).asLongBuffer().put(values);
    } else {
      int[] narrow = new int[values.length];
      Arrays.setAll(narrow, row -> Math.toIntExact(values[row]));
      view(vector.getDataBuffer(), narrow.length * Integer.BYTES).asIntBuffer().put(narrow);
    }
    return true;
  }

  private static @Nullable ToLongFunction<Object> bitsOf(FieldVector vector) {
    return switch (vector.getMinorType()) {
      case BIGINT -> value -> (Long) value;
      case INT -> value -> (Integer) value;
      case FLOAT8 -> value -> Double.doubleToRawLongBits((Double) value);
      case DATEDAY -> value -> ((LocalDate) value).toEpochDay();
      default -> null;
    };
  }

  private static void fillText(
      VarCharVector vector, List<List<@Nullable Object>> rows, int column) {
    byte[][] texts = new byte[rows.size()][];
    int[] offsets = new int[rows.size() + 1];
    byte[] present = new byte[(rows.size() + 7) / 8];
    for (int row = 0; row < texts.length; row++) {
      offsets[row + 1] = offsets[row];
      Object value = rows.get(row).get(column);
      if (value != null) {
        texts[row] = ((String) value).getBytes(UTF_8);
        offsets[row + 1] = Math.addExact(offsets[row], texts[row].length);
        mark(present, row);
      }
    }
    vector.allocateNew(Math.max(1, offsets[texts.length]), texts.length);
    ByteBuffer data = view(vector.getDataBuffer(), offsets[texts.length]);
    for (byte[] text : texts) {
      if (text != null) {
        data.put(text);
      }
    }
    vector.getValidityBuffer().setBytes(0, present);
    view(vector.getOffsetBuffer(), offsets.length * Integer.BYTES).asIntBuffer().put(offsets);
    vector.setLastSet(texts.length - 1);
  }

  private static void mark(byte[] bits, int index) {
    bits[index / 8] |= (byte) (1 << (index % 8));
  }

  private static ByteBuffer view(ArrowBuf buffer, int bytes) {
    return buffer.nioBuffer(0, bytes).order(ByteOrder.nativeOrder());
  }
}
