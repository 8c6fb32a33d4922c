package dev.varve.model.ops.export;

import static dev.varve.model.Fixture.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.model.Progress;
import dev.varve.model.Read;
import dev.varve.model.api.Table;
import dev.varve.model.api.scan.Relation;
import dev.varve.model.api.scan.RowCursor;
import dev.varve.model.api.scan.Split;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.Version;
import dev.varve.model.format.iceberg.IcebergFixture;
import dev.varve.model.query.rows.Query;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import dev.varve.model.types.Sql;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExportTest {
  @TempDir Path folder;
  private Table table;

  @BeforeEach
  void textThatLooksLikeMore() {
    IcebergFixture fixture = IcebergFixture.create(folder.resolve("t"));
    fixture.append(row(-1, "=1+1"), row(2, ""), row(3, null), row(4, "a,\"b\"\nc"), row(5, "007"));
    table = fixture.open();
  }

  @Test
  void csvTellsNullFromEmptyAndDisarmsFormulas() {
    assertThat(export(ExportFormat.CSV))
        .content()
        .isEqualTo("id,name\n-1,'=1+1\n2,\"\"\n3,\n4,\"a,\"\"b\"\"\nc\"\n5,007\n");
  }

  @Test
  void jsonLinesAreExact() {
    assertThat(export(ExportFormat.JSONL))
        .content()
        .startsWith(
            "{\"id\":-1,\"name\":\"=1+1\"}\n{\"id\":2,\"name\":\"\"}\n{\"id\":3,\"name\":null}\n")
        .hasLineCount(5);
  }

  @Test
  void parquetReadsBack() throws SQLException {
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duck.createStatement();
        ResultSet result =
            statement.executeQuery(
                "SELECT sum(id), count(name), first(name) FROM "
                    + Sql.string(export(ExportFormat.PARQUET).toString()))) {
      result.next();
      assertThat(List.of(result.getInt(1), result.getInt(2), result.getString(3)))
          .isEqualTo(List.of(13, 4, "=1+1"));
    }
  }

  @Test
  void xlsxStoresTextAsText() throws IOException {
    assertThat(sheetOf(export(ExportFormat.XLSX)))
        .doesNotContain("<f>")
        .contains("<v>-1</v>")
        .containsPattern("inlineStr\"><is><t[^>]*>=1\\+1<")
        .containsPattern("inlineStr\"><is><t[^>]*>007<");
  }

  @Test
  void xlsxStoresWhatExcelWouldRoundAsText() throws IOException {
    List<Field> columns =
        List.of(
            Field.of(1, "big", new DataType.Simple("long", DataType.Kind.LONG)),
            Field.of(2, "text", new DataType.Simple("string", DataType.Kind.STRING)));
    Path file = folder.resolve("big.xlsx");

    exportOf(columns, List.of(row(9007199254740993L, "\u0001_x0041_")))
        .toFile(ExportFormat.XLSX.writer(), file);

    assertThat(sheetOf(file))
        .containsPattern("<t[^>]*>9007199254740993<")
        .contains("_x0001__x005F_x0041_");
  }

  @Test
  void aFailedExportLeavesTheOldFileAndNoneGoesIntoTheTable() throws IOException {
    Path file = Files.writeString(folder.resolve("rows.xlsx"), "old");
    List<Field> columns = table.currentSchema("main").columns();
    List<List<Object>> tooLong = List.of(row(1, "x".repeat(40_000)));
    var before = Read.fingerprint(folder);

    assertThatThrownBy(() -> exportOf(columns, tooLong).toFile(ExportFormat.XLSX.writer(), file))
        .hasMessageContaining("40,000 characters");
    assertThatThrownBy(
            () ->
                exportOf(columns, tooLong)
                    .toFile(ExportFormat.CSV.writer(), folder.resolve("t/data/x.csv")))
        .hasMessageContaining("table's folder");
    assertThat(Read.fingerprint(folder)).isEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void duckDbWritesTheCsvThatJacksonDoes(boolean forSpreadsheets) throws IOException {
    List<DataType> types =
        List.of(
            DataType.Simple.STRING,
            DataType.Simple.DOUBLE,
            new DataType.Decimal(2, 2),
            new DataType.Decimal(38, 9),
            new DataType.Simple("date", DataType.Kind.DATE),
            new DataType.Timestamp("timestamptz", true, false),
            new DataType.Timestamp("timestamp", false, false),
            DataType.Simple.BINARY,
            DataType.Simple.BOOLEAN);
    List<Field> columns =
        IntStream.range(0, types.size())
            .mapToObj(i -> Field.of(i, "=it's;" + i, types.get(i)))
            .toList();
    Random random = new Random(3);
    List<Double> odd =
        List.of(
            0.0,
            -0.0,
            1e7,
            9999999.5,
            0.001,
            0.00099,
            1e16,
            1e-5,
            Double.NaN,
            Double.POSITIVE_INFINITY,
            Double.NEGATIVE_INFINITY);
    List<List<Object>> rows = new ArrayList<>();
    for (int i = 0; i < 3000; i++) {
      double number =
          i < odd.size()
              ? odd.get(i)
              : (random.nextInt(20_000) - 10_000) * Math.pow(10, random.nextInt(40) - 20);
      Instant time =
          Instant.ofEpochSecond(
              random.nextLong(-62_135_596_800L, 253_402_300_799L),
              List.of(0, 120_000_000, 5000).get(i % 3));
      LocalDateTime local = LocalDateTime.ofInstant(time, ZoneOffset.UTC);
      String text =
          random
              .ints(random.nextInt(4), 0, 14)
              .mapToObj(at -> " =-@＝a,;\"\t\n\r#\\".substring(at, at + 1))
              .collect(joining());
      rows.add(
          row(
              text,
              number,
              BigDecimal.valueOf(i % 199 - 99, 2),
              BigDecimal.valueOf(random.nextLong() >> (i % 64), 9),
              local.toLocalDate(),
              time,
              local,
              text.getBytes(UTF_8),
              i % 2 == 0));
    }
    rows.add(row(new Object[types.size()]));
    Path file = folder.resolve("rows.csv");
    for (List<List<Object>> some : List.of(rows, List.<List<Object>>of())) {
      ByteArrayOutputStream expected = new ByteArrayOutputStream();
      new CsvWriter(forSpreadsheets).write(exportOf(columns, some), expected);
      exportOf(columns, some).toFile(new CsvWriter(forSpreadsheets), file);
      assertThat(file).hasContent(expected.toString(UTF_8)).hasSize(expected.size());
      assertThat(new CsvInSql(forSpreadsheets).copy(columns, Sql.names(columns), file)).isPresent();
    }
  }

  @Test
  void everyPowerOfTwoIsWrittenAsItself() throws IOException {
    Path file = folder.resolve("powers.csv");
    for (List<Integer> range :
        List.of(
            List.of(-1074, -1000),
            List.of(-1000, 0),
            List.of(0, 81),
            List.of(81, 82),
            List.of(82, 1024))) {
      List<Double> powers =
          IntStream.range(range.get(0), range.get(1))
              .mapToObj(exponent -> Math.scalb(1.0, exponent))
              .toList();
      exportOf(
              List.of(Field.of(1, "x", DataType.Simple.DOUBLE)),
              powers.stream().map(power -> row(power)).toList())
          .toFile(ExportFormat.CSV.writer(), file);
      assertThat(Files.readAllLines(file).stream().skip(1).map(Double::valueOf)).isEqualTo(powers);
    }
  }

  @Test
  void aYearThatSqlSpellsOtherwiseIsStillWritten() {
    Path file = folder.resolve("far.csv");
    exportOf(
            List.of(Field.of(1, "day", new DataType.Simple("date", DataType.Kind.DATE))),
            List.of(row(LocalDate.of(10_000, 1, 1)), row(LocalDate.of(-1, 2, 3))))
        .toFile(ExportFormat.CSV.writer(), file);
    assertThat(file).hasContent("day\n+10000-01-01\n-0001-02-03\n");
  }

  private static Export exportOf(List<Field> columns, List<List<Object>> rows) {
    Schema schema = new Schema(columns, Set.of());
    return Export.of(
        Relation.of(schema, List.of(Split.of(rows.size(), (wanted, skip) -> RowCursor.of(rows)))),
        Query.all(schema),
        new Progress());
  }

  private Path export(ExportFormat format) {
    Version version = table.resolve(Selector.LATEST);
    Path file = folder.resolve("rows." + format.extension());
    Export.of(version, Query.all(version.schema()), new Progress()).toFile(format.writer(), file);
    return file;
  }

  private static String sheetOf(Path workbook) throws IOException {
    try (ZipFile zip = new ZipFile(workbook.toFile())) {
      return new String(
          zip.getInputStream(zip.getEntry("xl/worksheets/sheet1.xml")).readAllBytes(), UTF_8);
    }
  }
}
