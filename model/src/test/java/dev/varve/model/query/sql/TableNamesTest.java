package dev.varve.model.query.sql;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.model.Fixture;
import dev.varve.model.Progress;
import dev.varve.model.Read;
import dev.varve.model.Scripts;
import dev.varve.model.Times;
import dev.varve.model.api.Table;
import dev.varve.model.api.catalog.Connection;
import dev.varve.model.api.catalog.Connections;
import dev.varve.model.api.catalog.Setting;
import dev.varve.model.catalog.Catalogs;
import dev.varve.model.catalog.Home;
import dev.varve.model.catalog.SavedConnections;
import dev.varve.model.format.delta.DeltaFixture;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TableNamesTest {
  @TempDir Path root;

  @ParameterizedTest
  @EnumSource(Fixture.Format.class)
  void aConnectionsTableIsReadAndWrittenWithoutBeingOpen(Fixture.Format format) throws IOException {
    Fixture table = format.create(root.resolve("lake/eu/sales.db/v1.0"));
    long first = table.append(row(1, "a"));
    table.overwrite(row(2, "b"));
    Catalogs catalogs = connect("my-lake", "lake");
    Scripts sql = Scripts.over().with(catalogs);
    String name = "\"my-lake\".eu.sales.`v1.0`";

    assertThat(sql.run("FROM " + name)).containsExactly("2|b");
    assertThat(sql.run("FROM " + name.toUpperCase(Locale.ROOT))).containsExactly("2|b");
    assertThat(sql.run("SELECT o.id FROM " + name + " VERSION AS OF " + first + " o"))
        .containsExactly("1");
    assertThat(sql.run("FROM " + name + " TIMESTAMP AS OF 'now'")).containsExactly("2|b");
    assertThat(sql.run("SELECT snapshot_id FROM table_history('" + name + "')"))
        .contains(String.valueOf(first));
    assertThat(sql.run("SELECT id, _change_type FROM table_changes('" + name + "', " + first + ")"))
        .containsExactly("1|insert", "1|delete", "2|insert");

    sql.run("INSERT INTO " + name + " SELECT id + 1, name FROM " + name);
    assertThat(table.libraryLines()).containsExactlyInAnyOrder("2|b", "3|b");
    String rollback = "ROLLBACK TABLE " + name + " TO SNAPSHOT '" + first + "'";
    catalogs.allowWrites("my-lake", false);
    sql.assertRefused(rollback, "my-lake is read-only");
    sql.assertRefused("INSERT INTO " + name + " SELECT error('ran'), 'x'", "my-lake is read-only");
    catalogs.allowWrites("my-lake", true);
    sql.run(rollback);
    assertThat(table.libraryLines()).containsExactly("1|a");
    sql.assertRefused("FROM \"my-lake\".eu.none", "nothing named eu.none");
    sql.assertRefused("FROM \"my-lake\".\"/etc\"", "not a table's name");
    sql.assertRefused("FROM other.t", "no open table other.t", "\"my-lake\"");
  }

  @Test
  void anOpenTableWinsAndAnAmbiguousNameReachesNoConnection() throws IOException {
    table("lake/orders", "saved");
    Catalogs catalogs = connect("sales", "lake");
    Table live = table("live/sales.db/orders", "live");

    assertThat(Scripts.over().with(catalogs).run("SELECT name FROM sales.orders"))
        .containsExactly("saved");
    assertThat(Scripts.over(live).with(catalogs).run("SELECT name FROM sales.orders"))
        .containsExactly("live");
    Scripts.over(live, table("test/sales.db/orders", "test"))
        .with(catalogs)
        .assertRefused("FROM sales.orders", "live_sales.orders or test_sales.orders");
  }

  @Test
  void aStatementSeesOneStateOfAConnectionsTable() {
    Fixture table = DeltaFixture.create(root.resolve("lake/t"));
    table.append(row(1, "a"));
    Catalogs catalogs = connect("c", "lake");
    Connections moving =
        new SavedConnections(
            catalogs,
            address -> {
              Table opened = catalogs.open(address, List.of());
              table.append(row(2, "b"));
              return opened;
            });
    Session session = new Session(TableNames.of(List.of()), moving, SqlSettings.DEFAULT, Times.UTC);

    try (Outcome.Result result =
        (Outcome.Result)
            session.run(
                Script.parse("FROM c.t UNION ALL FROM C.t UNION ALL FROM c.T").get(0),
                new Progress())) {
      assertThat(Read.lines(result.rows())).containsExactly("1|a", "1|a", "1|a");
    }
  }

  @Test
  void tablesOfOneNameSayWhichIsWhichAndKeepTheirNumbers() throws IOException {
    table("lake/t", "saved");
    Table[] open = {
      table("live/data/t", "live"),
      table("test/data/t", "test"),
      table("test/2-old/t", "old"),
      connect("prod", "lake").open("prod:t", List.of())
    };
    Scripts sql = Scripts.over(open);

    assertThat(sql.session().tables().shown().keySet())
        .containsExactly("live_t", "test_data_t", "2_old_t", "prod.t");
    assertThat(sql.session().tables().nameOf(open[0])).isEqualTo("live_t");
    assertThat(
            sql.run(
                "SELECT live_t.name, t_2.name, o.name, t.name FROM live_t, t_2, \"2_old_t\" o,"
                    + " prod.t"))
        .containsExactly("live|test|old|saved");
    sql.assertRefused("FROM t", "more than one", "live_t or test_data_t");
    sql.assertRefused("CREATE VIEW live_t AS SELECT 1", "name of an open table");
    assertThat(sql.complete("FROM t", "")).contains("live_t", "prod.t").doesNotContain("t_1");
  }

  @Test
  void aTellingNameNeverTakesAnotherTablesName() {
    Scripts sql = Scripts.over(table("a/t", "a"), table("b/t", "b"), table("a_t", "own"));

    assertThat(sql.session().tables().shown().keySet()).containsExactly("t_1", "b_t", "a_t");
    assertThat(sql.run("SELECT name FROM a_t")).containsExactly("own");
  }

  private Table table(String folder, String name) {
    Fixture table = DeltaFixture.create(root.resolve(folder));
    table.append(row(1, name));
    return table.open();
  }

  private Catalogs connect(String name, String warehouse) {
    return new Home(root.resolve("home"))
        .with(
            name,
            Connection.Type.FOLDER,
            Map.of(Setting.WAREHOUSE, root.resolve(warehouse).toString()));
  }
}
