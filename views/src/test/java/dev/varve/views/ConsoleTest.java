package dev.varve.views;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.model.Read;
import dev.varve.model.api.table.Viewpoint;
import dev.varve.model.format.iceberg.IcebergFixture;
import javafx.scene.input.KeyCode;
import javafx.scene.text.Text;
import org.junit.jupiter.api.Test;

class ConsoleTest extends WindowTest {
  @Test
  void completesRunsMarksMistakesAndWritesAfterAPreview() {
    IcebergFixture table = IcebergFixture.create(folder.resolve("orders"));
    table.append(row(1, "a"));
    drop(table.folder());
    eventually(() -> assertThat(cells()).hasSize(2));
    clickOn("#tab-sql");
    interact(() -> shell.console().current().get().text().set("SELECT name FROM "));
    write("or");
    eventually(() -> assertThat(text("#completions .label")).isEqualTo("orders"));
    type(KeyCode.TAB).clickOn("#run");
    eventually(() -> assertThat(cells()).containsExactly("a"));
    assertThat(lookup(".sql-keyword").queryAll()).hasSize(2);

    run("SELECT 1;\nSELECT nope FROM orders");
    eventually(
        () -> assertThat(text("#sql-error")).startsWith("Line 2, column 8: There is no column"));
    assertThat(onWindow(() -> ((Text) lookup(".sql-mistake").query()).getText())).isEqualTo("nope");
    assertThat(onWindow(this::cells)).isEmpty();

    run("INSERT INTO orders SELECT 2 AS two, 'b'; SELECT count(*) FROM orders");
    eventually(() -> assertThat(text("#preview .label")).contains("← two", "Rows: 1 → 2"));
    assertThat(Read.head(table.folder())).hasSize(1);
    clickOn("#confirm");
    eventually(() -> assertThat(text("#rollback-title")).contains("are written"));
    clickOn("#rollback-close");
    eventually(() -> assertThat(cells()).containsExactly("2"));

    run("SET varve.as_of = '2001-01-01'");
    eventually(() -> assertThat(text("#freeze")).startsWith("1 Jan 2001"));
    clickOn("#sql-history");
    choose("SELECT name");
    eventually(
        () ->
            assertThat(shell.console().current().get().text().get())
                .isEqualTo("SELECT name FROM orders"));
  }

  @Test
  void twoTablesOfOneNameAreNeverTakenForEachOther() {
    IcebergFixture one = IcebergFixture.create(folder.resolve("test/t"));
    one.append(row(1, "test"));
    IcebergFixture other = IcebergFixture.create(folder.resolve("live/t"));
    other.append(row(1, "live"));
    drop(one.folder(), other.folder());
    eventually(() -> assertThat(texts("#tables .entry-title")).containsExactly("test_t", "live_t"));

    clickOn("#tab-sql");
    run("INSERT INTO t SELECT 2, 'b'");
    eventually(() -> assertThat(text("#sql-error")).contains("test_t", "live_t"));
    run("INSERT INTO t_2 SELECT 2, 'b'");
    eventually(() -> assertThat(text("#write-address")).isEqualTo(other.folder().toString()));
  }

  @Test
  void aLongQueryCanBeCancelledAndADeclinedWriteEndsTheScript() {
    IcebergFixture table = IcebergFixture.create(folder.resolve("t"));
    long first = table.append(row(1, "a"));
    table.append(row(2, "b"));
    drop(table.folder());
    eventually(() -> assertThat(cells()).hasSize(4));
    clickOn("#copy-sql");
    choose("Copy as Varve SQL");
    assertThat(host.clipboard()).isEqualTo("SELECT *\nFROM t VERSION AS OF " + table.head());
    clickOn("#tab-sql");
    run("SELECT sum(hash(range)) FROM range(1000000000000)");
    eventually(() -> assertThat(texts(".hyperlink")).contains("Cancel"));
    type(KeyCode.ESCAPE);
    eventually(() -> assertThat(text("#sql-status")).isEqualTo("Cancelled."));

    run("ROLLBACK TABLE t TO SNAPSHOT '" + first + "'; SET varve.default_branch = 'x'");
    eventually(() -> assertThat(text("#confirm")).isEqualTo("Roll back 1 commit"));
    clickOn("#rollback-close");
    eventually(() -> assertThat(text("#sql-status")).startsWith("Nothing was written"));
    assertThat(shell.context().viewpoint().get()).isEqualTo(Viewpoint.PRESENT);
  }

  private void run(String script) {
    interact(() -> shell.console().current().get().text().set(script));
    clickOn("#run");
  }
}
