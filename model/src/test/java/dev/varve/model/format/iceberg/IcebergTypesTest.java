package dev.varve.model.format.iceberg;

import static dev.varve.model.Fixture.row;
import static java.util.stream.Collectors.joining;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.model.Progress;
import dev.varve.model.Read;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.Version;
import dev.varve.model.query.arrow.Page;
import dev.varve.model.query.rows.CellCondition;
import dev.varve.model.query.rows.Filter;
import dev.varve.model.query.rows.HeldRows;
import dev.varve.model.query.rows.Pager;
import dev.varve.model.query.rows.Query;
import dev.varve.model.query.rows.Rows;
import dev.varve.model.query.rows.SortKey;
import dev.varve.model.types.Field;
import dev.varve.model.types.ValueText;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.variants.ShreddedObject;
import org.apache.iceberg.variants.Variant;
import org.apache.iceberg.variants.VariantMetadata;
import org.apache.iceberg.variants.Variants;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IcebergTypesTest {
  private static final Types.StructType POINT =
      Types.StructType.of(
          optional(101, "x", Types.IntegerType.get()),
          optional(102, "tags", Types.ListType.ofOptional(103, Types.StringType.get())));

  private record Sample(Type type, Object written, String read) {}

  private static final List<Sample> SAMPLES =
      List.of(
          new Sample(Types.BooleanType.get(), false, "false"),
          new Sample(Types.LongType.get(), Long.MIN_VALUE, "-9223372036854775808"),
          new Sample(Types.FloatType.get(), 0.1f, "0.1"),
          new Sample(Types.DoubleType.get(), Double.parseDouble("2e23"), "2.0E23"),
          new Sample(Types.DoubleType.get(), Double.NaN, "NaN"),
          new Sample(
              Types.DecimalType.of(38, 10), new BigDecimal("-0.0000000001"), "-0.0000000001"),
          new Sample(Types.DecimalType.of(4, 2), new BigDecimal("12.50"), "12.50"),
          new Sample(Types.StringType.get(), "", ""),
          new Sample(Types.StringType.get(), "naïve 日本語 🎉", "naïve 日本語 🎉"),
          new Sample(
              Types.UUIDType.get(),
              UUID.fromString("0b3e5c1a-0000-4000-8000-00000000002a"),
              "0b3e5c1a-0000-4000-8000-00000000002a"),
          new Sample(Types.BinaryType.get(), ByteBuffer.wrap(new byte[] {0, -1}), "00ff"),
          new Sample(Types.FixedType.ofLength(2), new byte[] {1, 2}, "0102"),
          new Sample(Types.DateType.get(), LocalDate.of(1969, 12, 31), "1969-12-31"),
          new Sample(Types.TimeType.get(), LocalTime.of(13, 5), "13:05:00"),
          new Sample(
              Types.TimestampType.withoutZone(),
              LocalDateTime.parse("9999-12-31T23:59:59.999999"),
              "9999-12-31T23:59:59.999999"),
          new Sample(
              Types.TimestampType.withZone(),
              OffsetDateTime.parse("1969-07-20T22:17:40.5+02:00"),
              "1969-07-20T20:17:40.500Z"),
          new Sample(
              Types.TimestampNanoType.withoutZone(),
              LocalDateTime.parse("2024-03-01T00:00:00.000000001"),
              "2024-03-01T00:00:00.000000001"),
          new Sample(
              Types.TimestampNanoType.withZone(),
              OffsetDateTime.parse("2024-03-01T00:00:00.123456789Z"),
              "2024-03-01T00:00:00.123456789Z"),
          new Sample(Types.VariantType.get(), variant(), "{\"day\":\"1970-01-02\",\"price\":1.50}"),
          new Sample(
              POINT,
              IcebergFixture.record(POINT, row(null, row("a", null))),
              "{\"x\":null,\"tags\":[\"a\",null]}"),
          new Sample(
              Types.MapType.ofOptional(104, 105, Types.StringType.get(), Types.IntegerType.get()),
              Collections.singletonMap("k", null),
              "[{\"key\":\"k\",\"value\":null}]"));

  @TempDir Path folder;
  private final List<Sample> samples = new ArrayList<>(SAMPLES);

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc", "avro"})
  void everyTypeKeepsItsValueWhenReadPagedAndSorted(String format) {
    // The library cannot write a variant to ORC.
    samples.removeIf(sample -> format.equals("orc") && sample.type().isVariantType());
    Version version = everyType(format);
    List<String> expected =
        List.of(
            samples.stream().map(Sample::read).collect(joining("|")),
            "null" + "|null".repeat(samples.size() - 1));
    Query sorted = Query.all(version.schema()).orderBy(List.of(new SortKey(1, false)));

    assertThat(Read.lines(version)).isEqualTo(expected);
    assertThat(Read.lines(version, sorted)).isEqualTo(expected);
    try (HeldRows stored = Rows.hold(version, sorted, new Progress());
        Pager pager = new Pager(stored);
        Page page = pager.page(0, stored.schema().columns(), new Progress())) {
      for (int i = 0; i < samples.size(); i++) {
        assertThat(ValueText.plain(version.schema().columns().get(i).type(), page.value(0, i)))
            .isEqualTo(samples.get(i).read());
        assertThat(page.value(1, i)).isNull();
      }
    }
  }

  @Test
  void aFilterOnACellOfAnyTypeFindsItsRow() {
    Version version = everyType("parquet");

    List<Object> values = Read.rows(version).get(0);
    for (int i = 0; i < values.size(); i++) {
      Field column = version.schema().columns().get(i);
      CellCondition condition =
          CellCondition.offeredFor(values.get(i)).contains(CellCondition.EQUAL)
              ? CellCondition.EQUAL
              : CellCondition.NOT_NULL;
      String sql = condition.sql(version.schema(), column, values.get(i));
      Query query =
          new Query(
              List.of(column),
              Filter.parse(sql, version.schema()),
              List.of(),
              ZoneId.of("Asia/Tokyo"));

      assertThat(Read.lines(version, query)).as(sql).containsExactly(samples.get(i).read());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc", "avro"})
  void oldRowsGetTheDefaultOfALaterColumn(String format) {
    IcebergFixture table =
        IcebergFixture.create(folder, "format-version", "3", "write.format.default", format);
    table.append(row(1, "a"));
    table.table().updateSchema().addColumn("since", Types.DateType.get(), Literal.of(1)).commit();
    if (!format.equals("orc")) {
      table.append(row(2, "b", null));
    }

    assertThat(Read.head(folder)).startsWith("1|a|1970-01-02").doesNotContain("2|b|1970-01-02");
  }

  @Test
  void unknownAndGeometryColumnsAreRead() {
    IcebergFixture table =
        IcebergFixture.create(
            folder,
            new Schema(
                optional(1, "shape", Types.GeometryType.crs84()),
                optional(2, "later", Types.UnknownType.get())),
            "format-version",
            "3");
    String point = "0101000000000000000000f03f0000000000000040";
    table.append(row(ByteBuffer.wrap(HexFormat.of().parseHex(point)), null));

    assertThat(Read.head(folder)).containsExactly(point + "|null");
  }

  private Version everyType(String format) {
    Schema schema =
        new Schema(
            IntStream.range(0, samples.size())
                .mapToObj(i -> optional(i + 1, "c" + i, samples.get(i).type()))
                .toList());
    IcebergFixture table =
        IcebergFixture.create(
            folder, schema, "format-version", "3", "write.format.default", format);
    table.append(
        samples.stream()
            .map(
                sample ->
                    sample.written() instanceof ByteBuffer bytes
                        ? bytes.duplicate()
                        : sample.written())
            .toList(),
        List.of());
    return table.open().resolve(Selector.LATEST);
  }

  private static Variant variant() {
    VariantMetadata names = Variants.metadata("day", "price");
    ShreddedObject object = Variants.object(names);
    object.put("day", Variants.ofDate(1));
    object.put("price", Variants.of(new BigDecimal("1.50")));
    return Variant.of(names, object);
  }
}
