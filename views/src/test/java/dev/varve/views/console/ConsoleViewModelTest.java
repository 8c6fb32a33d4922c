package dev.varve.views.console;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.model.Fixture;
import dev.varve.model.Read;
import dev.varve.model.api.catalog.Connection;
import dev.varve.model.api.catalog.Setting;
import dev.varve.model.catalog.NewConnection;
import dev.varve.views.Bench;
import dev.varve.views.commit.CommitViewModel;
import dev.varve.views.table.TableViewModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConsoleViewModelTest {
  @TempDir Path root;
  private final Bench bench = new Bench();
  private ConsoleViewModel console = bench.shell().console();

  @AfterEach
  void close() {
    bench.shell().stop();
    bench.settle();
  }

  @Test
  void eachTabKeepsItsOwnResultAndAllSurviveARestart() {
    ScriptViewModel first = run("SELECT 'one'");
    console.newScript();
    ScriptViewModel second = run("SELECT 'two'");
    second.text().set("SELECT 'never run'");
    console.newScript();
    bench.settle();
    assertThat(rows(first)).containsExactly("one");
    assertThat(rows(second)).containsExactly("two");

    console.stop();
    console = bench.restart().console();

    assertThat(console.scripts())
        .extracting(script -> script.title().getValue() + ": " + script.text().get())
        .containsExactly("Query 1: SELECT 'one'", "Query 2: SELECT 'never run'");
    assertThat(console.history().getValue()).containsExactly("SELECT 'two'", "SELECT 'one'");
  }

  @Test
  void twoRunningCopiesKeepEachOthersScripts() {
    ConsoleViewModel other = bench.restart().console();
    console.append("SELECT 1");
    other.append("SELECT 2");
    bench.settle();

    assertThat(bench.restart().console().scripts())
        .extracting(script -> script.text().get())
        .containsExactlyInAnyOrder("SELECT 1", "SELECT 2");
  }

  @Test
  void aScriptThatTwoCopiesEditIsKeptInBothForms() {
    console.append("SELECT 0");
    bench.settle();
    ConsoleViewModel other = bench.restart().console();

    console.current().get().text().set("SELECT 1");
    bench.settle();
    other.current().get().text().set("SELECT 2");
    bench.settle();

    assertThat(bench.restart().console().scripts())
        .extracting(script -> script.text().get())
        .containsExactlyInAnyOrder("SELECT 1", "SELECT 2");
  }

  @Test
  void aScriptThatCannotBeKeptIsReportedAndWrittenOnceItCan() throws IOException {
    Path obstacle = Files.createDirectories(bench.data().resolve("sql-scripts.lock"));
    console.append("SELECT 1");
    bench.settle();
    assertThat(bench.context().notice().get().text()).contains("Cannot write");

    Files.delete(obstacle);
    console.stop();
    bench.settle();

    assertThat(bench.restart().console().current().get().text().get()).isEqualTo("SELECT 1");
  }

  @Test
  void aClosedTabsTextGoesToTheHistory() {
    console.append("SELECT 'precious'");
    console.close(console.current().get());
    bench.settle();

    console = bench.restart().console();
    assertThat(console.current().get().text().get()).isEmpty();
    bench.pick(console.historyMenu(), "SELECT 'precious'");
    assertThat(console.current().get().text().get()).isEqualTo("SELECT 'precious'");
  }

  @Test
  void aDamagedStoreIsReportedAndSetAside() throws IOException {
    Files.writeString(Files.createDirectories(bench.data()).resolve("sql-scripts.json"), "{cut");

    console = bench.restart().console();
    assertThat(bench.context().notice().get().text()).contains("is damaged");
    console.append("SELECT 1");
    bench.settle();

    assertThat(bench.data()).isDirectoryContaining("glob:**/sql-scripts.damaged-*");
  }

  @Test
  void aFileIsOpenedAndSavedButNeverOverAnothersChange() throws IOException {
    Path file = Files.writeString(root.resolve("daily.sql"), "\uFEFFSELECT\r\n1");
    bench.willChoose(file);
    console.chooseFile();
    bench.settle();
    ScriptViewModel script = console.current().get();
    Supplier<String> title = Bench.watch(script.title());
    assertThat(script.text().get()).isEqualTo("SELECT\n1");

    script.text().set("SELECT\n2");
    assertThat(title.get()).isEqualTo("daily.sql •");
    script.save();
    bench.settle();
    assertThat(title.get()).isEqualTo("daily.sql");
    assertThat(Files.readString(file)).isEqualTo("\uFEFFSELECT\r\n2");

    Files.writeString(file, "SELECT 'theirs'");
    script.text().set("SELECT 3");
    script.save();
    bench.settle();
    assertThat(file).hasContent("SELECT 'theirs'");
    assertThat(bench.context().notice().get().text()).contains("changed by another program");
    assertThat(bench.restart().console().current().get().text().get()).isEqualTo("SELECT 3");
  }

  @Test
  void aConnectionsTableIsCompletedReadAndWrittenWithoutBeingOpened() {
    Fixture orders = Fixture.Format.ICEBERG.create(root.resolve("sales.db/orders"));
    orders.append(row(1, "a"));
    bench
        .context()
        .catalogs()
        .save(
            new NewConnection(
                "lake",
                Connection.Type.FOLDER,
                true,
                Map.of(Setting.WAREHOUSE, root.toString()),
                Map.of()));
    CompletionsViewModel completions = console.current().get().completions();
    completions.edited("FROM lake.sales.o", "o", 17);
    bench.settle();
    assertThat(completions.offer().getValue().choices()).containsExactly("orders");

    String insert = "INSERT INTO lake.sales.orders SELECT 2, 'b'";
    ScriptViewModel script = run(insert + "; SELECT count(*) FROM lake.sales.orders");
    confirm();
    assertThat(rows(script)).containsExactly("2");
    assertThat(bench.shell().tables()).isEmpty();
    assertThat(bench.context().journal().file()).content().contains(insert);

    bench.take(console.undo());
    confirm();
    assertThat(Read.head(orders.folder())).containsExactly("1|a");
  }

  @Test
  void theLastWriteCanBeUndoneFromEveryTab() {
    Fixture fixture = Fixture.Format.DELTA.create(root.resolve("t"));
    fixture.append(row(1, "a"));
    TableViewModel table = bench.open(fixture.folder());
    Supplier<Boolean> enabled = Bench.watch(table.actions().undo().enabled());
    table.tab().set(TableViewModel.Tab.SQL);
    assertThat(console.current().get().text().get()).isEqualTo("SELECT * FROM t LIMIT 100");
    assertThat(enabled.get()).isFalse();

    run("INSERT INTO t SELECT 2, 'b'");
    confirm();

    for (TableViewModel.Tab tab : TableViewModel.Tab.values()) {
      table.tab().set(tab);
      assertThat(enabled.get()).as(tab.label()).isTrue();
    }
  }

  @Test
  void anOfferThatArrivesAfterMoreTypingIsDropped() {
    CompletionsViewModel completions = console.current().get().completions();
    completions.edited("SEL", "L", 3);
    bench.work();
    completions.edited("SEL ", " ", 4);
    bench.settle();
    assertThat(completions.offer().getValue().choices()).isEmpty();

    completions.ask("SEL ", 3);
    bench.settle();
    assertThat(completions.offer().getValue().choices()).contains("SELECT");
    completions.caretMoved(0);
    assertThat(completions.offer().getValue().choices()).isEmpty();
  }

  @Test
  void aMistakeIsMarkedUntilItIsEdited() {
    ScriptViewModel script = run("SELECT nope");
    RunViewModel run = script.run();
    assertThat(run.error().getValue().orElseThrow().text()).startsWith("Line 1, column 8");
    assertThat(script.colours()).contains(new Colouring(4, List.of("sql-word", "sql-mistake")));

    script.text().set("SELECT 1234");

    assertThat(script.colours()).noneMatch(stretch -> stretch.styles().contains("sql-mistake"));
  }

  private ScriptViewModel run(String sql) {
    ScriptViewModel script = console.current().get();
    script.text().set(sql);
    script.run(0, 0);
    bench.settle();
    return script;
  }

  private void confirm() {
    CommitViewModel<?> write = (CommitViewModel<?>) bench.shell().dialog().getValue().orElseThrow();
    bench.run(write.confirm());
    bench.run(write.close());
  }

  private List<String> rows(ScriptViewModel script) {
    return Bench.inView(script.run().rows().grid());
  }
}
