package dev.varve.model.ops.repair;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.api.scan.FileSplit;
import dev.varve.model.api.scan.RowCursor;
import dev.varve.model.api.scan.RowSelection;
import dev.varve.model.api.scan.ScanRequest;
import dev.varve.model.api.scan.Scans;
import dev.varve.model.api.table.DiffPlan;
import dev.varve.model.api.table.Version;
import dev.varve.model.ops.diff.Narrowing;
import dev.varve.model.query.duckdb.Engine;
import dev.varve.model.query.scan.RowIds;
import dev.varve.model.query.scan.Scan;
import dev.varve.model.query.scan.Scanner;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Digest;
import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import dev.varve.model.types.SharedColumn;
import dev.varve.model.types.Sql;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works out which rows take a change back. DuckDB sees only digests: of the row (f), of its key
 * (k), and of the columns that it had in its own snapshot (o). A change is a count n for each f,
 * positive for rows that come and negative for rows that go, so changes can be added up.
 */
final class Reversal {
  private static final List<Field> DIGESTS =
      Stream.of("f", "k", "o").map(name -> Field.of(-1, name, DataType.Simple.BINARY)).toList();

  /**
   * @param lostTrack whether a row that should go is no longer there as it was
   */
  record Outcome(
      List<RowSelection> removed,
      List<RowSelection> added,
      Conflicts conflicts,
      boolean lostTrack) {}

  private final Scanner scanner;
  private final Engine engine;
  private final Schema schema;
  private final Set<Integer> key;
  private final DiffPlan change;
  private final DiffPlan later;
  private final Supplier<List<FileSplit>> present;
  private final Progress progress;

  /**
   * @param present the head's rows that may have to go
   */
  private Reversal(
      Scanner scanner,
      DiffPlan change,
      DiffPlan later,
      Supplier<List<FileSplit>> present,
      Set<Integer> key,
      Progress progress) {
    this.scanner = scanner;
    this.engine = scanner.engine();
    this.schema = later.after().schema();
    this.key = key;
    this.change = change;
    this.later = later;
    this.present = present;
    this.progress = progress;
  }

  /**
   * All three versions have the head's schema. Of what came later, only rows like the changed ones
   * are looked at.
   */
  static Outcome of(
      Version good,
      Version bad,
      Version head,
      Set<Integer> key,
      Repair.@Nullable SomeRows chosen,
      boolean overrides,
      Progress progress) {
    Schema schema = head.schema();
    DiffPlan files = DiffPlan.between(good, bad);
    // A chosen row may differ only in a column that is gone, and must still be found.
    DiffPlan change =
        chosen == null
                || (chosen.good().schema().equals(schema) && chosen.bad().schema().equals(schema))
            ? Narrowing.of(files, key, progress)
            : files;
    Overlap overlap =
        Overlap.of(
            Stream.concat(change.onlyBefore().stream(), change.onlyAfter().stream()).toList(),
            key.isEmpty() ? schema.columns() : schema.columns(key),
            progress);
    DiffPlan since = DiffPlan.between(bad, head);
    DiffPlan later =
        new DiffPlan(
            bad, head, overlap.among(since.onlyBefore()), overlap.among(since.onlyAfter()));
    if (chosen == null
        && files.onlyBefore().isEmpty()
        && later.onlyBefore().isEmpty()
        && later.onlyAfter().isEmpty()) {
      return new Outcome(
          wholeSplits(head, files.onlyAfter(), progress), List.of(), Conflicts.NONE, false);
    }
    Set<String> ofBad = files.onlyAfter().stream().map(FileSplit::identity).collect(toSet());
    Supplier<List<FileSplit>> present =
        () ->
            overlap.among(
                Stream.concat(
                        head.splits().stream().filter(split -> ofBad.contains(split.identity())),
                        since.onlyAfter().stream())
                    .distinct()
                    .toList());
    return Scanner.over(List.of(), progress)
        .run(
            scanner ->
                new Reversal(scanner, change, later, present, key, progress)
                    .work(chosen, overrides));
  }

  /** The head's own splits for these, of which it has as many. */
  private static List<RowSelection> wholeSplits(
      Version head, List<FileSplit> added, Progress progress) {
    Map<String, Long> wanted =
        added.stream()
            .collect(groupingBy(FileSplit::identity, HashMap::new, Collectors.counting()));
    List<RowSelection> whole = new ArrayList<>();
    for (FileSplit split : head.splits()) {
      if (wanted.merge(split.identity(), -1L, Long::sum) >= 0 && split.count(progress) > 0) {
        whole.add(RowSelection.whole(split, progress));
      }
    }
    return whole;
  }

  private Outcome work(Repair.@Nullable SomeRows chosen, boolean overrides) {
    load("good", change.onlyBefore(), chosen == null ? null : chosen.good().schema());
    load("bad", change.onlyAfter(), chosen == null ? null : chosen.bad().schema());
    load("replaced", later.onlyBefore(), null);
    load("newer", later.onlyAfter(), null);
    if (chosen != null) {
      keepOnly(chosen);
    }
    sum("wanted", "SELECT f, k, 1 AS n FROM good UNION ALL SELECT f, k, -1 FROM bad");
    sum("later", "SELECT f, k, 1 AS n FROM newer UNION ALL SELECT f, k, -1 FROM replaced");
    if (key.isEmpty()) {
      create(
          "held",
          "SELECT f, wanted.k, sign(wanted.n) * least(abs(wanted.n), abs(later.n)) AS n FROM wanted"
              + " JOIN later USING (f) WHERE sign(wanted.n) = sign(later.n)");
      create("rival", "FROM later WHERE false");
    } else {
      create("held", "FROM wanted SEMI JOIN later USING (k)");
      create("rival", "FROM later SEMI JOIN held USING (k)");
    }
    sum("net", "FROM wanted UNION ALL SELECT f, k, -n FROM " + (overrides ? "rival" : "held"));
    Conflicts conflicts =
        Conflicts.of(
            number(
                key.isEmpty()
                    ? "SELECT sum(abs(n)) FROM held"
                    : "SELECT count(DISTINCT k) FROM held"),
            schema,
            pick("good", "held", 1, change.onlyBefore()),
            pick("bad", "held", -1, change.onlyAfter()),
            pick("newer", "rival", 1, later.onlyAfter()));
    return new Outcome(
        removed(), added(), conflicts, number("SELECT count(*) FROM held WHERE n < 0") > 0);
  }

