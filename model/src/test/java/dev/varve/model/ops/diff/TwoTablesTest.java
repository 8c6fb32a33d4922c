package dev.varve.model.ops.diff;

import static dev.varve.model.Fixture.row;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.model.Fixture;
import dev.varve.model.Progress;
import dev.varve.model.Read;
import dev.varve.model.Repairs;
import dev.varve.model.Scripts;
import dev.varve.model.api.Tables;
import dev.varve.model.api.table.DiffPlan;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.Version;
import dev.varve.model.format.delta.DeltaFixture;
import dev.varve.model.format.iceberg.IcebergFixture;
import dev.varve.model.format.paimon.PaimonFixture;
import dev.varve.model.ops.repair.Repair;
import dev.varve.model.query.rows.Query;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import dev.varve.model.types.NameMatch;
import dev.varve.model.types.Schema;
import dev.varve.model.types.SchemaChange;
import dev.varve.model.types.SchemaDiff;
import dev.varve.model.types.SharedColumn;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructType;
import io.delta.kernel.types.TimestampType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.types.Types;
import org.apache.paimon.types.DataTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class TwoTablesTest {
  /** What a row holds in the columns that both tables have. */
  private record Order(int id, String name, int cents, int second, String city, String street) {
    String select(boolean second) {
      return ("SELECT %d AS id, '%s' AS name, %d * 0.01 AS amount, to_timestamp(%d) AS seen,"
              + " {city: '%s', street: '%s'} AS home, [%d] AS parts, 'x' AS %s")
          .formatted(id, name, cents, this.second, city, street, cents, second ? "fresh" : "old");
    }
  }

  @TempDir Path root;

  static Stream<Arguments> pairs() {
    return Arrays.stream(Fixture.Format.values())
        .flatMap(one -> Arrays.stream(Fixture.Format.values()).map(two -> Arguments.of(one, two)));
  }

  @ParameterizedTest
  @MethodSource("pairs")
  void rowsDifferAsANaiveComparisonSays(Fixture.Format first, Fixture.Format second) {
    Random random = new Random(16);
    List<Order> ours = orders(random);
    List<Order> theirs = orders(random);
    TwoTables pair = TwoTables.byName(fill(first, false, ours), fill(second, true, theirs));
    List<Order> gone = new ArrayList<>(ours);
    theirs.forEach(gone::remove);
    List<Order> come = new ArrayList<>(theirs);
    ours.forEach(come::remove);
    Set<Integer> changed = new HashSet<>(ids(gone));
    changed.retainAll(ids(come));
    assertThat(changed).isNotEmpty();
    assertThat(gone).hasSizeBetween(changed.size() + 1, ours.size() - 1);

    try (RowDiff whole = diff(pair);
        RowDiff keyed = diff(pair, "id")) {
      assertThat(ids(whole, RowChange.Kind.REMOVED)).isEqualTo(ids(gone));
      assertThat(ids(whole, RowChange.Kind.ADDED)).isEqualTo(ids(come));
      assertThat(ids(keyed, RowChange.Kind.CHANGED)).containsExactlyInAnyOrderElementsOf(changed);
      assertThat(RowEffect.of(keyed))
          .isEqualTo(
              new RowEffect(
                  gone.size() - changed.size(), changed.size(), come.size() - changed.size()));
      assertThat(Read.lines(keyed.table(EnumSet.allOf(RowChange.Kind.class))))
          .hasSize(gone.size() + come.size() - changed.size());
      assertThat(keyed.plan().filesToRead()).isEqualTo(keyed.plan().filesInAll());
    }
    assertThat(LoneColumn.between(pair.before(), pair.after(), new Progress()))
        .map(lone -> lone.field().name() + " " + lone.values())
        .containsExactly("old " + ours.size(), "fresh " + theirs.size());
    Comparison comparison = Comparison.between(pair.before(), pair.after());
    assertThat(comparison.partitioningChanged()).isFalse();
    assertThat(comparison.schema().changes())
        .filteredOn(change -> change.kind() == SchemaChange.Kind.RETYPED)
        .map(SchemaChange::path)
        .contains("amount")
        .isSubsetOf("amount", "seen");
  }

  @ParameterizedTest
  @EnumSource(Fixture.Format.class)
  void aCopySharesNoFileSinceItsColumnsCanHaveOtherNames(Fixture.Format format) throws IOException {
    Fixture table = format.create(root.resolve("a"));
    table.append(row(1, "a"));
    Version copy = head(Read.copy(table.folder(), root.resolve("b")));
    TwoTables pair = TwoTables.byName(head(table.folder()), copy);

    try (RowDiff diff = diff(pair)) {
      assertThat(diff.plan().filesToRead()).isEqualTo(2);
      assertThat(RowEffect.of(diff)).isEqualTo(new RowEffect(0, 0, 0));
    }
  }

  @Test
  void largeTablesWithDeletesAreNarrowedAndMatchedByTheDeclaredKey() throws IOException {
    List<?>[] rows =
        IntStream.range(0, 21_000).mapToObj(id -> row(id, "n" + id)).toArray(List<?>[]::new);
    IcebergFixture first = IcebergFixture.create(root.resolve("a"));
    first.append(rows);
    first.deleteWhere("id", 7);
    first.append(row(-1, "gone"));
    rows[5] = row(5, "other");
    PaimonFixture second = PaimonFixture.create(root.resolve("b"), "primary-key=id", "bucket=1");
    second.append(rows);
    TwoTables pair = TwoTables.byName(head(first.folder()), head(second.folder()));
    Set<Integer> key = Keys.declared(pair.before().schema(), pair.after().schema());

    try (RowDiff diff =
        RowDiff.of(DiffPlan.between(pair.before(), pair.after()), key, new Progress())) {
      assertThat(Read.lines(diff.table(EnumSet.allOf(RowChange.Kind.class))))
          .containsExactly(
              "changed|5|other|n5|true", "removed|-1|gone|null|false", "added|7|n7|null|false");
    }
  }

  @Test
  void noRowIsRestoredFromAnotherTable() throws IOException {
    Fixture first = DeltaFixture.create(root.resolve("a"));
    first.append(row(1, "a"));
    Fixture second = DeltaFixture.create(root.resolve("b"));
    second.append(row(1, "b"));
    second.overwrite(row(1, "c"));

    try (RowDiff diff = diff(TwoTables.byName(head(first.folder()), head(second.folder())), "id")) {
      DiffTable table = diff.table(EnumSet.allOf(RowChange.Kind.class));
      Repair repair =
          new Repair(
              "main", Repair.SomeRows.of(table, Query.all(table.schema()), 0, 9), null, false);
      assertThatThrownBy(() -> Repairs.commit(second.folder(), repair))
          .hasMessageContaining("two tables");
    }
    assertThat(second.libraryLines()).containsExactly("1|c");
  }

  @Test
  void caseIsIgnoredUnlessThatIsAmbiguousAndAnInstantIsNoLocalTime() {
    DataType text = DataType.Simple.STRING;
    Schema own =
        new Schema(
            List.of(
                Field.of(1, "Id", text),
                Field.of(2, "a", text),
                Field.of(3, "A", text),
                Field.of(4, "Bb", text),
                Field.of(5, "at", new DataType.Timestamp("timestamp", true, false))),
            Set.of(1));
    Schema other =
        new Schema(
            List.of(
                Field.of(1, "A", text),
                Field.of(2, "bb", text),
                Field.of(3, "BB", text),
                Field.of(4, "at", new DataType.Timestamp("timestamp", false, false)),
                Field.of(5, "ID", text)),
            Set.of());

    Schema matched = new NameMatch(own, other).schema();

    assertThat(matched.keyIds()).containsExactly(5);
    assertThat(SharedColumn.between(matched, other))
        .map(column -> own.names().get(column.indexBefore()) + "=" + column.field().name())
        .containsExactly("A=A", "at=at", "Id=ID");
    assertThat(SchemaDiff.between(matched, other).changes())
        .map(SchemaChange::describe)
        .contains("at changes from timestamp with time zone to timestamp");
  }

  private static List<Order> orders(Random random) {
    List<Order> orders = new ArrayList<>();
    for (int id = 0; id < 30; id++) {
      int odd = random.nextInt(14);
      if (odd > 1) {
        orders.add(
            new Order(
                id,
                odd == 2 ? "b" : "a",
                odd == 3 ? 151 : 150,
                odd == 4 ? 1 : 0,
                odd == 5 ? "Elm" : "Oslo",
                odd == 5 ? "Oslo" : "Elm"));
      }
    }
    return orders;
  }

  /** The second table has its columns the other way round, and so other ids, and wider types. */
  private Version fill(Fixture.Format format, boolean second, List<Order> orders) {
    Path folder = root.resolve(second ? "second" : "first");
    List<String> names =
        second
            ? List.of("fresh", "parts", "home", "seen", "amount", "NAME", "id")
            : List.of("id", "name", "amount", "seen", "home", "parts", "old");
    List<String> inner = second ? List.of("street", "city") : List.of("city", "street");
    int scale = second ? 4 : 2;
    switch (format) {
      case ICEBERG -> iceberg(folder, names, inner, scale);
      case PAIMON -> paimon(folder, names, inner, scale);
      case DELTA -> delta(folder, names, inner, scale);
    }
    Scripts.on(folder)
        .run(
            orders.stream()
                .map(order -> order.select(second))
                .collect(joining(" UNION ALL ", "INSERT INTO t BY NAME ", "")));
    return head(folder);
  }

  private static void iceberg(Path folder, List<String> names, List<String> inner, int scale) {
    var text = Types.StringType.get();
    IcebergFixture.create(
        folder,
        new org.apache.iceberg.Schema(
            names.stream()
                .map(
                    name ->
                        Types.NestedField.optional(
                            names.indexOf(name) + 1,
                            name,
                            switch (name) {
                              case "id" -> Types.LongType.get();
                              case "amount" -> Types.DecimalType.of(10 + scale, scale);
                              case "seen" -> Types.TimestampType.withZone();
                              case "parts" -> Types.ListType.ofOptional(20, Types.LongType.get());
                              case "home" ->
                                  Types.StructType.of(
                                      Types.NestedField.optional(21, inner.get(0), text),
                                      Types.NestedField.optional(22, inner.get(1), text));
                              default -> text;
                            }))
                .toList()));
  }

  private static void paimon(Path folder, List<String> names, List<String> inner, int scale) {
    var schema = org.apache.paimon.schema.Schema.newBuilder();
    names.forEach(
        name ->
            schema.column(
                name,
                switch (name) {
                  case "id" -> DataTypes.BIGINT();
                  case "amount" -> DataTypes.DECIMAL(10 + scale, scale);
                  case "seen" -> DataTypes.TIMESTAMP_WITH_LOCAL_TIME_ZONE(3);
                  case "parts" -> DataTypes.ARRAY(DataTypes.BIGINT());
                  case "home" ->
                      DataTypes.ROW(
                          DataTypes.FIELD(21, inner.get(0), DataTypes.STRING()),
                          DataTypes.FIELD(22, inner.get(1), DataTypes.STRING()));
                  default -> DataTypes.STRING();
                }));
    PaimonFixture.create(folder, schema);
  }

  private static void delta(Path folder, List<String> names, List<String> inner, int scale) {
    StructType schema = new StructType();
    for (String name : names) {
      schema =
          schema.add(
              name,
              switch (name) {
                case "id" -> LongType.LONG;
                case "amount" -> new DecimalType(10 + scale, scale);
                case "seen" -> TimestampType.TIMESTAMP;
                case "parts" -> new ArrayType(LongType.LONG, true);
                case "home" ->
                    new StructType()
                        .add(inner.get(0), StringType.STRING)
                        .add(inner.get(1), StringType.STRING);
                default -> StringType.STRING;
              });
    }
    DeltaFixture.create(folder, schema, List.of(), Map.of());
  }

  private static Version head(Path folder) {
    return Tables.open(folder).resolve(Selector.LATEST);
  }

  private static RowDiff diff(TwoTables pair, String... key) {
    return RowDiff.of(
        DiffPlan.between(pair.before(), pair.after()),
        Arrays.stream(key).map(name -> pair.after().schema().column(name).id()).collect(toSet()),
        new Progress());
  }

  private static List<Integer> ids(List<Order> orders) {
    return orders.stream().map(Order::id).sorted().toList();
  }

  private static List<Integer> ids(RowDiff diff, RowChange.Kind kind) {
    List<Integer> ids = new ArrayList<>();
    diff.forEach(
        kind,
        new Progress(),
        change ->
            ids.add(
                ((Long) (change.before() == null ? change.after().get(6) : change.before().get(0)))
                    .intValue()));
    return ids.stream().sorted().toList();
  }
}
