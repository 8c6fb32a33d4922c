package dev.varve.views;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.model.Fixture;
import dev.varve.model.format.iceberg.CatalogFixture;
import dev.varve.model.format.iceberg.IcebergFixture;
import dev.varve.model.format.iceberg.RestServer;
import java.io.IOException;
import java.util.List;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Catalogs in the window. */
class ConnectTest extends WindowTest {
  @AutoClose private RestServer rest;
  private IcebergFixture table;

  @BeforeEach
  void aTableInACatalog() {
    CatalogFixture tables =
        new CatalogFixture("jdbc:sqlite:" + folder.resolve("catalog.db"), folder);
    table = tables.create("sales", "orders");
    table.append(Fixture.row(1, "good"));
    table.overwrite(Fixture.row(2, "bad"));
    rest = new RestServer(tables);
  }

  @Test
  void connectBrowseAllowWritesAndRollBack() throws IOException {
    clickOn("#welcome-connect").write("prod");
    fill("#setting-uri", rest.uri().toString());
    clickOn("#confirm");
    eventually(
        () ->
            assertThat(text("#connect-result .label")).contains("does not accept the credentials"));
    assertThat(host.home.file()).doesNotExist();

    fill("#setting-token", RestServer.TOKEN);
    clickOn("#confirm");
    for (String name : List.of("sales", "orders")) {
      eventually(() -> assertThat(texts("#catalogs .label")).contains(name));
      assertThat(rest.requests).noneMatch(request -> request.target().contains("/tables/"));
      clickOn(name);
    }
    eventually(() -> assertThat(cells()).containsExactly("2", "bad"));

    push(KeyCode.HOME).push(KeyCode.CONTROL, KeyCode.R);
    eventually(() -> assertThat(text(".refused .label")).contains("prod is read-only"));
    push(KeyCode.ESCAPE).clickOn("#side-catalogs").clickOn(".connection-menu");
    choose("Allow writes");
    eventually(() -> assertThat(texts(".connection-menu")).containsExactly("writable"));
    rollBack();
  }

  @Test
  void aDroppedFolderIsOfferedTheCatalogBesideIt() throws IOException {
    drop(table.folder());
    eventually(() -> assertThat(text("#through-catalog")).contains("catalog.db"));

    clickOn("#through-catalog").clickOn("#allow-writes").clickOn("#confirm");

    eventually(() -> assertThat(shell.addresses()).containsExactly("lake:sales.orders"));
    eventually(() -> assertThat(cells()).containsExactly("2", "bad"));
    push(KeyCode.HOME);
    rollBack();
  }

  private void rollBack() throws IOException {
    clickOn("#roll-back");
    eventually(() -> assertThat(lookup("#confirm").query().isDisabled()).isFalse());
    clickOn("#confirm");
    eventually(
        () ->
            assertThat(host.context().journal().read().splits().get(0).estimate().value())
                .isPositive());
    eventually(() -> assertThat(shell.current().get().table().history().snapshots()).hasSize(3));
    assertThat(table.libraryLines()).containsExactly("1|good");
  }

  private void fill(String field, String text) {
    interact(() -> lookup(field).queryTextInputControl().setText(text));
  }
}
