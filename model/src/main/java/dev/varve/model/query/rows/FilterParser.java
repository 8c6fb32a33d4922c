package dev.varve.model.query.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.varve.model.Progress;
import dev.varve.model.Times;
import dev.varve.model.VarveException;
import dev.varve.model.query.duckdb.Engine;
import dev.varve.model.query.duckdb.QueryException;
import dev.varve.model.query.syntax.Lexer;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import dev.varve.model.types.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Checks a condition or a metric with DuckDB's own parser, and finds the columns that it names. */
final class FilterParser {

  /** What the expression is for, in the words of its errors. */
  record Role(String noun, String form, String reach, String example) {
    static final Role FILTER =
        new Role(
            "filter",
            "condition",
            "the row itself",
            "Write one condition, such as: amount > 100 and country = 'FR'");
    static final Role METRIC =
        new Role(
            "metric",
            "expression",
            "the rows that it measures",
            "Write one aggregate, such as: sum(amount) / count(*)");
  }

  /** Fails unless the expression suits its place in a query over the schema. */
  @FunctionalInterface
  interface PlaceCheck {
    void bind(Engine planning, Schema schema, String sql);
  }

  private static final String LEAD = "SELECT 1 WHERE ";
  private static final String NAME = "(?:\"(?:[^\"]|\"\")*\"|[\\w$[^\\x00-\\x7F]]+)";
  private static final Set<String> FORBIDDEN =
      Set.of("SUBQUERY", "STAR", "POSITIONAL_REFERENCE", "PARAMETER");

  private final String text;
  private final Schema schema;
  private final Role role;
  private final List<Filter.Mention> mentions = new ArrayList<>();

  FilterParser(String text, Schema schema, Role role) {
    this.role = role;
    this.text = text;
    this.schema = schema;
  }

  Filter parse(PlaceCheck check) {
    Lexer.withinLimits(text);
    try (Engine engine = Engine.forPlanning(Times.UTC, new Progress())) {
      JsonNode condition = condition(engine, text);
      // Text that parses both bare and in brackets cannot close them, or add a clause.
      condition(engine, new Filter(text, List.of()).sql());
      visit(condition);
      Filter filter = new Filter(text, mentions);
      check.bind(engine, schema, filter.sql());
      return filter;
    }
  }

  private JsonNode condition(Engine engine, String sql) {
    try {
      return engine.parse(LEAD + sql).path("where_clause");
    } catch (QueryException e) {
      throw new VarveException(
          "The " + role.noun() + " is not one SQL " + role.form() + ": " + e.problem() + ".",
          role.example(),
          e);
    }
  }

  private void visit(JsonNode node) {
    String kind = node.path("class").asText();
    if (kind.equals("WINDOW")) {
      throw role.equals(Role.FILTER)
          ? new AggregateException(true)
          : new VarveException("A metric cannot use a window function.", role.example());
    }
    if (FORBIDDEN.contains(kind)) {
      throw new VarveException(
          "A " + role.noun() + " can only look at " + role.reach() + ", and must name its columns.",
          role.example());
    }
    if (kind.equals("COLUMN_REF")) {
      List<String> path = new ArrayList<>();
      node.path("column_names").forEach(name -> path.add(name.asText()));
      mention(path, node.path("query_location").asInt());
    } else if (kind.equals("FUNCTION") && !node.path("schema").asText().isEmpty()) {
      throw new VarveException(
          "A " + role.noun() + " cannot call a function with a dot.",
          "Write lower(name), not name.lower().");
    }
    node.forEach(this::visit);
  }

  /** Names that are no column, such as current_date, are left for DuckDB to judge. */
  private void mention(List<String> path, int byteOffset) {
    List<Integer> ids = new ArrayList<>();
    List<String> names = new ArrayList<>();
    List<Field> level = schema.columns();
    for (String part : path) {
      List<String> known = Sql.names(level);
      int index =
          IntStream.range(0, known.size())
              .filter(i -> known.get(i).equalsIgnoreCase(part))
              .findFirst()
              .orElse(-1);
      if (index < 0) {
        break;
      }
      ids.add(level.get(index).id());
      names.add(known.get(index));
      level =
          level.get(index).type() instanceof DataType.Struct struct ? struct.fields() : List.of();
    }
    if (ids.isEmpty()) {
      return;
    }
    int start = new String(text.getBytes(UTF_8), 0, byteOffset - LEAD.length(), UTF_8).length();
    Matcher written =
        Pattern.compile(NAME + ("\\s*\\.\\s*" + NAME).repeat(ids.size() - 1)).matcher(text);
    if (!written.find(start)) {
      throw new VarveException(
          "Cannot follow the column " + path.get(0) + " in the " + role.noun() + ".",
          role.example());
    }
    mentions.add(new Filter.Mention(written.start(), written.end(), ids, names));
  }
}
