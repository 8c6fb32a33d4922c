package dev.varve.views.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.model.Fixture;
import dev.varve.model.api.catalog.Connection;
import dev.varve.views.Bench;
import dev.varve.views.commit.CheckLine;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CatalogsViewModelTest {
  @TempDir Path root;
  private final Bench bench = new Bench();

  @Test
  void onlyAConnectionThatWorksIsSavedAndItsTablesOpen() {
    Fixture.Format.DELTA.create(root.resolve("sales.db/orders"));
    CatalogsViewModel catalogs = bench.shell().catalogs();
    catalogs.connect();
    ConnectViewModel form = (ConnectViewModel) bench.shell().dialog().getValue().orElseThrow();
    Supplier<List<ConnectViewModel.Input>> inputs = Bench.watch(form.mainInputs());
    form.name().set("lake");
    form.type().set(Connection.Type.FOLDER);

    inputs.get().get(0).value().set(root.resolve("nowhere").toString());
    form.save();
    bench.settle();
    assertThat(form.result().getValue())
        .extracting(CheckLine::kind)
        .containsExactly(CheckLine.Kind.REFUSED);
    assertThat(catalogs.connections()).isEmpty();

    bench.willChoose(root);
    inputs.get().get(0).browse().orElseThrow().run();
    form.save();
    bench.settle();
    catalogs.open(first(first(catalogs.newest().getValue())));
    bench.settle();

    assertThat(bench.shell().addresses()).containsExactly("lake:sales.orders");
  }

  private CatalogItem first(CatalogItem item) {
    item.expand();
    bench.settle();
    return item.inside().getValue().children().get(0);
  }
}
