package dev.varve.model.query.sql;

import static java.util.stream.Collectors.groupingBy;

import dev.varve.model.Progress;
import dev.varve.model.api.Table;
import dev.varve.model.api.rollback.RollbackRequest;
import dev.varve.model.query.syntax.SqlException;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What statements run in. Running one never writes.
 *
 * @param tables by their names in SQL
 */
public record Session(Map<String, Table> tables, SqlSettings settings, ZoneId zone) {
  /**
   * Their own names, in order. Where several share one each gets a number, so that none is taken
   * for another.
   */
  public static Map<String, Table> named(List<Table> tables) {
    Map<String, Long> bearers =
        tables.stream()
            .collect(groupingBy(table -> folded(table.info().name()), Collectors.counting()));
    Set<String> taken = new HashSet<>(bearers.keySet());
    Map<String, Table> named = new LinkedHashMap<>();
    for (Table table : tables) {
      String name = table.info().name();
      if (bearers.getOrDefault(folded(name), 0L) > 1) {
        for (int n = 1; !taken.add(folded(name)); n++) {
          name = table.info().name() + "_" + n;
        }
      }
      named.put(name, table);
    }
    return named;
  }

  public Outcome run(Statement statement, Progress progress) {
    Scope scope = new Scope(tables, settings, zone);
    if (statement instanceof Script.Select select) {
      return new Outcome.Result(
          new QueryRun(scope, select.query(), progress).store(), scope.notes());
    }
    if (statement instanceof Script.Setting setting) {
      return new Outcome.Changed(settings.with(setting, zone));
    }
    if (statement instanceof Script.View view) {
      return new Outcome.Changed(define(view, scope, progress));
    }
    if (statement instanceof Script.Rollback rollback) {
      Table table = scope.table(rollback.table());
      Clause target = rollback.target();
      String branch = scope.branchToWrite(rollback.table(), target.branch());
      return new Outcome.Rollback(
          table,
          SqlException.at(
              target.token(),
              () -> RollbackRequest.to(scope.select(table, target)).on(branch).in(zone)));
    }
    InsertStatement insert = (InsertStatement) statement;
    if (settings.view(insert.table().value()).isPresent()) {
      throw new SqlException(
          insert.table(), insert.table().value() + " is a view.", "Insert into a table.");
    }
    return new Outcome.Insert(
        scope.table(insert.table()),
        new InsertQuery(insert, scope.branchToWrite(insert.table(), insert.branch()), scope));
  }

  private static String folded(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  /** A view is its text. Its tables are resolved whenever it is used. */
  private SqlSettings define(Script.View view, Scope scope, Progress progress) {
    String name = view.name().value();
    QueryText query = view.query();
    if (query == null && settings.view(name).isEmpty()) {
      throw new SqlException(view.name(), "There is no view " + name + ".", "Nothing was dropped.");
    }
    if (query != null) {
      if (tables.keySet().stream()
          .anyMatch(
              table ->
                  table.equalsIgnoreCase(name)
                      || table.substring(table.indexOf('.') + 1).equalsIgnoreCase(name))) {
        throw new SqlException(
            view.name(), name + " is the name of an open table.", "Choose another for the view.");
      }
      new QueryRun(scope, query, progress).columns();
    }
    return settings.withView(name, query);
  }
}
