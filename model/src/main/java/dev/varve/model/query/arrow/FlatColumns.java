package dev.varve.model.query.arrow;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalDate;
import java.util.Arrays;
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
  static boolean fill(FieldVector vector, @Nullable Object[] values, int rows) {
    if (vector instanceof VarCharVector strings) {
      fillText(strings, values, rows);
      return true;
    }
    ToLongFunction<Object> bits = bitsOf(vector);
    if (bits == null) {
      return false;
    }
    long[] numbers = new long[rows];
    byte[] present = new byte[(rows + 7) / 8];
    for (int row = 0; row < rows; row++) {
      Object value = values[row];
      if (value != null) {
        numbers[row] = bits.applyAsLong(value);
        mark(present, row);
      }
    }
    put(vector, numbers, present);
    return true;
  }

  /** Fills a vector of integers with a run of them. */
  static void count(FieldVector vector, int rows, long first, int step) {
    long[] numbers = new long[rows];
    for (int row = 0; row < rows; row++) {
      numbers[row] = first + (long) row * step;
    }
    byte[] present = new byte[(rows + 7) / 8];
    Arrays.fill(present, (byte) -1);
    put(vector, numbers, present);
  }

  private static void put(FieldVector vector, long[] numbers, byte[] present) {
    vector.getValidityBuffer().setBytes(0, present);
    if (((BaseFixedWidthVector) vector).getTypeWidth() == Long.BYTES) {
      view(vector.getDataBuffer(), numbers.length * Long.BYTES).asLongBuffer().put(numbers);
    } else {
      int[] narrow = new int[numbers.length];
      for (int row = 0; row < narrow.length; row++) {
        narrow[row] = Math.toIntExact(numbers[row]);
      }
      view(vector.getDataBuffer(), narrow.length * Integer.BYTES).asIntBuffer().put(narrow);
    }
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

  private static void fillText(VarCharVector vector, @Nullable Object[] values, int rows) {
    byte[][] texts = new byte[rows][];
    int[] offsets = new int[rows + 1];
    byte[] present = new byte[(rows + 7) / 8];
    for (int row = 0; row < texts.length; row++) {
      offsets[row + 1] = offsets[row];
      Object value = values[row];
      if (value != null) {
        texts[row] = ((String) value).getBytes(UTF_8);
        offsets[row + 1] = Math.addExact(offsets[row], texts[row].length);
        mark(present, row);
      }
    }
    byte[] joined = new byte[offsets[rows]];
    for (int row = 0; row < rows; row++) {
      if (texts[row] != null) {
        System.arraycopy(texts[row], 0, joined, offsets[row], texts[row].length);
      }
    }
    if (vector.getByteCapacity() < joined.length) {
      vector.allocateNew(joined.length, rows);
    }
    vector.getDataBuffer().setBytes(0, joined);
    vector.getValidityBuffer().setBytes(0, present);
    view(vector.getOffsetBuffer(), offsets.length * Integer.BYTES).asIntBuffer().put(offsets);
    vector.setLastSet(rows - 1);
  }

  private static void mark(byte[] bits, int index) {
    bits[index / 8] |= (byte) (1 << (index % 8));
  }

  private static ByteBuffer view(ArrowBuf buffer, int bytes) {
    return buffer.nioBuffer(0, bytes).order(ByteOrder.nativeOrder());
  }
}
