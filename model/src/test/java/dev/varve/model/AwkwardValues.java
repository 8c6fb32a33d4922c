package dev.varve.model;

import static java.util.stream.Collectors.joining;

import dev.varve.model.api.scan.Relation;
import dev.varve.model.api.scan.RowCursor;
import dev.varve.model.api.scan.ScanRequest;
import dev.varve.model.api.scan.Split;
import dev.varve.model.query.rows.Filter;
import dev.varve.model.query.rows.Literals;
import dev.varve.model.query.rows.Query;
import dev.varve.model.query.rows.Rows;
import dev.varve.model.query.scan.Scanner;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import dev.varve.model.types.Sql;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** A column of each flat type, with the values at its edges, each a different number of times. */
public final class AwkwardValues {
  private static final DataType FLOAT = new DataType.Simple("float", DataType.Kind.FLOAT);
  private static final DataType DATE = new DataType.Simple("date", DataType.Kind.DATE);
  private static final DataType LOCAL = new DataType.Timestamp("timestamp", false, false);
  private static final DataType ZONED = new DataType.Timestamp("timestamptz", true, false);
  private static final DataType NANOS = new DataType.Timestamp("timestamptz_ns", true, true);

  private AwkwardValues() {}

  public static Stream<Relation> columns() {
    String nines = "9".repeat(38);
    return Stream.of(
        column(DataType.Simple.BOOLEAN, true, false),
        column(DataType.Simple.INT, Integer.MIN_VALUE, -1, 0, 7, Integer.MAX_VALUE),
        column(DataType.Simple.LONG, Long.MIN_VALUE, 0L, Long.MAX_VALUE - 1, Long.MAX_VALUE),
        column(DataType.Simple.LONG, (1L << 53) + 1, 1L << 53, (1L << 53) + 2, (1L << 53) + 77),
        column(
            DataType.Simple.DOUBLE,
            0.1,
            0.3,
            0.30000000000000004,
            -0.0,
            0.0,
            0.7,
            Double.NaN,
            Double.POSITIVE_INFINITY,
            Double.NEGATIVE_INFINITY),
        column(
            DataType.Simple.DOUBLE,
            -Double.MAX_VALUE,
            1e-300,
            1.5e-4,
            1e7,
            12345678.9,
            Double.parseDouble("1e23"),
            0.001,
            Double.MAX_VALUE),
        column(DataType.Simple.DOUBLE, 1.0, Math.nextUp(1.0), Math.nextDown(1.0)),
        column(DataType.Simple.DOUBLE, Double.NaN, Double.POSITIVE_INFINITY),
        column(DataType.Simple.DOUBLE, 2.5),
        column(FLOAT, 0.1f, 0.3f, -0.0f, 0.7f, 1.1e-5f, Float.NaN, Float.NEGATIVE_INFINITY),
        column(FLOAT, 16777216f, Float.parseFloat("3.3e10"), Float.MAX_VALUE),
        parsed(new DataType.Decimal(5, 2), BigDecimal::new, "-999.99", "0.00", "0.10", "999.99"),
        parsed(new DataType.Decimal(2, 2), BigDecimal::new, "-0.50", "0.00", "0.99"),
        parsed(
            new DataType.Decimal(38, 0),
            BigDecimal::new,
            "-" + nines,
            "1",
            nines,
            "9".repeat(37) + "8"),
        parsed(
            new DataType.Decimal(38, 38),
            BigDecimal::new,
            "0." + nines,
            "0." + "9".repeat(37) + "8",
            "-0." + "1".repeat(38)),
        parsed(
            new DataType.Decimal(38, 18),
            BigDecimal::new,
            "9".repeat(20) + "." + "9".repeat(18),
            "0.000000000000000001",
            "-1.500000000000000000"),
        column(
            DataType.Simple.STRING,
            "",
            "it's",
            "\"q\"",
            "a\nb\0",
            "100%_\\",
            "Ünï ΟΔΟΣ οδος",
            "-- x",
            "'+"),
        column(
            new DataType.Simple("uuid", DataType.Kind.UUID),
            "f79c3e09-677c-4bbd-a479-3f349cb785e7",
            "00000000-0000-0000-0000-000000000000"),
        column(DataType.Simple.BINARY, new byte[0], new byte[] {0, -1, 39}, new byte[] {0}),
        parsed(DATE, LocalDate::parse, "2024-02-29", "2024-03-01", "2025-12-31"),
        parsed(DATE, LocalDate::parse, "-0044-03-15", "0000-01-01", "0987-06-05", "+12345-01-01"),
        column(
            DATE,
            Literals.infinities(DATE).get(0),
            LocalDate.of(2026, 1, 1),
            LocalDate.of(2026, 1, 9),
            Literals.infinities(DATE).get(1)),
        parsed(
            new DataType.Simple("time", DataType.Kind.TIME),
            LocalTime::parse,
            "00:00",
            "12:30:00.12",
            "23:59:59.999999"),
        parsed(
            LOCAL,
            LocalDateTime::parse,
            "1969-12-31T23:59:59.9995",
            "1970-01-01T00:00",
            "1970-01-01T00:00:00.1"),
        parsed(
            LOCAL,
            LocalDateTime::parse,
            "-0044-03-15T12:00",
            "1500-01-01T00:00",
            "+12345-01-01T01:02:03"),
        parsed(
            ZONED,
            Instant::parse,
            "2025-10-25T22:00:00Z",
            "2025-10-26T00:30:00Z",
            "2025-10-26T01:30:00.120Z",
            "2025-10-26T09:00:00Z"),
        parsed(
            ZONED,
            Instant::parse,
            "0001-01-01T00:00:00Z",
            "1890-01-01T00:00:00Z",
            "9999-12-31T23:59:59.999999Z"),
        column(
            ZONED,
            Literals.infinities(ZONED).get(0),
            Instant.EPOCH,
            Literals.infinities(ZONED).get(1)),
        parsed(
            NANOS,
            Instant::parse,
            "1969-12-31T23:59:59.999999999Z",
            "1970-01-01T00:00:00.000000001Z",
            "1970-01-01T00:00:00.000000070Z"),
        parsed(
            new DataType.Timestamp("timestamp_ns", false, true),
            LocalDateTime::parse,
            "1678-01-01T00:00:00.000000001",
            "2262-01-01T00:00"));
  }

