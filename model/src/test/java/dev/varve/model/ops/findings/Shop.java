package dev.varve.model.ops.findings;

import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.types.Types;

/** Daily loads of made-up orders, with a weekly rhythm, growth and an erratic column. */
final class Shop {
  static final int ID = 0;
  static final int COUNTRY = 1;
  static final int PRODUCT = 2;
  static final int AMOUNT = 3;
  static final int TIP = 4;
  static final int PLACED = 5;
  static final int ADDRESS = 6;
  static final int QUANTITY = 7;
  static final Schema SCHEMA =
      new Schema(
          Types.NestedField.optional(1, "order_id", Types.LongType.get()),
          Types.NestedField.optional(2, "country", Types.StringType.get()),
          Types.NestedField.optional(3, "product", Types.StringType.get()),
          Types.NestedField.optional(4, "amount", Types.DoubleType.get()),
          Types.NestedField.optional(5, "tip", Types.DoubleType.get()),
          Types.NestedField.optional(6, "placed_at", Types.TimestampType.withZone()),
          Types.NestedField.optional(
              7,
              "address",
              Types.StructType.of(Types.NestedField.optional(9, "city", Types.StringType.get()))),
          Types.NestedField.optional(8, "quantity", Types.LongType.get()));

  private static final OffsetDateTime MONDAY = OffsetDateTime.parse("2024-01-01T00:00:00Z");
  private static final List<String> COUNTRIES =
      List.of("DE", "DE", "DE", "FR", "FR", "JP", "US", "US", "US", "PT");

  private Shop() {}

  static List<List<Object>> load(int day) {
    Random random = new Random(7919L * day);
    int size =
        (int) ((day % 7 < 5 ? 600 : 240) * Math.pow(1.01, day) * (0.95 + random.nextDouble() / 10));
    double tipping = 0.02 + random.nextDouble() * 0.2;
    return IntStream.range(0, size)
        .mapToObj(
            i ->
                Arrays.<Object>asList(
                    10_000L * (day + 1) + i,
                    COUNTRIES.get(random.nextInt(COUNTRIES.size())),
                    "Item " + (char) ('A' + random.nextInt(20)),
                    Math.rint(100 * Math.exp(3.5 + 0.6 * random.nextGaussian())) / 100,
                    random.nextDouble() < tipping
                        ? Math.rint(100 * Math.exp(1.5 * random.nextGaussian())) / 100
                        : null,
                    MONDAY
                        .plus(Duration.ofDays(day))
                        .plusSeconds(
                            Math.floorMod(
                                (long) (50_000 + 12_000 * random.nextGaussian()), 86_400)),
                    address("Town " + (char) ('A' + random.nextInt(12))),
                    1L + random.nextInt(4)))
        .toList();
  }

  static Object address(String city) {
    GenericRecord address = GenericRecord.create(SCHEMA.findType("address").asStructType());
    address.setField("city", city);
    return address;
  }

  /** The rows with one column changed where the test holds. */
  static UnaryOperator<List<List<Object>>> setting(
      int column, Predicate<List<Object>> test, Function<List<Object>, Object> value) {
    return rows ->
        rows.stream()
            .map(
                row -> {
                  List<Object> copy = new ArrayList<>(row);
                  copy.set(column, test.test(row) ? value.apply(row) : row.get(column));
                  return copy;
                })
            .toList();
  }

  static UnaryOperator<List<List<Object>>> setting(
      int column, Function<List<Object>, Object> value) {
    return setting(column, row -> true, value);
  }
}
