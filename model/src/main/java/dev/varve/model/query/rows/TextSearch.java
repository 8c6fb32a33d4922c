package dev.varve.model.query.rows;

import static java.util.stream.Collectors.groupingBy;

import dev.varve.model.Limits;
import dev.varve.model.VarveException;
import dev.varve.model.query.duckdb.DuckTypes;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import dev.varve.model.types.Sql;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Finds plain text in the cells of a row. */
public final class TextSearch {
  /** Where a column's name goes. {@link Sql#string} lets no such character through. */
  private static final String COLUMN = "\0";

  /** More columns of one type share an expression, since DuckDB is slow to plan thousands. */
  private static final int MOST_SPELT_OUT = 8;

  private final String wanted;
  private final ZoneId zone;

  private TextSearch(String wanted, ZoneId zone) {
    this.wanted = wanted;
    this.zone = zone;
  }

  /**
   * Keeps the rows in which one of these columns holds the text, in any case. A cell is searched
   * whole, as {@link ValueText#readable} gives it; a nested one value by value, map keys included.
   * It suits only these types and this zone, so another schema needs another filter.
   */
  public static Filter filter(Schema schema, List<Field> columns, String text, ZoneId zone) {
    TextSearch search = new TextSearch(text, zone);
    Map<Optional<String>, List<Field>> alike =
        columns.stream()
            .collect(
                groupingBy(
                    column -> search.in(COLUMN, column.type(), 0),
                    LinkedHashMap::new,
                    Collectors.toList()));
    List<String> tests = new ArrayList<>();
    List<Field> named = new ArrayList<>();
    alike.forEach((found, group) -> found.ifPresent(test -> add(test, group, tests, named)));
    return fill(tests.isEmpty() ? "false" : String.join(" OR ", tests), named, schema);
  }

  private static void add(String test, List<Field> group, List<String> tests, List<Field> named) {
    int uses = test.length() - test.replace(COLUMN, "").length();
    Map<String, List<Field>> byType =
        group.stream()
            .collect(
                groupingBy(
                    column -> DuckTypes.nameOf(column.type()),
                    LinkedHashMap::new,
                    Collectors.toList()));
    for (List<Field> same : byType.values()) {
      if (same.size() > MOST_SPELT_OUT) {
        String cells = "[" + String.join(", ", Collections.nCopies(same.size(), COLUMN)) + "]";
        tests.add(any(cells, "\"varve cell\"", test.replace(COLUMN, "\"varve cell\"")));
        named.addAll(same);
      } else {
        same.forEach(
            column -> {
              tests.add(test);
              named.addAll(Collections.nCopies(uses, column));
            });
      }
    }
  }

  private static Filter fill(String template, List<Field> named, Schema schema) {
    if (template.length() > Limits.SQL_CHARACTERS) {
      throw new VarveException(
          "These columns have too many different fields to search at once.",
          "Search fewer columns.");
    }
    List<String> names = Sql.names(schema, named);
    String[] pieces = template.split(COLUMN, -1);
    StringBuilder sql = new StringBuilder(pieces[0]);
    List<Filter.Mention> mentions = new ArrayList<>();
    for (int i = 0; i < named.size(); i++) {
      int start = sql.length();
      sql.append(Sql.name(names.get(i)));
      mentions.add(
          new Filter.Mention(
              start, sql.length(), List.of(named.get(i).id()), List.of(names.get(i))));
      sql.append(pieces[i + 1]);
    }
    return new Filter(sql.toString(), mentions);
  }

  /** Empty if no value of the type can hold the text. */
  private Optional<String> in(String value, DataType type, int depth) {
    if (type instanceof DataType.Simple
        || type instanceof DataType.Decimal
        || type instanceof DataType.Timestamp) {
      return CellText.mayHold(type, wanted)
          ? Optional.of(contains(CellText.of(value, type, depth == 0 ? zone : null)))
          : Optional.empty();
    }
    List<String> tests = new ArrayList<>();
    for (int i = 0; i < type.children().size(); i++) {
      DataType inner = type.children().get(i).type();
      if (type instanceof DataType.Struct) {
        in("struct_extract_at(" + value + ", " + (i + 1) + ")", inner, depth + 1)
            .ifPresent(tests::add);
      } else {
        String items =
            type instanceof DataType.ListOf
                ? value
                : (i == 0 ? "map_keys(" : "map_values(") + value + ")";
        String item = Sql.name("varve item " + depth);
        in(item, inner, depth + 1).ifPresent(test -> tests.add(any(items, item, test)));
      }
    }
    return tests.isEmpty() ? Optional.empty() : Optional.of(String.join(" OR ", tests));
  }

  private String contains(String text) {
    // Sigma alone has two small forms.
    String folded = wanted.matches("(?s).*[Σσς].*") ? "replace(lower(%s), 'ς', 'σ')" : "lower(%s)";
    return "contains(" + folded.formatted(text) + ", " + folded.formatted(Sql.string(wanted)) + ")";
  }

  private static String any(String list, String item, String test) {
    return "len(list_filter(" + list + ", lambda " + item + ": " + test + ")) > 0";
  }
}