  /** Of equal rows, those in the bad commit's own files go first, so that whole files can. */
  private List<RowSelection> removed() {
    if (number("SELECT count(*) FROM net WHERE n < 0") == 0) {
      return List.of();
    }
    List<FileSplit> candidates = present.get();
    load("present", candidates, null);
    return pickAll("present", -1, candidates);
  }

  private List<RowSelection> added() {
    create(
        "earlier",
        "SELECT f, s, p FROM good UNION ALL SELECT f, s + "
            + change.onlyBefore().size()
            + ", p FROM replaced");
    return pickAll(
        "earlier",
        1,
        Stream.concat(change.onlyBefore().stream(), later.onlyBefore().stream()).toList());
  }

  private List<RowSelection> pickAll(String rows, int sign, List<FileSplit> splits) {
    List<RowSelection> selection = pick(rows, "net", sign, splits);
    if (Scans.estimate(selection).value()
        != number("SELECT sum(abs(n)) FROM net WHERE sign(n) = " + sign)) {
      throw unmatched();
    }
    return selection;
  }

  /** For each count of this sign, so many rows with its digest. */
  private List<RowSelection> pick(String rows, String counts, int sign, List<FileSplit> splits) {
    create(
        "matching",
        "SELECT f, s, p, abs(n) AS n FROM "
            + rows
            + " JOIN "
            + counts
            + " USING (f) WHERE sign(n) = "
            + sign);
    return RowIds.bySplit(
            engine,
            "SELECT s, p FROM matching QUALIFY row_number() OVER (PARTITION BY f ORDER BY s, p) <="
                + " n")
        .entrySet()
        .stream()
        .map(found -> RowSelection.of(splits.get(found.getKey()), found.getValue()))
        .toList();
  }

  private void keepOnly(Repair.SomeRows chosen) {
    Digest ofGood = new Digest(SharedColumn.between(chosen.good().schema(), schema));
    Digest ofBad = new Digest(SharedColumn.between(chosen.bad().schema(), schema));
    List<List<@Nullable Object>> good = new ArrayList<>();
    List<List<@Nullable Object>> bad = new ArrayList<>();
    chosen
        .changes()
        .accept(
            progress,
            row -> {
              Optional.ofNullable(row.before())
                  .ifPresent(values -> good.add(List.of(ofGood.of(values, true))));
              Optional.ofNullable(row.after())
                  .ifPresent(values -> bad.add(List.of(ofBad.of(values, true))));
            });
    keepOnly("good", good);
    keepOnly("bad", bad);
  }

  private void keepOnly(String side, List<List<@Nullable Object>> digests) {
    engine.register(side + "_chosen", List.of(DIGESTS.get(2)), RowCursor.of(digests));
    create("chosen", "SELECT o, count(*) AS n FROM " + side + "_chosen GROUP BY o");
    create("matching", "FROM " + side + " JOIN chosen USING (o)");
    create(
        side,
        "SELECT f, k, s, p FROM matching QUALIFY row_number() OVER (PARTITION BY o ORDER BY s, p)"
            + " <= n");
    if (number("SELECT count(*) FROM " + side) != digests.size()) {
      throw unmatched();
    }
  }

  private void load(String name, List<FileSplit> splits, @Nullable Schema own) {
    List<SharedColumn> keyColumns =
        SharedColumn.between(schema, schema).stream()
            .filter(column -> key.contains(column.field().id()))
            .toList();
    Digest ofRow = Digest.ofWhole(schema);
    Digest ofKey = new Digest(keyColumns);
    Digest ofOwn = own == null ? null : new Digest(SharedColumn.between(own, schema));
    UnaryOperator<List<@Nullable Object>> digests =
        row ->
            Arrays.asList(
                ofRow.of(row, false),
                key.isEmpty() ? null : ofKey.of(row, false),
                ofOwn == null ? null : ofOwn.of(row, false));
    scanner.bind(
        name + "_rows",
        splits.stream()
            .map(split -> Scanner.mapped(split, schema.columns(), digests, progress))
            .toList(),
        ScanRequest.of(DIGESTS).withRowIds(),
        Sql.names(DIGESTS));
    create(
        name,
        "SELECT f, k, o, "
            + Scan.SPLIT
            + " AS s, "
            + Scan.POSITION
            + " AS p FROM "
            + name
            + "_rows");
  }

  private void sum(String name, String counts) {
    create(
        name,
        "SELECT f, k, sum(n)::BIGINT AS n FROM (" + counts + ") GROUP BY f, k HAVING sum(n) <> 0");
  }

  /** One join, sort or grouping a statement, since several at once may not spill. */
  private void create(String name, String select) {
    engine.execute("CREATE OR REPLACE TABLE " + name + " AS " + select);
  }

  private long number(String select) {
    return Long.parseLong(engine.scalar("SELECT coalesce((" + select + "), 0)::BIGINT"));
  }

  private static VarveException unmatched() {
    return new VarveException(
        "Some of these rows cannot be found again under the table's current columns and options.",
        "Roll back instead, which restores the columns too.");
  }
}
