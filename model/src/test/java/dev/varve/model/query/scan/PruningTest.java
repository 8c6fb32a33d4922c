package dev.varve.model.query.scan;

import static dev.varve.model.Fixture.row;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.model.Fixture;
import dev.varve.model.Progress;
import dev.varve.model.Read;
import dev.varve.model.Scripts;
import dev.varve.model.Times;
import dev.varve.model.VarveException;
import dev.varve.model.api.Table;
import dev.varve.model.api.scan.Relation;
import dev.varve.model.api.scan.RowCursor;
import dev.varve.model.api.scan.ScanRequest;
import dev.varve.model.api.scan.Split;
import dev.varve.model.api.scan.SplitSource;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.Version;
import dev.varve.model.format.delta.DeltaFixture;
import dev.varve.model.format.iceberg.IcebergFixture;
import dev.varve.model.format.paimon.PaimonFixture;
import dev.varve.model.ops.find.Matches;
import dev.varve.model.ops.find.Trace;
import dev.varve.model.query.rows.Filter;
import dev.varve.model.query.rows.Query;
import dev.varve.model.types.Schema;
import io.delta.kernel.types.DateType;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.DoubleType;
import io.delta.kernel.types.IntegerType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructType;
import io.delta.kernel.types.TimestampType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Types;
import org.apache.paimon.schema.SchemaChange;
import org.apache.paimon.types.DataTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Pruning changes no answer, and spares the files that cannot match. */
class PruningTest {
  private static final int COMMITS = 9;
  private static final int PREDICATES = 24;
  private static final String LONG = "'" + "long text ".repeat(7);

  /** Each in rising order, so that a stretch of them gives a file narrow bounds. */
  private static final Map<String, List<String>> VALUES =
      new TreeMap<>(
          Map.of(
              "n", List.of("-2147483647", "-7", "-1", "0", "1", "9", "10", "11", "2147483647"),
              "x",
                  List.of(
                      "'-inf'::DOUBLE",
                      "-1.5::DOUBLE",
                      "'-0.0'::DOUBLE",
                      "0::DOUBLE",
                      "0.1::DOUBLE",
                      "1e300",
                      "'inf'::DOUBLE",
                      "'NaN'::DOUBLE"),
              "s",
                  List.of(
                      "''",
                      "'A'",
                      "'a'",
                      LONG + "a'",
                      LONG + "b'",
                      LONG + "c'",
                      "'é'",
                      "repeat(chr(65535), 40)",
                      "repeat('😀', 40)",
                      "repeat(chr(1114111), 40)"),
              "d",
                  List.of(
                      "DATE '1969-12-31'",
                      "DATE '1970-01-01'",
                      "DATE '2024-02-29'",
                      "DATE '2024-03-01'",
                      "DATE '9999-12-31'"),
              "ts",
                  Stream.of(
                          "1969-12-31 23:59:59.999999",
                          "2024-01-01 00:00:00",
                          "2024-01-01 00:00:00.000499",
                          "2024-01-01 23:59:59.999999",
                          "2024-01-02 00:00:00")
                      .map(time -> "TIMESTAMPTZ '" + time + "+00'")
                      .toList(),
              "m", List.of("-10.50", "-0.01", "0.00", "0.01", "10.49", "10.50"),
              "p", List.of("'a'", "'b b'", "'c=/'")));

  @TempDir Path root;
  private final Random random = new Random(11);

