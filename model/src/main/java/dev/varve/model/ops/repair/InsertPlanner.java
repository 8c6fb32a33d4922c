package dev.varve.model.ops.repair;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.varve.model.Progress;
import dev.varve.model.Words;
import dev.varve.model.api.Table;
import dev.varve.model.api.scan.RowCursor;
import dev.varve.model.api.scan.RowSelection;
import dev.varve.model.api.scan.Scans;
import dev.varve.model.api.table.WriteMark;
import dev.varve.model.api.write.Consent;
import dev.varve.model.api.write.Plan;
import dev.varve.model.query.duckdb.Engine;
import dev.varve.model.query.rows.Filter;
import dev.varve.model.query.rows.StoredRows;
import dev.varve.model.query.sql.InsertMode;
import dev.varve.model.query.sql.InsertQuery;
import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import dev.varve.model.types.Sql;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Plans an INSERT whose rows are known. */
final class InsertPlanner {

  private final WriteDraft draft;
  private final Schema schema;
  private final ZoneId zone;
  private final Progress progress;

  InsertPlanner(Table table, String branch, ZoneId zone, Progress progress) {
    this.draft = new WriteDraft(table, branch, progress);
    this.schema = draft.head().schema();
    this.zone = zone;
    this.progress = progress;
  }

  /** The plan closes the rows. */
  Plan<WritePreview> plan(InsertQuery.Result given, Set<Consent> consents) {
    StoredRows rows = given.rows();
    List<@Nullable Field> sources = given.sources();
    InsertMode mode = given.mode();
    given.warnings().forEach(draft::warn);
    draft.add(rows.splits());
    List<@Nullable Object> first;
    try (RowCursor cursor = Scans.open(draft.added(), schema.columns(), 0, progress)) {
      first = cursor.next();
    }
    draft.assign(
        IntStream.range(0, sources.size())
            .mapToObj(
                i ->
                    new WritePreview.Assignment(
                        schema.columns().get(i),
                        sources.get(i),
                        first == null ? null : first.get(i)))
            .toList());
    if (first == null) {
      draft.warn("The query gives no row.");
    }
    if (mode instanceof InsertMode.Overwrite) {
      draft.remove(
          draft.head().splits().stream()
              .map(split -> RowSelection.whole(split, progress))
              .toList());
    } else if (mode instanceof InsertMode.Where where) {
      replaceWhere(where.condition());
    } else if (mode instanceof InsertMode.Using using) {
      replaceUsing(using.columns());
    }
    return draft.finish(
        mode instanceof InsertMode.Append
            ? WriteMark.Kind.INSERT
            : mode instanceof InsertMode.Overwrite
                ? WriteMark.Kind.OVERWRITE
                : WriteMark.Kind.REPLACE,
        null,
        consents,
        zone,
        rows::close);
  }

  private void replaceWhere(Filter condition) {
    try (Engine engine = Engine.start(zone, progress)) {
      register(engine, condition.columnIds());
      draft.remove(
          Places.pick(
              engine,
              "SELECT " + Places.COLUMNS + " FROM old_rows WHERE " + condition.sql(),
              draft.head().splits()));
      warnOf(
          engine,
          condition.sql() + " IS NOT TRUE",
          "The condition does not hold for %s, so running this again would add them again.");
    }
  }

  private void replaceUsing(List<Field> columns) {
    try (Engine engine = Engine.start(zone, progress)) {
      List<String> names =
          register(engine, columns.stream().map(Field::id).collect(toSet())).stream()
              .map(column -> Sql.name(column.name()))
              .toList();
      draft.remove(
          Places.pick(
              engine,
              "SELECT "
                  + Places.COLUMNS
                  + " FROM old_rows SEMI JOIN new_rows USING ("
                  + String.join(", ", names)
                  + ")",
              draft.head().splits()));
      warnOf(
          engine,
          names.stream().map(name -> name + " IS NULL").collect(joining(" OR ")),
          "Null matches nothing, so no row is replaced by %s with a null in those columns.");
    }
  }

  private List<Field> register(Engine engine, Set<Integer> ids) {
    List<Field> read =
        schema.columns().stream().filter(column -> ids.contains(column.id())).toList();
    List<Field> named =
        Sql.renamed(schema.columns()).stream().filter(column -> ids.contains(column.id())).toList();
    Places.register(engine, "old_rows", draft.head().splits(), read, named, row -> row, progress);
    Places.register(engine, "new_stream", draft.added(), read, named, row -> row, progress);
    engine.execute("CREATE TABLE new_rows AS FROM new_stream");
    return named;
  }

  private void warnOf(Engine engine, String condition, String text) {
    long rows = Long.parseLong(engine.scalar("SELECT count(*) FROM new_rows WHERE " + condition));
    if (rows > 0) {
      draft.warn(text.replace("%s", Words.count(rows, "new row")));
    }
  }
}
