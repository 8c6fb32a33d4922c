package dev.varve.model.query.scan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.varve.model.api.scan.Condition;
import dev.varve.model.api.scan.ScanRequest;
import dev.varve.model.query.duckdb.Engine;
import dev.varve.model.query.duckdb.QueryException;
import dev.varve.model.types.Field;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What a query needs of each table, as DuckDB's own plan for it over empty tables says. */
public final class QueryPlan {
  private static final Logger LOG = LoggerFactory.getLogger(QueryPlan.class);
  private static final ObjectMapper JSON = new ObjectMapper();

  /** DuckDB spells these as no JSON does. */
  private static final Pattern NOT_FINITE =
      Pattern.compile("(?i)(?<=\"value\":)-?(nan|inf(inity)?)");

  private final JsonNode root;
  private final Map<String, List<JsonNode>> scansByTable = new HashMap<>();

  private boolean aggregates;

  private QueryPlan(JsonNode root) {
    this.root = root;
    collect(root);
  }

  /** Empty for a query whose plan DuckDB cannot write down. */
  public static Optional<QueryPlan> of(Engine planning, String select) {
    try {
      String text =
          planning.scalar(
              "SELECT json_serialize_plan('" + select.replace("'", "''") + "', optimize := true)");
      return Optional.of(JSON.readTree(NOT_FINITE.matcher(text).replaceAll("null")).at("/plans/0"))
          .filter(JsonNode::isObject)
          .map(QueryPlan::new);
    } catch (IOException | QueryException e) {
      LOG.debug("A query has no plan to go by", e);
      return Optional.empty();
    }
  }

  /**
   * @param table as it was {@link Engine#declare declared}, with these columns
   */
  public ScanRequest request(String table, List<Field> columns) {
    Set<Integer> used = new TreeSet<>();
    List<Condition> conditions = new ArrayList<>();
    for (JsonNode scan : scansByTable.getOrDefault(Engine.tableBehind(table), List.of())) {
      // Row numbers and the like have indexes past any column's.
      List<Integer> indexes =
          scan.path("column_indexes")
              .valueStream()
              .map(column -> column.path("index"))
              .map(
                  index ->
                      index.isMissingNode()
                          ? 0
                          : index.canConvertToInt() && index.asInt() < columns.size()
                              ? index.asInt()
                              : -1)
              .toList();
      indexes.stream().filter(index -> index >= 0).forEach(used::add);
      List<Condition> parts = new ArrayList<>();
      for (JsonNode filter :
          scan.path("table_filters_by_projection").asBoolean()
              ? scan.at("/table_filters/filters")
              : MissingNode.getInstance()) {
        int index = indexes.get(filter.path("key").asInt());
        if (index >= 0) {
          parts.add(new TableFilters(columns.get(index)).translate(filter.path("value")));
        }
      }
      conditions.add(new Condition.And(parts));
    }
    return ScanRequest.of(used.stream().map(columns::get).toList())
        .where(conditions.size() == 1 ? conditions.get(0) : new Condition.Or(conditions));
  }

  /**
   * The LIMIT of a query that only filters one table, and so is done once it has that many rows.
   */
  public OptionalLong limit() {
    JsonNode limit = below(root, Set.of("LOGICAL_PROJECTION"));
    return limit.path("type").asText().equals("LOGICAL_LIMIT")
            && limit.at("/limit_val/type").asText().equals("CONSTANT_VALUE")
            && below(limit.at("/children/0"), Set.of("LOGICAL_PROJECTION", "LOGICAL_FILTER"))
                .at("/function_data")
                .has("table")
        ? OptionalLong.of(limit.at("/limit_val/constant_integer").asLong())
        : OptionalLong.empty();
  }

  public boolean aggregates() {
    return aggregates;
  }

  private static JsonNode below(JsonNode operator, Set<String> passed) {
    return passed.contains(operator.path("type").asText())
        ? below(operator.at("/children/0"), passed)
        : operator;
  }

  private void collect(JsonNode operator) {
    aggregates |= operator.path("type").asText().equals("LOGICAL_AGGREGATE_AND_GROUP_BY");
    if (operator.path("type").asText().equals("LOGICAL_GET")) {
      scansByTable
          .computeIfAbsent(operator.at("/function_data/table").asText(), table -> new ArrayList<>())
          .add(operator);
    }
    operator.path("children").forEach(this::collect);
  }
}