  /** The first value once, the second twice and so on, and one null. */
  public static Relation column(DataType type, Object... values) {
    List<List<Object>> rows = new ArrayList<>();
    rows.add(Collections.singletonList(null));
    for (int i = 0; i < values.length; i++) {
      rows.addAll(Collections.nCopies(i + 1, List.of(values[i])));
    }
    return relation(List.of(Field.of(1, "the \"v\"", type)), rows);
  }

  public static Relation relation(List<Field> columns, List<List<Object>> rows) {
    return Relation.of(
        new Schema(columns, Set.of()),
        List.of(
            Split.of(
                rows.size(),
                (wanted, skip) -> {
                  int[] places = wanted.stream().mapToInt(columns::indexOf).toArray();
                  return RowCursor.of(rows.subList(skip.intValue(), rows.size()))
                      .map(row -> Arrays.stream(places).mapToObj(row::get).toList());
                })));
  }

  /** How many rows pass each filter, for less than a query each. */
  public static List<Object> counts(Relation relation, Collection<String> filters, ZoneId zone) {
    List<Field> columns = relation.schema().columns();
    String select =
        filters.stream()
            .map(filter -> "count(*) FILTER (" + filter + ")")
            .collect(joining(", ", "SELECT ", " FROM t"));
    return Scanner.over(relation.splits(), new Progress())
        .in(zone)
        .run(
            scanner -> {
              scanner.bind("t", relation.splits(), ScanRequest.of(columns), Sql.names(columns));
              return scanner
                  .engine()
                  .query(
                      select,
                      Collections.nCopies(filters.size(), Field.of(0, "n", DataType.Simple.LONG)))
                  .get(0);
            });
  }

  /** How many rows the grid shows under this filter. */
  public static long count(Relation relation, String filter, ZoneId zone) {
    Query query =
        new Query(
            relation.schema().columns(), Filter.parse(filter, relation.schema()), List.of(), zone);
    return Read.all(Rows.stream(relation, query, new Progress())).size();
  }

  private static Relation parsed(DataType type, Function<String, Object> parse, String... texts) {
    return column(type, Arrays.stream(texts).map(parse).toArray());
  }
}
