package dev.varve.model.query.sql;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.model.Progress;
import dev.varve.model.Read;
import dev.varve.model.Scripts;
import dev.varve.model.api.scan.RowCursor;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.Version;
import dev.varve.model.format.iceberg.IcebergFixture;
import dev.varve.model.ops.export.CsvWriter;
import dev.varve.model.ops.export.Export;
import dev.varve.model.query.rows.CellCondition;
import dev.varve.model.query.rows.Query;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InfinitiesTest {
  @TempDir Path root;
  private IcebergFixture table;

  @BeforeEach
  void aTableWithTheFurthestValues() {
    table = IcebergFixture.create(root.resolve("t"), "format-version", "3");
    table
        .table()
        .updateSchema()
        .addColumn("day", Types.DateType.get())
        .addColumn("seen", Types.TimestampType.withZone())
        .addColumn("exact", Types.TimestampNanoType.withoutZone())
        .commit();
    table.append(
        far(1, Integer.MAX_VALUE, Long.MAX_VALUE),
        far(2, -Integer.MAX_VALUE, -Long.MAX_VALUE),
        far(3, 0, 0),
        far(4, 4_000_000, 4_000_000 * 86_400_000_000L),
        far(5, -800_000, -800_000 * 86_400_000_000L));
  }

  @Test
  void theyAreShownCopiedAndExportedAsInfinity() throws IOException {
    assertThat(
            Scripts.on(table.folder())
                .run("SELECT 'infinity'::DATE, '-infinity'::TIMESTAMP, ['infinity'::TIMESTAMPTZ]"))
        .containsExactly("infinity|-infinity|[\"infinity\"]");
    Version head = table.open().resolve(Selector.LATEST);
    assertThat(Read.lines(head))
        .startsWith("1|n|infinity|infinity|2262-04-11T23:47:16.854775807")
        .isEqualTo(Read.lines(Read.byLibrary(head)));
    assertThat(
            CsvWriter.forClipboard(
                head.schema().columns(),
                RowCursor.of(Read.rows(head)),
                false,
                ZoneId.of("Asia/Tokyo")))
        .contains("2\tn\t-infinity\t-infinity\t");
    Path csv = root.resolve("rows.csv");
    new CsvWriter(true).fill(Export.of(head, Query.all(head.schema()), new Progress()), csv);
    assertThat(Files.readString(csv))
        .contains("1,n,infinity,infinity,", "2,n,-infinity,-infinity,");
  }

  @Test
  void eachCellFindsItsOwnRow() {
    Version head = table.open().resolve(Selector.LATEST);
    for (List<Object> cells : Read.rows(head)) {
      for (int i = 2; i < cells.size(); i++) {
        String filter =
            CellCondition.EQUAL.sql(head.schema(), head.schema().columns().get(i), cells.get(i));
        assertThat(Scripts.on(table.folder()).run("SELECT id FROM t WHERE " + filter))
            .as(filter)
            .containsExactly(cells.get(0).toString());
      }
    }
  }

  @Test
  void aStoredOneIsCopiedButNotIntoATypeWhereItIsAnotherTime() throws IOException {
    List<String> before = table.libraryLines();
    Scripts sql = Scripts.on(table.folder());

    assertThat(sql.preview("INSERT OVERWRITE t FROM t").warnings())
        .anyMatch(text -> text.contains("infinity"));
    sql.run("INSERT OVERWRITE t FROM t");

    assertThat(table.libraryLines()).containsExactlyInAnyOrderElementsOf(before);
    sql.run("INSERT OVERWRITE t SELECT * REPLACE (NULL AS seen) FROM t");
    sql.assertRefused("INSERT INTO t (id, seen) SELECT id, exact FROM t", "seen is given infinity");
  }

  private static List<Object> far(int id, int days, long ticks) {
    return row(
        id,
        "n",
        LocalDate.ofEpochDay(days),
        Instant.EPOCH.plus(ticks, ChronoUnit.MICROS).atOffset(ZoneOffset.UTC),
        LocalDateTime.ofInstant(Instant.EPOCH.plusNanos(ticks), ZoneOffset.UTC));
  }
}
