package dev.varve.model.query.sql;

import dev.varve.model.query.syntax.Lexer;
import dev.varve.model.query.syntax.Token;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The nearest of Varve's types for each of DuckDB's. */
public final class DescribedTypes {
  private static final DataType HUGE = new DataType.Decimal(38, 0);

  private DescribedTypes() {}

  /** Whether {@link #parse} gave it for an integer of 128 bits, and not for a decimal. */
  @SuppressWarnings("ReferenceEquality")
  public static boolean isHugeInteger(DataType type) {
    return type == HUGE;
  }

  /** A type as DESCRIBE spells it. What Varve has no type for becomes text. */
  public static DataType parse(String name) {
    return read(new Tokens(Lexer.tokens(name)));
  }

  private static DataType read(Tokens tokens) {
    String word = tokens.next().value().toUpperCase(Locale.ROOT);
    DataType type =
        switch (word) {
          case "STRUCT", "TUPLE" -> new DataType.Struct(fields(tokens, word.equals("STRUCT")));
          case "MAP" -> {
            List<Field> parts = fields(tokens, false);
            yield new DataType.MapOf(
                Field.of(Field.KEY_ID, "key", parts.get(0).type()),
                Field.of(Field.VALUE_ID, "value", parts.get(1).type()));
          }
          default -> flat(word, arguments(tokens), tokens.takes("WITH", "TIME", "ZONE"));
        };
    while (tokens.takes("[")) {
      while (!tokens.next().is("]")) {
        /* An array's length does not matter. */
      }
      type = new DataType.ListOf(Field.of(Field.ELEMENT_ID, "element", type));
    }
    return type;
  }

  /** Fields without names get their positions, which no word can be taken for. */
  private static List<Field> fields(Tokens tokens, boolean named) {
    List<Field> fields = new ArrayList<>();
    while (!tokens.sees("(", ")") && (tokens.takes("(") || tokens.takes(","))) {
      String name = named ? tokens.next().value() : String.valueOf(fields.size() + 1);
      fields.add(Field.of(fields.size(), name, read(tokens)));
    }
    tokens.takes("(");
    tokens.takes(")");
    return fields;
  }

  private static List<String> arguments(Tokens tokens) {
    List<String> parts = new ArrayList<>();
    for (int depth = tokens.takes("(") ? 1 : 0; depth > 0 && !tokens.atEnd(); ) {
      Token token = tokens.next();
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
      parts.add(token.text());
    }
    return parts;
  }

  private static DataType flat(String word, List<String> arguments, boolean zoned) {
    if (word.startsWith("TIMESTAMP")) {
      boolean instant = zoned || word.startsWith("TIMESTAMPTZ");
      return new DataType.Timestamp(
          instant ? "timestamptz" : "timestamp", instant, word.endsWith("_NS"));
    }
    return switch (word) {
      case "DECIMAL" ->
          new DataType.Decimal(
              Integer.parseInt(arguments.get(0)), Integer.parseInt(arguments.get(2)));
      case "HUGEINT", "UHUGEINT", "UBIGINT" -> HUGE;
      case "BIGINT", "UINTEGER" -> DataType.Simple.LONG;
      default -> {
        DataType.Kind kind =
            switch (word) {
              case "BOOLEAN", "FLOAT", "DOUBLE", "DATE" -> DataType.Kind.valueOf(word);
              case "TIME" -> zoned ? DataType.Kind.STRING : DataType.Kind.TIME;
              case "TINYINT", "SMALLINT", "INTEGER", "UTINYINT", "USMALLINT" -> DataType.Kind.INT;
              case "BLOB" -> DataType.Kind.BINARY;
              case "JSON", "VARIANT" -> DataType.Kind.VARIANT;
              case "NULL" -> DataType.Kind.UNKNOWN;
              default -> DataType.Kind.STRING;
            };
        yield new DataType.Simple(kind.name().toLowerCase(Locale.ROOT), kind);
      }
    };
  }
}
