package dev.varve.model.format.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.model.Fixture;
import dev.varve.model.Read;
import dev.varve.model.api.Tables;
import dev.varve.model.api.catalog.Connection;
import dev.varve.model.api.catalog.Setting;
import dev.varve.model.api.table.Selector;
import dev.varve.model.catalog.Catalogs;
import dev.varve.model.catalog.NearbyCatalog;
import dev.varve.model.catalog.NewConnection;
import dev.varve.model.types.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SqliteCatalogTest extends CatalogContract {
  @Override
  Catalogs connect() {
    return home.with(
        "c", Connection.Type.SQL, Map.of(Setting.URI, "sqlite:///" + root.resolve("catalog.db")));
  }

  @Test
  void aFolderIsOfferedTheCatalogBesideItButACopyIsNot() throws IOException {
    Path copy = Read.copy(root, root.resolve("copy")).resolve(root.relativize(table.folder()));
    var before = Read.fingerprint(root);

    assertThat(catalogs.nearby(Tables.open(table.folder()).info()).orElseThrow().address())
        .isEqualTo("c:sales.orders");
    assertThat(catalogs.nearby(Tables.open(copy).info())).isEmpty();
    assertThat(Read.fingerprint(root)).isEqualTo(before);
    catalogs.remove("c");
    assertThat(catalogs.nearby(Tables.open(table.folder()).info()).orElseThrow())
        .extracting(NearbyCatalog::isSaved, NearbyCatalog::address)
        .containsExactly(false, "lake:sales.orders");
  }

  @Test
  void thePointerDecidesAndNotTheNewestFile() throws Exception {
    String pointer = tables.pointer("sales", "orders");
    table.overwrite(Fixture.row(5, "e", "f"));
    try (java.sql.Connection sql = DriverManager.getConnection(jdbcUrl());
        java.sql.Statement statement = sql.createStatement()) {
      statement.execute("UPDATE iceberg_tables SET metadata_location = " + Sql.string(pointer));
    }
    assertThat(Read.lines(open().resolve(Selector.LATEST))).containsExactly("9|z|x");
  }

  @Test
  void aFileThatIsNoCatalogIsNeitherMadeNorChanged() throws IOException {
    Path text = Files.writeString(root.resolve("notes.db"), "This is not a database at all.");
    assertThatThrownBy(() -> test(root.resolve("none.db")))
        .hasMessageContaining("none.db does not exist");
    assertThatThrownBy(() -> test(text)).hasMessageContaining("holds no Iceberg catalog");
    assertThat(root.resolve("none.db")).doesNotExist();
    assertThat(text).hasContent("This is not a database at all.");
  }

  private void test(Path file) {
    catalogs.test(
        new NewConnection(
            "other", Connection.Type.SQL, false, Map.of(Setting.URI, file.toString()), Map.of()));
  }
}
