package dev.varve.model.query.scan;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.model.Fixture;
import dev.varve.model.Progress;
import dev.varve.model.Read;
import dev.varve.model.Scripts;
import dev.varve.model.api.Table;
import dev.varve.model.api.Tables;
import dev.varve.model.api.scan.FileSplit;
import dev.varve.model.api.scan.Relation;
import dev.varve.model.api.scan.RowSelection;
import dev.varve.model.api.scan.Scans;
import dev.varve.model.api.table.DiffPlan;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.Version;
import dev.varve.model.format.delta.DeltaFixture;
import dev.varve.model.format.iceberg.IcebergFixture;
import dev.varve.model.format.paimon.PaimonFixture;
import dev.varve.model.ops.diff.RowChange;
import dev.varve.model.ops.diff.RowDiff;
import dev.varve.model.query.rows.Filter;
import dev.varve.model.query.rows.HeldRows;
import dev.varve.model.query.rows.Query;
import dev.varve.model.query.rows.Rows;
import dev.varve.model.query.rows.SortKey;
import dev.varve.model.types.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.roaringbitmap.RoaringBitmap;

/** Every fast path gives the rows of the format's own reader. */
class DifferentialTest {
  private static final int ROWS = 21_000;
  private static final List<String> TEXTS = Arrays.asList("a", "", "é日本", "it's", "z\n", null);

