package dev.varve.model.query.sql;

import static java.util.stream.Collectors.joining;

import dev.varve.model.VarveException;
import dev.varve.model.Words;
import dev.varve.model.query.duckdb.DuckTypes;
import dev.varve.model.query.duckdb.Engine;
import dev.varve.model.query.duckdb.QueryException;
import dev.varve.model.query.rows.StoredRows;
import dev.varve.model.query.syntax.SqlException;
import dev.varve.model.query.syntax.Token;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import dev.varve.model.types.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which of a query's columns goes into which of a table's: by position, unless it says BY NAME. */
final class Assignments {
  private final Token token;
  private final Schema schema;
  private final List<Field> given;
  private final List<Field> targets;

  Assignments(InsertStatement statement, Schema schema, List<Field> given) {
    this.token = statement.table().token();
    this.schema = schema;
    this.given = given;
    this.targets =
        statement.byName()
            ? given.stream()
                .map(column -> SqlException.at(token, () -> schema.column(column.name())))
                .toList()
            : statement.columns().isEmpty()
                ? schema.columns()
                : statement.columns().stream()
                    .map(name -> SqlException.at(name, () -> schema.column(name.value())))
                    .toList();
    if (targets.size() != given.size()) {
      throw new SqlException(
          token,
          "The query gives "
              + Words.count(given.size(), "column")
              + " for "
              + targets.size()
              + ": "
              + targets.stream().map(Field::name).collect(joining(", "))
              + ".",
          "Give one for each, list the columns in brackets after the table, or write BY NAME"
              + " there.");
    }
    schema.columns().forEach(this::check);
  }

  /** For each column of the table; null where it gets no value. */
  List<@Nullable Field> sources() {
    return schema.columns().stream()
        .map(targets::indexOf)
        .map(index -> index < 0 ? null : given.get(index))
        .toList();
  }

  /** From the engine's table "given". */
  StoredRows convert(Engine engine) {
    String casts =
        schema.columns().stream()
            .map(
                column ->
                    "CAST("
                        + (targets.contains(column) ? "c" + targets.indexOf(column) : "NULL")
                        + " AS "
                        + DuckTypes.nameOf(column.type())
                        + ")")
            .collect(joining(", "));
    try {
      return StoredRows.of(engine, "SELECT " + casts + " FROM given", schema);
    } catch (QueryException e) {
      throw new VarveException(
          "A value does not fit its column: "
              + e.problem().replaceFirst(" when casting from source column.*", "")
              + ".",
          "Check the order of the query's columns. The table's is: "
              + String.join(", ", schema.names())
              + ".",
          e);
    }
  }

  List<String> warnings(Engine engine) {
    List<String> warnings = new ArrayList<>();
    for (int i = 0; i < given.size(); i++) {
      Field source = given.get(i);
      Field target = targets.get(i);
      if (!source.name().equalsIgnoreCase(target.name())
          && schema.names().stream().anyMatch(source.name()::equalsIgnoreCase)) {
        warnings.add(
            "Columns are matched by position, so the query's "
                + source.name()
                + " goes into "
                + target.name()
                + ".");
      }
      DataType meant =
          source.type().is(DataType.Kind.STRING) ? finest(target.type()) : source.type();
      String from = DuckTypes.nameOf(meant);
      String to = DuckTypes.nameOf(target.type());
      boolean mayRound =
          !from.equals(to)
              && meant
                  .withInner()
                  .anyMatch(type -> type.isNumeric() || type instanceof DataType.Timestamp);
      long rounded =
          mayRound
              ? Long.parseLong(
                  engine.scalar(
                      "SELECT count(*) FROM given WHERE TRY_CAST(c"
                          + i
                          + "::"
                          + to
                          + " AS "
                          + from
                          + ") IS DISTINCT FROM TRY_CAST(c"
                          + i
                          + " AS "
                          + from
                          + ")"))
              : 0;
      if (rounded > 0) {
        warnings.add(
            "To fit "
                + target.name()
                + " ("
                + target.type().name()
                + "), "
                + Words.count(rounded, "value")
                + " must be rounded.");
      }
    }
    return warnings;
  }

  /** The type to read text as, in order to see what a column of this type would lose of it. */
  private static DataType finest(DataType type) {
    return type.isNumeric()
        ? DataType.Simple.DOUBLE
        : type.is(DataType.Kind.DATE) ? DescribedTypes.parse("TIMESTAMP") : type;
  }

  private void check(Field column) {
    int index = targets.indexOf(column);
    if (index != targets.lastIndexOf(column)) {
      throw new SqlException(token, column.name() + " is given two values.", "Name it once.");
    }
    if (index < 0 && column.writeDefault() != null) {
      throw new SqlException(
          token,
          column.name()
              + " has the default "
              + column.writeDefault()
              + ", and Varve fills in none.",
          "Give it a value.");
    }
    if (index >= 0 && !hasSameFields(given.get(index).type(), column.type())) {
      throw new SqlException(
          token,
          column.name()
              + " is of type "
              + column.type().name()
              + ", and the query gives it a "
              + given.get(index).type().name()
              + ".",
          "Give it exactly those fields.");
    }
  }

  /** DuckDB would drop the fields that differ, and say nothing. */
  private static boolean hasSameFields(DataType from, DataType to) {
    List<Field> sources = from.children();
    if (sources.isEmpty() || from.getClass() != to.getClass()) {
      return true;
    }
    boolean byPosition = !(from instanceof DataType.Struct) || sources.get(0).name().equals("1");
    List<Field> fields = Sql.renamed(to.children());
    return sources.size() == fields.size()
        && IntStream.range(0, fields.size())
            .allMatch(
                i ->
                    (byPosition
                            ? Stream.of(sources.get(i))
                            : sources.stream()
                                .filter(
                                    source -> source.name().equalsIgnoreCase(fields.get(i).name())))
                        .anyMatch(source -> hasSameFields(source.type(), fields.get(i).type())));
  }
}