  @ParameterizedTest
  @ValueSource(strings = {"iceberg", "paimon", "paimon keyed", "delta"})
  void randomPredicatesGiveTheLibrarysUnprunedRows(String kind) {
    Fixture fixture = create(kind);
    for (int commit = 0; commit < COMMITS; commit++) {
      evolve(fixture, commit);
      Scripts.on(root).run("INSERT INTO t VALUES " + rows(commit));
    }
    Table table = fixture.open();
    Version head = table.resolve(Selector.LATEST);
    List<List<Object>> all = Read.rows(Read.byLibrary(head));
    Schema schema = head.schema();
    Relation unpruned =
        Relation.of(
            schema,
            List.of(
                Split.of(
                    all.size(),
                    (columns, skip) ->
                        RowCursor.of(
                            all.stream()
                                .map(
                                    row ->
                                        columns.stream()
                                            .map(
                                                column -> row.get(schema.columns().indexOf(column)))
                                            .toList())
                                .toList()))));
    int pruned = 0;
    for (int i = 0; i < PREDICATES; i++) {
      String predicate = predicate(2);
      Filter filter = Filter.parse(predicate, schema);
      Query query = Query.all(schema).where(filter);
      List<String> expected = Read.lines(unpruned, query);
      assertThat(Read.lines(head, query)).as(predicate).isEqualTo(expected);
      assertThat(Scripts.on(table).run("FROM t WHERE " + predicate))
          .as(predicate)
          .containsExactlyInAnyOrderElementsOf(expected);
      pruned +=
          head.plan(
                          ScanRequest.of(List.of())
                              .where(filter.condition(schema, Times.UTC, new Progress())))
                      .size()
                  < head.splits().size()
              ? 1
              : 0;
    }
    assertThat(pruned)
        .as("predicates that ruled a split out")
        .isGreaterThan(kind.endsWith("keyed") ? 0 : PREDICATES / 4);
  }

  @ParameterizedTest
  @CsvSource({
    "iceberg, id BETWEEN 25 AND 31, 2, 7",
    "paimon, id BETWEEN 25 AND 31, 2, 7",
    "delta, id BETWEEN 25 AND 31, 2, 7",
    "paimon keyed, id = 25, 1, 1",
    "iceberg, p = 'p4', 1, 10",
    "paimon, p = 'p4', 1, 10",
    "delta, p = 'p4', 1, 10"
  })
  void onlyFilesThatCanMatchAreOpened(String kind, String predicate, int files, long rows)
      throws IOException {
    Fixture fixture = create(kind);
    for (int commit = 0; commit < 5; commit++) {
      Scripts.on(root)
          .run(
              "INSERT INTO t (id, p) SELECT range, 'p%d' FROM range(%d, %d)"
                  .formatted(commit, commit * 10, commit * 10 + 10));
    }
    Table table = fixture.open();
    Version head = table.resolve(Selector.LATEST);
    Filter filter = Filter.parse(predicate, head.schema());
    List<Path> planned =
        head
            .plan(
                ScanRequest.of(List.of())
                    .where(filter.condition(head.schema(), Times.UTC, new Progress())))
            .stream()
            .map(split -> ((SplitSource.Parquet) split.source()).path())
            .toList();
    assertThat(planned).hasSize(files);
    // Whatever opened one of the others would now fail.
    for (Split split : head.splits()) {
      Path file = ((SplitSource.Parquet) split.source()).path();
      if (!planned.contains(file)) {
        Files.delete(file);
      }
    }
    assertThat(Read.lines(head, Query.all(head.schema()).where(filter))).hasSize((int) rows);
    assertThat(Scripts.on(table).run("SELECT count(p) FROM t WHERE " + predicate))
        .containsExactly("" + rows);
    assertThat(
            Trace.of(table, "main", new Matches(filter, Times.UTC), new Progress())
                .at(head.snapshot())
                .value())
        .isEqualTo(rows);
    assertThatThrownBy(() -> Read.rows(head)).isInstanceOf(VarveException.class);
  }

  @Test
  void statisticsThatCannotBeReadRuleNothingOut() throws IOException {
    IcebergFixture table = IcebergFixture.create(root);
    table.append(row(1, "a"), row(2, "b"));
    org.apache.iceberg.Table iceberg = table.table();
    Path manifest = Path.of(iceberg.currentSnapshot().dataManifests(iceberg.io()).get(0).path());
    // The same bytes, under a header that calls the bounds' values what they are not.
    String bytes = Files.readString(manifest, ISO_8859_1);
    Files.writeString(
        manifest, bytes.replace("\"logicalType\":\"map\"", "\"logicalTypo\":\"map\""), ISO_8859_1);
    assertThat(Files.readString(manifest, ISO_8859_1)).isNotEqualTo(bytes);
    Version head = table.open().resolve(Selector.LATEST);

    assertThat(head.splits().get(0).recorded(head.schema().column("id"))).isEmpty();
    assertThat(Scripts.on(root).run("FROM t WHERE id = 2")).containsExactly("2|b");
  }

