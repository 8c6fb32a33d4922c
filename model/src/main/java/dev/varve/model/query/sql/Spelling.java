package dev.varve.model.query.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.model.query.duckdb.Engine;
import dev.varve.model.query.duckdb.QueryException;
import dev.varve.model.query.syntax.SqlException;
import dev.varve.model.query.syntax.Token;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** Tokens written out for DuckDB, and the way back from a place in that to the user's text. */
final class Spelling {
  private final List<Token> tokens;
  private final String sql;
  private final NavigableMap<Integer, Integer> indexByByte = new TreeMap<>();

  Spelling(String lead, List<Token> tokens) {
    this.tokens = tokens;
    StringBuilder text = new StringBuilder(lead);
    int bytes = lead.getBytes(UTF_8).length;
    for (int i = 0; i < tokens.size(); i++) {
      String gap = i > 0 && tokens.get(i - 1).end() != tokens.get(i).start() ? " " : "";
      text.append(gap).append(tokens.get(i).text());
      indexByByte.put(bytes + gap.length(), i);
      bytes += gap.length() + tokens.get(i).text().getBytes(UTF_8).length;
    }
    this.sql = text.toString();
  }

  String sql() {
    return sql;
  }

  /** The first token for a place that is none. */
  int indexAt(int byteOffset) {
    return Optional.ofNullable(indexByByte.floorEntry(byteOffset))
        .map(Map.Entry::getValue)
        .orElse(0);
  }

  void execute(Engine engine) {
    use(
        text -> {
          engine.execute(text);
          return text;
        });
  }

  /** Hands the text to DuckDB, and points its errors at their token. */
  <T> T use(Function<String, T> engine) {
    try {
      return engine.apply(sql);
    } catch (QueryException e) {
      throw new SqlException(tokens.get(indexAt(e.byteOffset())), e);
    }
  }
}
