package dev.varve.model.types;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What two types of one field have in common. Values are equal if they agree in that: widening a
 * type or adding a nested field changes none, null equals null, NaN equals NaN, and a map has no
 * order.
 */
public record SharedType(DataType before, DataType after) {
  private static final Map<String, Integer> INTEGER_DIGITS =
      Map.of(
          "byte",
          3,
          "tinyint",
          3,
          "short",
          5,
          "smallint",
          5,
          "int",
          10,
          "integer",
          10,
          "long",
          19,
          "bigint",
          19);
  private static final ObjectMapper SORTED_JSON =
      JsonMapper.builder()
          .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .build();

  public boolean same(@Nullable Object earlier, @Nullable Object later) {
    return canonical(earlier, true).equals(canonical(later, false));
  }

  /** A text that is equal for equal values of either side, and cannot run into its neighbours. */
  public String canonical(@Nullable Object value, boolean isBefore) {
    if (value == null) {
      return "-";
    }
    String text =
        value instanceof List<?> items && before.getClass() == after.getClass()
            ? nested(items, isBefore)
            : flat(value, isBefore ? before : after);
    return text.length() + ":" + text;
  }

  /** Whether a file that both sides read is sure to give them equal values. */
  public boolean isWidening() {
    if (!before.children().isEmpty() && before.getClass() == after.getClass()) {
      return SharedColumn.between(
              new Schema(before.children(), Set.of()), new Schema(after.children(), Set.of()))
          .stream()
          .allMatch(child -> child.type().isWidening());
    }
    DataType.Kind from = before instanceof DataType.Simple simple ? simple.kind() : null;
    if (after instanceof DataType.Decimal wider) {
      DataType.Decimal narrower =
          before instanceof DataType.Decimal decimal
              ? decimal
              : new DataType.Decimal(
                  INTEGER_DIGITS.getOrDefault(before.name(), Integer.MAX_VALUE), 0);
      return wider.scale() >= narrower.scale()
          && wider.precision() - wider.scale() >= narrower.precision() - narrower.scale();
    }
    return before.name().equals(after.name())
        || switch (after.name()) {
          case "int", "integer", "long", "bigint" -> from == DataType.Kind.INT;
          case "double" -> from == DataType.Kind.INT || from == DataType.Kind.FLOAT;
          case "string" -> from == DataType.Kind.STRING && !before.name().startsWith("char");
          default ->
              from == DataType.Kind.DATE
                  && after instanceof DataType.Timestamp time
                  && !time.zoned();
        };
  }

  /** A type that holds the values of both sides. */
  public DataType shown() {
    if (before.name().equals(after.name())
        || (before instanceof DataType.Simple one
            && after instanceof DataType.Simple other
            && one.kind() == other.kind())) {
      return after;
    }
    if (before instanceof DataType.Decimal one
        && after instanceof DataType.Decimal other
        && one.scale() == other.scale()) {
      return one.precision() > other.precision() ? one : other;
    }
    if (before instanceof DataType.Timestamp one
        && after instanceof DataType.Timestamp other
        && one.zoned() == other.zoned()
        && one.nanos() == other.nanos()) {
      return one.fractionDigits() > other.fractionDigits() ? one : other;
    }
    if (!before.isNumeric()
        || !after.isNumeric()
        || before instanceof DataType.Decimal
        || after instanceof DataType.Decimal) {
      return DataType.Simple.STRING;
    }
    return before.isFloating() || after.isFloating()
        ? DataType.Simple.DOUBLE
        : DataType.Simple.LONG;
  }

  /**
   * @param shown what {@link #shown} gave
   */
  public @Nullable Object toShown(@Nullable Object value, boolean isBefore, DataType shown) {
    if (value == null || !(shown instanceof DataType.Simple simple)) {
      return value;
    }
    return switch (simple.kind()) {
      case STRING -> ValueText.plain(isBefore ? before : after, value);
      case DOUBLE -> (Object) ((Number) value).doubleValue();
      case LONG -> (Object) ((Number) value).longValue();
      default -> value;
    };
  }

  private String flat(Object value, DataType own) {
    if (value instanceof Number number && before.isNumeric() && after.isNumeric()) {
      if (before.isFloating() || after.isFloating()) {
        return Long.toString(Double.doubleToLongBits(number.doubleValue()));
      }
      return number instanceof BigDecimal decimal
          ? decimal.stripTrailingZeros().toPlainString()
          : number.toString();
    }
    if (value instanceof LocalDate day
        && (before instanceof DataType.Timestamp || after instanceof DataType.Timestamp)) {
      return ValueText.plain(own, day.atStartOfDay());
    }
    return own.is(DataType.Kind.VARIANT) ? sortedJson((String) value) : ValueText.plain(own, value);
  }

  private String nested(List<?> items, boolean isBefore) {
    if (after instanceof DataType.ListOf) {
      SharedType element =
          new SharedType(before.children().get(0).type(), after.children().get(0).type());
      return items.stream().map(item -> element.canonical(item, isBefore)).collect(joining());
    }
    if (after instanceof DataType.MapOf) {
      return items.stream()
          .map(entry -> fields((List<?>) entry, isBefore))
          .sorted()
          .collect(joining());
    }
    return fields(items, isBefore);
  }

  private String fields(List<?> values, boolean isBefore) {
    StringBuilder text = new StringBuilder();
    List<Field> earlier = before.children();
    List<Field> later = after.children();
    for (int j = 0; j < later.size(); j++) {
      for (int i = 0; i < earlier.size(); i++) {
        if (earlier.get(i).id() == later.get(j).id()) {
          text.append(
              new SharedType(earlier.get(i).type(), later.get(j).type())
                  .canonical(values.get(isBefore ? i : j), isBefore));
        }
      }
    }
    return text.toString();
  }

  /** Shredding can reorder a variant's keys. */
  private static String sortedJson(String json) {
    try {
      return SORTED_JSON.writeValueAsString(SORTED_JSON.readValue(json, Object.class));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
