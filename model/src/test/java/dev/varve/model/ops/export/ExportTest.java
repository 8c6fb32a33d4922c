package dev.varve.model.ops.export;

import static dev.varve.model.Fixture.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.model.Progress;
import dev.varve.model.Read;
import dev.varve.model.api.Table;
import dev.varve.model.api.scan.RowCursor;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.Version;
import dev.varve.model.format.iceberg.IcebergFixture;
import dev.varve.model.query.rows.Query;
import dev.varve.model.query.rows.Rows;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import dev.varve.model.types.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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

    ExportFormat.XLSX
        .writer()
        .writeFile(columns, RowCursor.of(List.of(row(9007199254740993L, "\u0001_x0041_"))), file);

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

    assertThatThrownBy(
            () -> ExportFormat.XLSX.writer().writeFile(columns, RowCursor.of(tooLong), file))
        .hasMessageContaining("40,000 characters");
    assertThatThrownBy(
            () ->
                ExportFormat.CSV
                    .writer()
                    .writeFile(columns, RowCursor.of(tooLong), folder.resolve("t/data/x.csv")))
        .hasMessageContaining("table's folder");
    assertThat(Read.fingerprint(folder)).isEqualTo(before);
  }

  private Path export(ExportFormat format) {
    Version version = table.resolve(Selector.LATEST);
    Path file = folder.resolve("rows." + format.extension());
    try (RowCursor rows = Rows.stream(version, Query.all(version.schema()), new Progress())) {
      format.writer().writeFile(version.schema().columns(), rows, file);
    }
    return file;
  }

  private static String sheetOf(Path workbook) throws IOException {
    try (ZipFile zip = new ZipFile(workbook.toFile())) {
      return new String(
          zip.getInputStream(zip.getEntry("xl/worksheets/sheet1.xml")).readAllBytes(), UTF_8);
    }
  }
}