  @Test
  void sqlKeepsTheStoredOrderWhereKindsOfFileTakeTurns() {
    IcebergFixture table = IcebergFixture.create(root);
    for (String format : List.of("parquet", "avro")) {
      table.table().updateProperties().set("write.format.default", format).commit();
      table.append(row(format.length(), format));
    }
    org.apache.iceberg.Table iceberg = table.table();
    List<DataFile> files =
        StreamSupport.stream(iceberg.snapshots().spliterator(), false)
            .map(snapshot -> snapshot.addedDataFiles(iceberg.io()).iterator().next())
            .toList();
    AppendFiles copies = iceberg.newFastAppend();
    IntStream.range(0, 210)
        .forEach(i -> copies.appendFile(PagePlanningTest.copyOf(files.get(i % 2))));
    copies.commit();
    List<String> stored = Read.lines(Read.byLibrary(table.open().resolve(Selector.LATEST)));

    assertThat(Scripts.on(root).run("FROM t")).isEqualTo(stored);
    assertThat(Scripts.on(root).run("FROM t LIMIT 4 OFFSET 101"))
        .isEqualTo(stored.subList(101, 105));
  }

  @Test
  void aSmallTableGivesOrderedAggregatesItsStoredOrder() {
    IcebergFixture table = IcebergFixture.create(root);
    IntStream.range(0, 8).forEach(id -> table.append(row(id, "a")));

    for (int run = 0; run < 5; run++) {
      assertThat(Scripts.on(root).run("SELECT list(id), first(id) FROM t"))
          .containsExactly("[0,1,2,3,4,5,6,7]|0");
    }
  }

  @Test
  void oneOrcFileAmongOthersCostsOneSlowFile() {
    IcebergFixture table = IcebergFixture.create(root);
    for (String format : List.of("parquet", "orc", "parquet")) {
      table.table().updateProperties().set("write.format.default", format).commit();
      table.append(row(format.length(), format));
    }
    Version head = table.open().resolve(Selector.LATEST);
    assertThat(Read.runsLeftToTheLibrary(head)).isOne();
    assertThat(head.splits())
        .map(split -> split.source() instanceof SplitSource.Parquet)
        .containsExactly(true, false, true);
    assertThat(
            Scripts.on(root)
                .run("SELECT a.name, count(*) FROM t a JOIN t b USING (id) GROUP BY 1 ORDER BY 1"))
        .containsExactly("orc|1", "parquet|4");
  }

  private Fixture create(String kind) {
    if (kind.equals("delta")) {
      return DeltaFixture.create(
          root,
          new StructType()
              .add("id", IntegerType.INTEGER)
              .add("d", DateType.DATE)
              .add("m", new DecimalType(9, 2))
              .add("n", IntegerType.INTEGER)
              .add("p", StringType.STRING)
              .add("s", StringType.STRING)
              .add("ts", TimestampType.TIMESTAMP)
              .add("x", DoubleType.DOUBLE),
          List.of("p"),
          Map.of());
    }
    if (kind.equals("iceberg")) {
      IcebergFixture table = IcebergFixture.create(root);
      table.dropColumn("name");
      table
          .table()
          .updateSchema()
          .addColumn("d", Types.DateType.get())
          .addColumn("m", Types.DecimalType.of(9, 2))
          .addColumn("n", Types.IntegerType.get())
          .addColumn("p", Types.StringType.get())
          .addColumn("s", Types.StringType.get())
          .addColumn("ts", Types.TimestampType.withZone())
          .addColumn("x", Types.DoubleType.get())
          .commit();
      table.table().updateSpec().addField("p").commit();
      return table;
    }
    var schema =
        org.apache.paimon.schema.Schema.newBuilder()
            .column("id", DataTypes.INT())
            .column("d", DataTypes.DATE())
            .column("m", DataTypes.DECIMAL(9, 2))
            .column("n", DataTypes.INT())
            .column("p", DataTypes.STRING())
            .column("s", DataTypes.STRING())
            .column("ts", DataTypes.TIMESTAMP_WITH_LOCAL_TIME_ZONE(6))
            .column("x", DataTypes.DOUBLE());
    return PaimonFixture.create(
        root,
        kind.endsWith("keyed")
            ? schema.primaryKey("id").option("bucket", "1").option("write-only", "true")
            : schema.partitionKeys("p"));
  }

