package dev.varve.views.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.model.types.Field;
import dev.varve.views.Bench;
import dev.varve.views.Sales;
import dev.varve.views.chart.Bars;
import dev.varve.views.compare.CompareViewModel;
import dev.varve.views.schema.SchemaViewModel;
import dev.varve.views.table.TableViewModel;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProfileViewModelTest {
  @TempDir static Path folder;
  private final Bench bench = new Bench();
  private TableViewModel table;

  @BeforeAll
  static void write() {
    Sales.create(folder);
  }

  @BeforeEach
  void open() {
    table = bench.open(folder);
  }

  @AfterEach
  void close() {
    bench.shell().stop();
    bench.settle();
  }

  @Test
  void aProfileFollowsTheSliderAndAValueFilters() {
    ProfileViewModel profile = table.rows().profile();
    Supplier<ProfileCard> card = Bench.watch(profile.card());
    profile.open(column("region"));
    bench.settle();
    assertThat(card.get().values())
        .extracting(value -> value.pick().label() + " " + value.count())
        .containsExactly("(null) 10 (10%)", "East 40 (40%)", "North 30 (30%)", "South 20 (20%)");

    table.timeline().step(-1);
    assertThat(card.get().facts()).isEmpty();
    bench.settle();
    assertThat(card.get().facts())
        .contains(new ProfileCard.Fact("Rows", "60"), new ProfileCard.Fact("Distinct", "2"));

    bench.pick(card.get().values().stream().map(ProfileCard.Value::pick).toList(), "South");
    assertThat(table.grid().rowCount()).isEqualTo(20);
    assertThat(profile.status().getValue()).isEqualTo("string · rows where \"region\" = 'South'");
    assertThat(card.get().facts()).contains(new ProfileCard.Fact("Rows", "20"));
  }

  @Test
  void aBarFiltersToTheRowsThatItCounts() {
    ProfileViewModel profile = table.rows().profile();
    profile.open(column("amount"));
    bench.settle();
    Bars.Bar first = profile.card().getValue().histogram().bars().get(0);

    first.pick().orElseThrow().run();
    bench.settle();

    assertThat(table.grid().rowCount()).isGreaterThan(40);
    assertThat(first.text()).contains("\n" + table.grid().rowCount() + " rows");
  }

  @Test
  void theSchemaTabProfilesEachColumnUnderTheFilter() {
    table.grid().query().filterBy("amount > 1");
    bench.settle();
    table.tab().set(TableViewModel.Tab.SCHEMA);
    SchemaViewModel schema = table.schema();
    Supplier<SmallProfile> amount = Bench.watch(schema.profiles().of(column("amount")));
    Supplier<String> headline = Bench.watch(schema.headline());
    bench.settle();

    assertThat(headline.get())
        .isEqualTo("3 columns · not partitioned · profiles of the rows where amount > 1");
    assertThat(amount.get().range()).isEqualTo("1000\n59000");
    assertThat(amount.get().bars().bars()).isNotEmpty();
  }

  @Test
  void compareDrawsBothSidesOverTheSameBars() {
    table.tab().set(TableViewModel.Tab.COMPARE);
    table.compare().choose(CompareViewModel.Section.VALUES);
    Supplier<SmallProfile> region =
        Bench.watch(
            table.compare().profiles().of(table.compare().sharedColumns().getValue().get(1)));
    bench.settle();

    assertThat(region.get().nulls()).isEqualTo("16.7% → 10%");
    assertThat(region.get().bars().bars())
        .extracting(Bars.Bar::text)
        .contains("East\nA: 0 rows (0%)\nB: 40 rows (40%)");
  }

  @Test
  void aLargeTableIsReadOnlyOnceTheUserAsks() {
    SmallProfilesViewModel profiles = new SmallProfilesViewModel(bench.context());
    profiles.show(table.grid().source().getValue().orElseThrow(), true);
    Supplier<SmallProfile> id = Bench.watch(profiles.of(column("id")));
    bench.settle();
    assertThat(id.get().distinct()).isEmpty();

    bench.take(profiles.offer());

    assertThat(id.get().distinct()).isEqualTo("100");
  }

  private Field column(String name) {
    return table.grid().schema().column(name);
  }
}