  @TempDir Path root;
  private final Random random = new Random(7);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "iceberg 2",
        "iceberg 3",
        "paimon file.block-size=8kb",
        "paimon file.block-size=8kb primary-key=id bucket=1 deletion-vectors.enabled=true",
        "delta"
      })
  void pagesFiltersSortsAndDiffs(String kind) throws IOException {
    List<String> words = List.of(kind.split(" "));
    // A folder named like a partition must not become a column's value.
    Path folder = root.resolve("id=5");
    Fixture table =
        kind.startsWith("iceberg")
            ? IcebergFixture.create(
                folder,
                "format-version",
                words.get(1),
                "write.parquet.row-group-size-bytes",
                "9000")
            : kind.startsWith("paimon")
                ? PaimonFixture.create(
                    folder, words.subList(1, words.size()).toArray(String[]::new))
                : DeltaFixture.create(folder, "delta.enableDeletionVectors", "true");
    List<List<?>> rows =
        new ArrayList<>(
            IntStream.range(0, ROWS)
                .mapToObj(id -> row(id, TEXTS.get(random.nextInt(TEXTS.size()))))
                .toList());
    table.append(rows.toArray(List<?>[]::new));
    if (table instanceof IcebergFixture iceberg) {
      iceberg.deletePositions(
          LongStream.concat(LongStream.range(0, 3), random.longs(300, 3, ROWS))
              .distinct()
              .sorted()
              .toArray());
    }
    if (table instanceof DeltaFixture delta) {
      delta.deletePositions(
          IntStream.concat(IntStream.range(0, 3), random.ints(300, 3, ROWS)).toArray());
    }
    rows.remove(77);
    table.delete(77, rows.toArray(List<?>[]::new));
    table.addColumn("note");
    table.append(row(-1, "new", "n"), row(-2, null, null));
    if (!kind.equals("delta")) {
      table.renameColumn("name", "Note 2");
    }
    Scripts.on(folder)
        .run(
            "INSERT INTO t REPLACE WHERE id % 1000 = 1 SELECT id, 'changed', NULL FROM t WHERE id %"
                + " 2000 = 1");

    Table open = table.open();
    List<Version> versions =
        open.history().snapshots().stream()
            .filter(snapshot -> snapshot.intermediate() == null)
            .map(snapshot -> open.resolve(Selector.of(snapshot.id())))
            .filter(version -> !version.splits().isEmpty())
            .toList();
    for (Version version : versions) {
      assertThat(Read.runsLeftToTheLibrary(version)).isZero();
      assertSameRows(version);
    }
    for (int i = 1; i < versions.size(); i++) {
      assertSameDiff(
          versions.get(i - 1),
          versions.get(i),
          i % 2 == 0 ? Set.of(versions.get(i).schema().column("id").id()) : Set.of());
    }
  }

  @Test
  void valuesThatSqlCouldTakeForOthersAndColumnsThatAreInNoFile() {
    IcebergFixture table = IcebergFixture.create(root, "format-version", "3");
    table
        .table()
        .updateSchema()
        .addColumn("x", org.apache.iceberg.types.Types.DoubleType.get())
        .commit();
    table.table().updateSpec().addField("name").commit();
    Scripts sql = Scripts.on(root);
    sql.run(
        "INSERT INTO t SELECT range, ['p', 'it''s', NULL][range % 3 + 1], CASE WHEN range = 5 THEN"
            + " 'NaN'::DOUBLE ELSE 0 END FROM range("
            + ROWS
            + ")");
    long zeros = table.head();
    sql.run(
        "INSERT OVERWRITE t SELECT * REPLACE (CASE WHEN id = 9 THEN '-0.0'::DOUBLE ELSE x END AS x)"
            + " FROM t");
    table
        .table()
        .updateSchema()
        .updateColumn("id", org.apache.iceberg.types.Types.LongType.get())
        .deleteColumn("x")
        .commit();
    table
        .table()
        .updateSchema()
        .addColumn(
            "x",
            org.apache.iceberg.types.Types.IntegerType.get(),
            org.apache.iceberg.expressions.Literal.of(7))
        .commit();

    Table open = table.open();
    Version past = open.resolve(Read.id(zeros));
    assertThat(
            Read.lines(past, Query.all(past.schema()).where(Filter.parse("x > 1", past.schema()))))
        .containsExactly("5|null|NaN");
    assertThat(changes(DiffPlan.between(past, open.resolve(Read.id(table.head()))), Set.of(1)))
        .containsExactly("[9, p, 0.0] [9, p, -0.0]");
    assertSameRows(open.resolve(Selector.LATEST));
  }

  @Test
  void theFirstRowsWhereMostOfThemAreDeleted() throws IOException {
    IcebergFixture table = IcebergFixture.create(root);
    table.append(
        IntStream.range(0, 5000)
            .mapToObj(id -> row(id, id % 3 == 0 ? null : "n" + id % 5))
            .toArray(List<?>[]::new));
    table.deletePositions(LongStream.range(0, 200).toArray());
    Version version = table.open().resolve(Selector.LATEST);
    Query all = Query.all(version.schema());

    for (Query query :
        List.of(
            all.where(Filter.parse("id < 210", version.schema())),
            all.where(Filter.parse("id >= 0", version.schema())),
            all.orderBy(List.of(new SortKey(1, false))),
            all.orderBy(List.of(new SortKey(1, true))),
            all.orderBy(List.of(new SortKey(2, true), new SortKey(1, true))))) {
      for (int limit : List.of(0, 1, 100, 4000, 6000)) {
        assertThat(Read.all(Rows.stream(version, query, 0, limit, new Progress())))
            .isEqualTo(
                Read.all(Rows.stream(Read.byLibrary(version), query, 0, limit, new Progress())));
      }
    }
  }

  @Test
  void theTopOfASortAmongNaNsInfinitiesAndZeros() {
    IcebergFixture table = IcebergFixture.create(root);
    table
        .table()
        .updateSchema()
        .addColumn("x", org.apache.iceberg.types.Types.DoubleType.get())
        .commit();
    Scripts.on(root)
        .run(
            "INSERT INTO t SELECT range, 'a', ['NaN', 'inf', '-inf', '0.0', '-0.0', '1.5',"
                + " NULL][range % 7 + 1]::DOUBLE FROM range(70)");
    Version version = table.open().resolve(Selector.LATEST);

    for (boolean descending : List.of(true, false)) {
      Query query = Query.all(version.schema()).orderBy(List.of(new SortKey(3, descending)));
      List<List<Object>> expected =
          Read.all(Rows.stream(Read.byLibrary(version), query, new Progress()));
      for (int limit = 5; limit < 70; limit += 10) {
        assertThat(Read.all(Rows.stream(version, query, 0, limit, new Progress())))
            .isEqualTo(expected.subList(0, limit));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"id % 10 IN (0, 1, 2, 3, 4, 5, 6)", "contains([0, 1, 2, 3, 4, 5, 6], id % 10)"})
  void aFilterWithAListOfValuesKeepsTheStoredOrder(String condition) {
    IcebergFixture table = IcebergFixture.create(root);
    int files = 12;
    int rows = 10_000;
    for (int file = 0; file < files; file++) {
      table.append(
          IntStream.range(file * rows, (file + 1) * rows)
              .mapToObj(id -> row(id, "a"))
              .toArray(List<?>[]::new));
    }
    Version version = table.open().resolve(Selector.LATEST);
    Query query = Query.all(version.schema()).where(Filter.parse(condition, version.schema()));
    int[] expected = IntStream.range(0, files * rows).filter(id -> id % 10 < 7).toArray();

    for (Relation relation : List.of(version, Read.byLibrary(version))) {
      try (HeldRows held = Rows.hold(relation, query, new Progress())) {
        assertThat(Read.rows(held).stream().mapToInt(row -> (Integer) row.get(0)).toArray())
            .isEqualTo(expected);
      }
    }
    assertThat(Rows.locate(version, query, 50_000, 1, new Progress()))
        .isEqualTo(
            Map.of(expected[50_000] / rows, RoaringBitmap.bitmapOf(expected[50_000] % rows)));
  }

  @Test
  void aPathThatIsAPatternReadsItsOwnFile() throws IOException {
    DeltaFixture table = DeltaFixture.create(root.resolve("g1"));
    table.append(row(1, "own"));
    Path odd = Read.copy(table.folder(), root.resolve("g[1]"));
    DeltaFixture other = DeltaFixture.create(root.resolve("other"));
    other.append(row(2, "not"));
    Function<Fixture, Path> file =
        fixture -> fixture.open().resolve(Selector.LATEST).contents().neededFiles().get(0);
    Files.copy(file.apply(other), file.apply(table), StandardCopyOption.REPLACE_EXISTING);
    assertThat(Read.head(odd)).containsExactly("1|own");
    assertThat(Scripts.on(odd).run("FROM t")).containsExactly("1|own");
    assertThat(Read.runsLeftToTheLibrary(Tables.open(odd).resolve(Selector.LATEST))).isZero();
  }

  private void assertSameRows(Version version) {
    Schema schema = version.schema();
    Relation reference = Read.byLibrary(version);
    List<List<Object>> all = Read.rows(reference);
    assertThat(Read.rows(version)).isEqualTo(all);
    for (int offset : random.ints(4, 0, all.size()).toArray()) {
      assertThat(Read.all(Rows.stream(version, Query.all(schema), offset, 700, new Progress())))
          .isEqualTo(
              Read.all(Rows.stream(reference, Query.all(schema), offset, 700, new Progress())))
          .isEqualTo(all.subList(offset, Math.min(all.size(), offset + 700)));
    }
    Query filtered =
        Query.all(schema).where(Filter.parse("id % 7 <> " + random.nextInt(7), schema));
    for (Query query :
        List.of(
            filtered,
            (random.nextBoolean() ? filtered : Query.all(schema))
                .orderBy(
                    List.of(new SortKey(schema.columns().get(1).id(), random.nextBoolean()))))) {
      List<List<Object>> expected = Read.all(Rows.stream(reference, query, new Progress()));
      try (HeldRows held = Rows.hold(version, query, new Progress())) {
        assertThat(Scans.count(held.splits(), new Progress())).isEqualTo(expected.size());
        assertThat(Read.rows(held)).isEqualTo(expected);
      }
    }
  }

  private static void assertSameDiff(Version before, Version after, Set<Integer> key) {
    DiffPlan plan = DiffPlan.between(before, after);
    UnaryOperator<List<FileSplit>> hidden =
        splits ->
            splits.stream()
                .<FileSplit>map(
                    split ->
                        RowSelection.whole(
                            RowSelection.whole(split, new Progress()), new Progress()))
                .toList();
    assertThat(changes(plan, key))
        .isEqualTo(
            changes(
                new DiffPlan(
                    before, after, hidden.apply(plan.onlyBefore()), hidden.apply(plan.onlyAfter())),
                key));
  }

  private static List<String> changes(DiffPlan plan, Set<Integer> key) {
    List<String> changes = new ArrayList<>();
    try (RowDiff diff = RowDiff.of(plan, key, new Progress())) {
      Arrays.stream(RowChange.Kind.values())
          .forEach(
              kind ->
                  diff.forEach(
                      kind,
                      new Progress(),
                      change -> changes.add(change.before() + " " + change.after())));
    }
    return changes;
  }
}