  /** New partitioning, a wider type, and for the last commit no statistics. */
  private static void evolve(Fixture fixture, int commit) {
    if (fixture instanceof IcebergFixture iceberg) {
      org.apache.iceberg.Table table = iceberg.table();
      switch (commit) {
        case 2 ->
            table
                .updateSpec()
                .removeField("p")
                .addField(Expressions.day("ts"))
                .addField(Expressions.truncate("n", 10))
                .commit();
        case 4 ->
            table
                .updateSchema()
                .updateColumn("n", Types.LongType.get())
                .updateColumn("m", Types.DecimalType.of(20, 2))
                .commit();
        case 5 ->
            table
                .updateSpec()
                .addField(Expressions.truncate("s", 3))
                .addField(Expressions.bucket("m", 2))
                .addField(Expressions.month("d"))
                .commit();
        case COMMITS - 1 ->
            table.updateProperties().set("write.metadata.metrics.default", "none").commit();
        default -> {}
      }
    } else if (fixture instanceof PaimonFixture paimon && commit % 4 == 0 && commit > 0) {
      paimon.alter(
          commit == 4
              ? SchemaChange.updateColumnType("n", DataTypes.BIGINT())
              : SchemaChange.setOption("metadata.stats-mode", "none"));
    } else if (fixture instanceof DeltaFixture delta && commit == COMMITS - 1) {
      delta.commit(
          delta.changedMetadata(
              metadata ->
                  metadata
                      .withObjectProperty("configuration")
                      .put("delta.dataSkippingNumIndexedCols", "0")));
    }
  }

  /** Every third commit has ids of the one before. */
  private String rows(int commit) {
    List<List<String>> stretches =
        VALUES.values().stream()
            .map(
                values -> {
                  int start = random.nextInt(values.size());
                  return values.subList(start, Math.min(values.size(), start + 3));
                })
            .toList();
    int first = commit * 10 - (commit % 3 == 2 ? 8 : 0);
    return IntStream.range(first, first + 5)
        .mapToObj(
            id ->
                stretches.stream()
                    .map(values -> random.nextInt(6) == 0 ? "NULL" : any(values))
                    .collect(joining(", ", "(" + id + ", ", ")")))
        .collect(joining(", "));
  }

  private String predicate(int depth) {
    if (depth > 0 && random.nextInt(3) == 0) {
      return any(List.of("(%s AND %s)", "(%s OR %s)", "NOT (%s AND %s)"))
          .formatted(predicate(depth - 1), predicate(depth - 1));
    }
    if (random.nextInt(8) == 0) {
      return "id " + any(List.of("< ", "= ", ">= ")) + random.nextInt(COMMITS * 10);
    }
    String column = any(List.copyOf(VALUES.keySet()));
    String test =
        any(
            List.of(
                "< #",
                "<= #",
                "= #",
                "> #",
                ">= #",
                "<> #",
                "IS NULL",
                "IS NOT NULL",
                "IN (#, #)",
                "BETWEEN # AND #",
                "IS DISTINCT FROM #",
                column.equals("s") ? "LIKE 'long t%'" : "= #"));
    return column
        + " "
        + Pattern.compile("#").matcher(test).replaceAll(unused -> any(VALUES.get(column)));
  }

  private String any(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
