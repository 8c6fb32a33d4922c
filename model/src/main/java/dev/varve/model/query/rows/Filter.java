package dev.varve.model.query.rows;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.varve.model.Progress;
import dev.varve.model.api.scan.Condition;
import dev.varve.model.query.duckdb.Engine;
import dev.varve.model.query.duckdb.QueryException;
import dev.varve.model.query.scan.QueryPlan;
import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import dev.varve.model.types.Sql;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A SQL condition that is known to be one expression, and that knows its columns by field id, so
 * that it can follow them through renames.
 */
public final class Filter {
  /** A place in the text that names a column, or with more than one id, a field inside one. */
  record Mention(int start, int end, List<Integer> ids, List<String> names) {}

  private static final Pattern LOOSE = Pattern.compile("(?i)\\bor\\b");

  private final String text;
  private final List<Mention> mentions;

  Filter(String text, List<Mention> mentions) {
    this.text = text;
    this.mentions =
        mentions.stream().distinct().sorted(Comparator.comparingInt(Mention::start)).toList();
  }

  /** Starts DuckDB for its parser, so it belongs on a background thread. */
  public static Filter parse(String text, Schema schema) {
    return new FilterParser(text.strip(), schema, FilterParser.Role.FILTER)
        .parse(Filter::requireCondition);
  }

  private static void requireCondition(Engine engine, Schema schema, String sql) {
    engine.declare("t", schema.columns(), Sql.names(schema.columns()));
    try {
      engine.execute("DESCRIBE SELECT 1 FROM t WHERE " + sql);
    } catch (QueryException e) {
      // Only the binder knows which functions are aggregates.
      throw e.problem().contains("cannot contain aggregates") ? new AggregateException(false) : e;
    }
  }

  public String text() {
    return text;
  }

  /** The columns of the condition that this schema does not have. */
  public List<String> missingFrom(Schema schema) {
    return mentions.stream()
        .filter(mention -> namesIn(schema, mention.ids()).isEmpty())
        .map(mention -> String.join(".", mention.names()))
        .distinct()
        .toList();
  }

  /** The same condition in the names of this schema, which must have all its columns. */
  public Filter under(Schema schema) {
    StringBuilder renamed = new StringBuilder();
    List<Mention> moved = new ArrayList<>();
    int copied = 0;
    for (Mention mention : mentions) {
      List<String> names = namesIn(schema, mention.ids()).orElseThrow();
      int start = renamed.append(text, copied, mention.start()).length();
      renamed.append(
          names.equals(mention.names())
              ? text.substring(mention.start(), mention.end())
              : names.stream().map(Sql::name).collect(joining(".")));
      moved.add(new Mention(start, renamed.length(), mention.ids(), names));
      copied = mention.end();
    }
    return new Filter(renamed.append(text, copied, text.length()).toString(), moved);
  }

  public Set<Integer> columnIds() {
    return mentions.stream().map(mention -> mention.ids().get(0)).collect(toSet());
  }

  /** As much of it as statistics can answer. It must be in this schema's names. */
  public Condition condition(Schema schema, ZoneId zone, Progress progress) {
    List<Field> columns = schema.columns(columnIds());
    if (columns.isEmpty()) {
      return Condition.always();
    }
    try (Engine engine = Engine.forPlanning(zone, progress)) {
      engine.declare("t", columns, Sql.names(schema, columns));
      return QueryPlan.of(engine, "SELECT 1 FROM t WHERE " + sql())
          .map(plan -> plan.request("t", columns).condition())
          .orElse(Condition.always());
    }
  }

  /**
   * The text of this condition and another. OR binds less tightly than AND, so it gets brackets.
   */
  public String and(String condition) {
    return text.contains("--")
        ? sql() + " AND " + condition
        : (LOOSE.matcher(text).find() ? "(" + text + ")" : text) + " AND " + condition;
  }

  /** The rows that pass both, which must be in the names of one schema. */
  public Filter both(Filter other) {
    return joined(" AND ", other);
  }

  public Filter either(Filter other) {
    return joined(" OR ", other);
  }

  private Filter joined(String operator, Filter other) {
    String lead = sql() + operator;
    return new Filter(
        lead + other.sql(), Stream.concat(moved(1), other.moved(lead.length() + 1)).toList());
  }

  private Stream<Mention> moved(int by) {
    return mentions.stream()
        .map(at -> new Mention(at.start() + by, at.end() + by, at.ids(), at.names()));
  }

  /** The line break ends any comment that the text ends in. */
  public String sql() {
    return "(" + text + "\n)";
  }

  private static Optional<List<String>> namesIn(Schema schema, List<Integer> ids) {
    List<String> names = new ArrayList<>();
    List<Field> level = schema.columns();
    for (int id : ids) {
      int index = level.stream().map(Field::id).toList().indexOf(id);
      if (index < 0) {
        return Optional.empty();
      }
      names.add(Sql.names(level).get(index));
      level = level.get(index).type().children();
    }
    return Optional.of(names);
  }
}
