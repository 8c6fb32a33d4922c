package dev.varve.model.format.delta;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.model.Times;
import dev.varve.model.table.DataType;
import dev.varve.model.values.ValueText;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Reads and writes partition values as the Delta protocol spells them. */
final class PartitionValues {
  private PartitionValues() {}

  static @Nullable String spell(DataType type, @Nullable Object value) {
    if (value == null) {
      return null;
    }
    if (value instanceof byte[] bytes) {
      return new String(bytes, UTF_8);
    }
    return value instanceof LocalDateTime
        ? ValueText.plain(type, value).replace('T', ' ')
        : ValueText.plain(type, value);
  }

  /** Empty text is null, whatever the type. A timestamp that names no zone is taken as UTC. */
  static @Nullable Object parse(DataType type, @Nullable String text) {
    if (text == null || text.isEmpty()) {
      return null;
    }
    if (type instanceof DataType.Decimal decimal) {
      return new BigDecimal(text).setScale(decimal.scale());
    }
    if (type instanceof DataType.Timestamp timestamp) {
      Instant instant = Times.parse(text, Times.UTC);
      return timestamp.zoned() ? instant : LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
    }
    return switch (((DataType.Simple) type).kind()) {
      case BOOLEAN -> Boolean.valueOf(text);
      case INT -> Integer.valueOf(text);
      case LONG -> Long.valueOf(text);
      case FLOAT -> Float.valueOf(text.replaceFirst("(?i)inf$", "Infinity"));
      case DOUBLE -> Double.valueOf(text.replaceFirst("(?i)inf$", "Infinity"));
      case DATE -> LocalDate.parse(text);
      case BINARY -> text.getBytes(UTF_8);
      default -> DeltaValues.padded(type, text);
    };
  }
}
